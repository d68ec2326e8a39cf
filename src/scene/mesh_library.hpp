#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <tuple>

#include "core/recent.hpp"
#include "mesh/pose.hpp"
#include "scene/scene.hpp"

namespace farfield {

/// An error that names no file is about the scene's own words.
template <class Action>
auto blaming(const Origin& origin, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (!error.location().file.empty()) throw;
    failAt(origin, "{}", error.cause());
  }
}

struct PosedModel {
  std::shared_ptr<const mesh::Model> model;
  mesh::Pose pose;
};

/// Finds the models that a scene names. Nodes that show one model at one moment share its pose.
class MeshLibrary {
 public:
  std::shared_ptr<const mesh::Model> modelOf(const MeshUse& use);
  /// `time` is the scene's.
  std::shared_ptr<const PosedModel> poseOf(const MeshUse& use, double time);

  /// Forgets what the last frame did not use. A file that has changed is read again.
  void startFrame();

  /// Goes up whenever a file turns out to have changed.
  int revision() const { return revision_; }

 private:
  using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  Version versionOf(const std::string& file);

  std::map<std::string, Version> versions_;
  std::map<std::string, Version> lastSeen_;
  int revision_ = 0;
  Recent<std::tuple<std::string, std::string, int, Version>, std::shared_ptr<const mesh::Model>>
      models_;
  Recent<std::tuple<const mesh::Model*, double, std::string, bool>,
         std::shared_ptr<const PosedModel>>
      poses_;
};

}  // namespace farfield
