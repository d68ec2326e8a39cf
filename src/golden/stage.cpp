#include "golden/stage.hpp"

#include "gl/conformance.hpp"
#include "gl/device.hpp"

namespace farfield {

Stage::Stage(std::string device) : choice_(std::move(device)) {}
Stage::~Stage() = default;

Picture Stage::render(const Scene& scene, const Shot& shot) {
  if (!renderer_) renderer_ = std::make_unique<Renderer>(device());
  return renderer_->render(scene, shot);
}

gl::Device& Stage::device() {
  if (!device_) {
    auto opened = std::make_unique<gl::Device>(gl::DeviceChoice::parse(choice_));
    vet(*opened);
    device_ = std::move(opened);
  }
  return *device_;
}

void Stage::vet(gl::Device& device, Math math) {
  driver_ = device.driver().description();
  const gl::Conformance verdict = gl::checkConformance(device, math);
  if (verdict.isExact()) return;
  throw InexactDriver(
      fmt::format("{} fails the conformance test ({}), so nothing it draws is compared or updated; "
                  "try --device software",
                  driver_, verdict.inexactOperations()));
}

}  // namespace farfield
