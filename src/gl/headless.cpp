#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>

#include "core/error.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

struct EglDevice {
  EGLDeviceEXT handle = nullptr;
  int index = 0;
  bool software = false;
};

template <class Function>
Function eglFunction(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EglDevice> findDevices() {
  const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  EGLint count = 0;
  if (!queryDevices || !queryString || !queryDevices(0, nullptr, &count) || count == 0) return {};
  std::vector<EGLDeviceEXT> handles(count);
  queryDevices(count, handles.data(), &count);

  std::vector<EglDevice> devices;
  for (int i = 0; i < count; ++i) {
    const char* extensions = queryString(handles[i], EGL_EXTENSIONS);
    const bool software =
        extensions &&
        std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
    devices.push_back({handles[i], i, software});
  }
  return devices;
}

class HeadlessContext final : public Context {
 public:
  /// The display is never terminated: all of a device's contexts share it.
  explicit HeadlessContext(EGLDisplay display) : display_(display) {}

  ~HeadlessContext() override {
    stop();
    if (context_) eglDestroyContext(display_, context_);
  }

  void open(EGLContext sharing = EGL_NO_CONTEXT) {
    const FlushDenormals flush;
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
      fail("its driver does not start (EGL error {:#x})", eglGetError());
    }
    for (const auto& [minor, reportsResets] : kContextRequests) {
      // clang-format off
      const EGLint attributes[] = {
          EGL_CONTEXT_MAJOR_VERSION, 4,
          EGL_CONTEXT_MINOR_VERSION, minor,
          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
          EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE,
          EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
              reportsResets ? EGL_LOSE_CONTEXT_ON_RESET : EGL_NO_RESET_NOTIFICATION,
          EGL_NONE};
      // clang-format on
      context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, sharing, attributes);
      if (context_) return start(eglGetProcAddress);
    }
    fail("its driver does not offer OpenGL 4.5 core (EGL error {:#x})", eglGetError());
  }

 private:
  bool attach(bool attached) noexcept override {
    return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          attached ? context_ : EGL_NO_CONTEXT);
  }

  std::unique_ptr<Context> openShared() override try {
    auto shared = std::make_unique<HeadlessContext>(display_);
    shared->open(context_);
    return shared;
  } catch (const Error&) {
    return nullptr;
  }

  EGLDisplay display_;
  EGLContext context_ = EGL_NO_CONTEXT;
};

std::shared_ptr<Context> open(const EglDevice& device) {
  auto context = std::make_shared<HeadlessContext>(
      eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device.handle, nullptr));
  context->open();
  return context;
}

/// In the order to try them.
std::vector<EglDevice> candidatesFor(const DeviceChoice& choice) {
  constexpr const char* kAdvice = "on Debian, install libegl-mesa0 and libgl1-mesa-dri";
  std::vector<EglDevice> devices = findDevices();
  if (devices.empty()) fail("EGL finds no device; {}", kAdvice);
  if (choice.kind == DeviceChoice::Kind::Index) {
    if (choice.index < 0 || choice.index >= std::ssize(devices)) {
      fail("there is no device {}: the highest index is {}; `farfield doctor` lists them",
           choice.index, devices.size() - 1);
    }
    return {devices[choice.index]};
  }
  if (choice.kind == DeviceChoice::Kind::Software) {
    std::erase_if(devices, [](const EglDevice& device) { return !device.software; });
    if (devices.empty()) fail("EGL finds no software device; {}", kAdvice);
  }
  std::ranges::sort(devices, {},
                    [](const EglDevice& each) { return std::pair(each.software, each.index); });
  return devices;
}

}  // namespace

std::shared_ptr<Context> openHeadlessContext(const DeviceChoice& choice) {
  std::string problems;
  for (const EglDevice& device : candidatesFor(choice)) {
    try {
      return open(device);
    } catch (const Error& error) {
      problems += fmt::format("{}cannot open device {}: {}", problems.empty() ? "" : "; ",
                              device.index, error.what());
    }
  }
  fail("{}", problems);
}

std::vector<ListedDevice> listDevices() {
  std::vector<ListedDevice> listed;
  for (const EglDevice& device : findDevices()) {
    ListedDevice entry{.choice = {DeviceChoice::Kind::Index, device.index},
                       .software = device.software};
    try {
      entry.driver = open(device)->driver;
    } catch (const Error& error) {
      entry.problem = error.what();
    }
    listed.push_back(std::move(entry));
  }
  return listed;
}

}  // namespace farfield::gl
