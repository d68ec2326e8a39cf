#include "viewer/session.hpp"

#include <glm/geometric.hpp>

#include "core/files.hpp"
#include "core/read_observer.hpp"

namespace farfield::viewer {
namespace {

namespace fs = std::filesystem;

/// Several times what a frame needs. Each edit of a shader leaves a few behind.
constexpr std::size_t kKeptPrograms = 256;

void shape(std::optional<gl::Texture2D>& texture, gl::Device& device, const char* label,
           Format format, Extent size) {
  // The old one stays if there is no memory for the new.
  if (!texture || texture->size() != size) texture = gl::Texture2D(device, label, format, size);
}

}  // namespace

Session::Session(gl::Device& device, Document opened, Math math)
    : document(std::move(opened)),
      time(document.scene().render.time),
      device_(device),
      // Small pieces let a slow driver give a frame up soon.
      renderer_(device,
                {.math = math,
                 .pieceSize = device.driver().isSoftware() ? 1 << 15 : gl::kDefaultPieceSize}) {
  watch(document.file());
}

void Session::watch(const fs::path& file) {
  const std::string cache = cacheDirectory() / "";
  if (cache.empty() || !file.string().starts_with(cache)) files_.add(file);
}

Scene Session::shownScene() const {
  Scene scene = document.scene();
  if (pilot && pilot->fits(scene)) pilot->applyTo(scene);
  scene.render.view = view.value_or(scene.render.view);
  return scene;
}

const std::vector<Parameter>& Session::parametersOf(const Hook& hook, const ShaderUse& use) {
  const auto [entry, isNew] = parameters_.try_emplace({hook.role, use.name});
  try {
    if (isNew && !use.name.empty()) entry->second = PluginLibrary().find(hook, use)->parameters;
  } catch (const Error&) {
    // Drawing it tells why.
    entry->second.clear();
  }
  return entry->second;
}

std::optional<std::string> Session::reloadChanges() {
  const std::set<fs::path> changed = files_.poll();
  if (changed.empty()) return std::nullopt;
  attempted_.reset();
  parameters_.clear();
  const bool isScene = changed.contains(document.file());
  std::string news = "reloaded " + (isScene ? document.file() : *changed.begin()).string();
  if (!isScene && fileError_.empty()) return news;
  try {
    const ReadObserver observer([&](const fs::path& file) { watch(file); });
    const Camera before = document.scene().camera;
    const fs::path rescued = document.reload();
    if (!rescued.empty()) news += "; unsaved edits are in " + rescued.string();
    const Camera& camera = document.scene().camera;
    const bool hasMoved = camera.frame != before.frame || camera.position != before.position ||
                          camera.lookAt != before.lookAt;
    if (hasMoved) pilot.reset();
    fileError_.clear();
    return news;
  } catch (const Error& error) {
    fileError_ = error.what();
    return std::nullopt;
  }
}

bool Session::isStale() const { return attempted_ != Attempt{shownScene(), time}; }

void Session::draw(Shot shot, double seconds) {
  Attempt attempt{shownScene(), time};
  shot.time = time;
  try {
    const ReadObserver observer([&](const fs::path& file) { watch(file); });
    // The frame that a pilot adds would make the renderer simulate from the start.
    shot.motion = playback_.motionAt(document.scene(), time);
    const LivePicture live = renderer_.advance(attempt.scene, shot, seconds);
    // The renderer's own textures would not outlast a frame that fails.
    shape(depth_, device_, "last depth", live.depth.format(), live.depth.size());
    depth_->copyFrom(live.depth);
    shape(picture_, device_, "last picture", live.color.format(), live.color.size());
    picture_->copyFrom(live.color);
    posed_ = live.posed;
    surroundings_.load(posed_, viewOf(attempt.scene, *posed_, time, shot.size),
                       [this] { return floatsOf(depth_->read()); });
    origin_.follow(document.scene(), attempt.scene, *posed_, time, shot.motion);
    drawn_ = attempt;
    drawError_.clear();
  } catch (const Error& error) {
    if (!picture_ || !posed_) throw;
    drawError_ = error.what();
  }
  attempted_ = std::move(attempt);
  device_.trimPrograms(kKeptPrograms);
}

Pilot& Session::steer() {
  if (!pilot || !pilot->fits(document.scene())) pilot.emplace(drawn_.scene, *posed_, drawn_.time);
  return *pilot;
}

void Session::fly(const glm::dvec3& direction, double seconds) {
  // With no new pictures it would fly blind.
  if (direction == glm::dvec3(0) || !drawError_.empty()) return;
  const double clearance = surroundings_.clearance();
  const double stride = strideFor(clearance, pace, seconds);
  Pilot& steered = steer();
  steered.move(glm::normalize(direction) * stride);
  steered.keepClear(clearance - stride);
  steered.changeFrame(document.scene(), time);
}

void Session::focusAhead() {
  const std::optional<Sighting> ahead = surroundings_.sight({0.5, 0.5});
  // Until it has been flown, the scene knows best what its camera looks at.
  if (pilot && ahead && ahead->distance > 0) pilot->setFocus(ahead->distance);
}

void Session::select(const glm::dvec2& place) {
  const std::optional<Sighting> seen = surroundings_.sight(place);
  selected = seen ? std::optional(seen->node) : std::nullopt;
}

Snapshot Session::snapshot(Shot shot, const fs::path& folder) {
  if (!drawError_.empty()) fail("no screenshot was saved, since the scene cannot be drawn");
  shot.time = time;
  Snapshot taken = takeSnapshot(device_, shownScene(), shot, folder, document.file().stem());
  shape(picture_, device_, "last picture", Format::RGBA8UI, shot.size);
  picture_->upload(gl::bytesOf(taken.picture.pixels()));
  return taken;
}

}  // namespace farfield::viewer
