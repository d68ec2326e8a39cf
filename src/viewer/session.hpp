#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "render/renderer.hpp"
#include "scene/plugin_library.hpp"
#include "sim/playback.hpp"
#include "viewer/document.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/origin_tracker.hpp"
#include "viewer/pilot.hpp"
#include "viewer/snapshot.hpp"
#include "viewer/surroundings.hpp"

namespace farfield::viewer {

/// A scene being looked at and edited: all of the viewer that needs no window.
class Session {
 public:
  Session(gl::Device& device, Document opened, Math math = Math::Exact);

  Document document;
  double time = 0;
  bool isPlaying = false;
  /// In place of the scene's.
  std::optional<View> view;
  /// In place of the scene's camera.
  std::optional<Pilot> pilot;
  /// A node.
  std::optional<int> selected;
  /// Clearances a second.
  double pace = 1.5;

  /// The document's scene with the pilot's camera and the chosen view.
  Scene shownScene() const;

  /// None if the shader is broken or has no name.
  const std::vector<Parameter>& parametersOf(const Hook& hook, const ShaderUse& use);

  /// Takes in what has been saved since the call before last. Returns what there is to tell.
  std::optional<std::string> reloadChanges();

  /// Whether anything has changed since the last `draw`.
  bool isStale() const;
  /// Draws at the session's time, `seconds` after the last picture. If the scene cannot be drawn,
  /// the last picture stays and there is an error; before the first picture it is thrown.
  void draw(Shot shot, double seconds);
  const gl::Texture2D& picture() const { return *picture_; }
  /// Why the picture is not what the files say, if it is not.
  const std::string& error() const { return fileError_.empty() ? drawError_ : fileError_; }
  bool cannotDraw() const { return !drawError_.empty(); }

  // These need a picture.

  /// Takes the camera over, if that has not happened yet.
  Pilot& steer();
  /// Right, up and forward, each from -1 to 1.
  void fly(const glm::dvec3& direction, double seconds);
  /// Looks at whatever is in the middle, so that an orbit goes round it.
  void focusAhead();
  /// The place runs from 0 to 1 across and down.
  void select(const glm::dvec2& place);
  Whereabouts whereabouts() const { return origin_.whereabouts(); }
  /// Of the shown scene. The saved picture then stands in for the live one.
  Snapshot snapshot(Shot shot, const std::filesystem::path& folder);

 private:
  struct Attempt {
    Scene scene;
    double time = 0;

    bool operator==(const Attempt&) const = default;
  };

  void watch(const std::filesystem::path& file);

  gl::Device& device_;
  Renderer renderer_;
  FileWatch files_;
  std::map<std::pair<Role, std::string>, std::vector<Parameter>> parameters_;
  std::optional<Attempt> attempted_;
  /// The last that worked.
  Attempt drawn_;
  std::shared_ptr<const PosedScene> posed_;
  std::optional<gl::Texture2D> picture_;
  std::optional<gl::Texture2D> depth_;
  Surroundings surroundings_;
  Playback playback_;
  OriginTracker origin_;
  std::string fileError_;
  std::string drawError_;
};

}  // namespace farfield::viewer
