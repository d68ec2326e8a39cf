#include "viewer/snapshot.hpp"

#include <algorithm>

#include "core/draft.hpp"
#include "image/png.hpp"
#include "scene/scene_file.hpp"
#include "viewer/document.hpp"

namespace farfield::viewer {

Snapshot takeSnapshot(gl::Device& device, Scene scene, const Shot& shot,
                      const std::filesystem::path& folder, const std::string& stem) {
  scene.render.size = shot.size;
  scene.render.time = shot.time;
  const bool hasEffects = !scene.post.empty() || !scene.camera.post.empty();
  if (hasEffects && scene.render.memory == 0 && shot.time > kSnapshotMemorySeconds) {
    const double cut = shot.time - kSnapshotMemorySeconds;
    std::erase_if(scene.camera.cuts, [&](double each) { return each <= cut; });
    scene.camera.cuts.insert(scene.camera.cuts.begin(), cut);
  }
  // A live history depends on when each frame happened to be drawn, so it plays no part.
  Image picture = Renderer(device).render(scene, shot).color;
  const std::string name = unusedName(folder, stem, {".png", ".toml"});
  Snapshot snapshot{name + ".png", name + ".toml", std::move(picture)};
  Draft pictureFile(snapshot.pictureFile, encodePng(snapshot.picture));
  saveScene(scene, snapshot.sceneFile);
  pictureFile.commit();
  return snapshot;
}

}  // namespace farfield::viewer
