#pragma once

#include <fmt/format.h>

#include <memory>
#include <string>

#include "shader/compiler.hpp"
#include "support/paths.hpp"

namespace farfield::test {

inline constexpr const char* kPluginStructs = R"(
struct Surface { vec3 color; float time; };
struct Box { vec3 low, high; };
)";

inline const std::string kPrelude = std::string(kPluginStructs) + R"(
#define TAU 6.0
#define LIBRARY_ONLY 1000.0
const float PI = 3.0;
float hostTime();
float time = hostTime();
float hash(float x) { return x + 100.0; }
float hash(const vec2 p) { return p.x + p.y + 200.0; }
void hash(inout vec3 p, out float x[2]) { p += 1.0; x = float[](p.x, p.y); }
float noise(float x) { return hash(x) + PI + TAU; }
float volume(Box box) { vec3 size = box.high - box.low; return size.x * size.y * size.z; }
)";

/// Plugins in a scratch folder, with a host whose time is 7 and whose parameters are a buffer.
class PluginFolder : public ScratchFolder {
 public:
  std::shared_ptr<const Plugin> load(const std::string& name, const std::string& text) const {
    return loadPlugin({.file = write(name, text), .prelude = "prelude", .preludeText = kPrelude},
                      DiskCache(*this / "cache"));
  }

  /// `main` writes to `results`.
  static ShaderSource host(const std::string& prototypes, const std::string& main,
                           std::vector<PluginLink> links) {
    return {.file = "host.comp",
            .text = fmt::format(R"({}
layout(std430) buffer Results {{ float results[]; }};
layout(std430) readonly buffer Parameters {{ vec4 slots[]; }};
float hostTime() {{ return 7.0; }}
vec4 pluginParameters(int slot) {{ return slots[slot]; }}
float hash(float x) {{ return -1.0; }}
{}
void main() {{ {} }})",
                                kPluginStructs, prototypes, main),
            .links = std::move(links)};
  }
};

}  // namespace farfield::test
