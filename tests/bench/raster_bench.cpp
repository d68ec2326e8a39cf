// Meshes at 1080p, beside a plain forward OpenGL draw of the same triangles.
#include <benchmark/benchmark.h>
#include <glad/gl.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "farfield.hpp"
#include "support/device.hpp"

namespace farfield {
namespace {

constexpr Extent kSize{1920, 1080};

Scene millionTriangles() {
  return {.camera = {.position = {0, 0.2, 1}},
          .sky = {"plain"},
          .nodes = {{.mesh = {.name = "sphere", .detail = 1004}}}};
}

Scene tenThousandInstances() {
  Scene scene{.camera = {.position = {0, 55, 70}, .lookAt = {0, 0, 12}}, .sky = {"plain"}};
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column) {
      scene.nodes.push_back(
          {.position = {column - 49.5, 0, row - 49.5}, .mesh = {.name = "sphere", .detail = 16}});
    }
  }
  return scene;
}

/// The same crowd in one node, as glTF's instancing gives it.
Scene tenThousandCopies() {
  Scene scene = tenThousandInstances();
  std::vector<Transform> copies;
  copies.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) copies.push_back(placement(node.position.at(0)));
  mesh::Model model = mesh::modelOf(mesh::sphere(scene.nodes[0].mesh.detail));
  model.nodes[0].copies = std::move(copies);
  scene.nodes = {{.mesh = {.model = std::make_shared<const mesh::Model>(std::move(model))}}};
  return scene;
}

/// Each bobs up and down in its own time.
Scene movingInstances() {
  Scene scene = tenThousandInstances();
  for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
    const double period = 0.5 + 0.01 * static_cast<double>(i * 37 % 101);
    scene.nodes[i].position.y =
        Curve{.keys = {{0, 0}, {period, 0.5}}, .extension = Extension::PingPong};
  }
  return scene;
}

/// As a scene file might have them: each with a name, a turn and a colour of its own.
Scene variedInstances() {
  Scene scene = tenThousandInstances();
  for (int i = 0; Node & node : scene.nodes) {
    node.name = fmt::format("ball {}", ++i);
    node.rotation = glm::dvec3(i % 360, i % 77, 0);
    node.color = {0.01 * (i % 101), 0.5, 0.01 * (i % 97)};
  }
  return scene;
}

/// A ball of 50,000 triangles over a floor, which a morph target stretches anew in each frame.
Scene deformingMesh() {
  mesh::Primitive ball = mesh::sphere(224);
  std::vector<glm::vec3> offsets;
  for (const glm::vec3& p : ball.positions) offsets.emplace_back(2 * p.y * p.y, 0, 0);
  ball.targets = {{.positions = offsets}};
  mesh::Model model = mesh::modelOf(ball);
  model.nodes[0].weights = std::vector{0.F};
  const mesh::Channel stretch{.property = mesh::Property::Weights,
                              .times = std::vector{0.F, 100.F},
                              .values = std::vector{0.5F, 1.F}};
  model.animations = {{.channels = {stretch}, .duration = 100}};
  return {.camera = {.position = {0, 0.8, 1.6}},
          .sky = {"plain"},
          .nodes = {{.mesh = {.model = std::make_shared<const mesh::Model>(std::move(model))}},
                    {.position = {0, -0.5, 0}, .scale = 4, .mesh = {"plane"}}}};
}

constexpr double kFrameSeconds = 1.0 / 60;

constexpr const char* kVertexShader = R"(#version 450
layout(location = 0) uniform mat4 clipFromWorld;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 offset;
out vec3 facing;
void main() {
  facing = normal;
  gl_Position = clipFromWorld * vec4(position + offset, 1.0);
})";

constexpr const char* kFragmentShader = R"(#version 450
in vec3 facing;
out vec4 color;
void main() {
  vec3 n = normalize(facing);
  float light = 0.1 + max(dot(n, vec3(0.37, 0.83, 0.42)), 0.0);
  light += 0.2 * pow(max(dot(n, vec3(0.2, 0.6, 0.77)), 0.0), 32.0);
  color = vec4(pow(vec3(0.8 * light), vec3(1.0 / 2.2)), 1.0);
})";

template <class Data>
void feed(GLenum target, const Data& data) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, std::ssize(gl::bytesOf(data)), gl::bytesOf(data).data(), GL_STATIC_DRAW);
}

void feedAttribute(GLuint location, std::span<const glm::vec3> values, GLuint divisor) {
  feed(GL_ARRAY_BUFFER, values);
  glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glVertexAttribDivisor(location, divisor);
  glEnableVertexAttribArray(location);
}

void makeTarget() {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (const auto& [format, attachment] :
       {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0), {GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT}}) {
    GLuint image = 0;
    glCreateRenderbuffers(1, &image);
    glNamedRenderbufferStorage(image, format, kSize.width, kSize.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, image);
  }
  glViewport(0, 0, kSize.width, kSize.height);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
}

void useProgram(const Camera& camera) {
  const GLuint program = glCreateProgram();
  for (const auto& [stage, text] :
       {std::pair(GL_VERTEX_SHADER, kVertexShader), {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  const glm::mat4 clipFromWorld =
      glm::infinitePerspective(glm::radians(camera.fov.at(0)), 16.0 / 9, camera.near.at(0)) *
      glm::lookAt(camera.position.at(0), camera.lookAt.at(0), camera.up.at(0));
  glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(clipFromWorld));
}

/// One instanced call, with a sun and a highlight. Its device owns, and so frees, all it makes.
void forward(benchmark::State& state, Scene (*make)()) {
  const Scene scene = make();
  gl::Device device;
  device.finish();
  const mesh::Primitive shape = mesh::sphere(scene.nodes[0].mesh.detail);
  std::vector<glm::vec3> offsets;
  offsets.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) offsets.emplace_back(node.position.at(0));
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  feed(GL_ELEMENT_ARRAY_BUFFER, shape.indices);
  feedAttribute(0, shape.positions, 0);
  feedAttribute(1, shape.normals, 0);
  feedAttribute(2, offsets, 1);
  makeTarget();
  useProgram(scene.camera);

  const bool moves = !scene.nodes[0].position.isConstant();
  double time = 0;
  const auto draw = [&] {
    time += kFrameSeconds;
    if (moves) {
      for (std::size_t i = 0; i < offsets.size(); ++i)
        offsets[i] = scene.nodes[i].position.at(time);
      glBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(gl::bytesOf(offsets)), offsets.data());
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(shape.indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(offsets.size()));
    device.finish();
  };
  draw();
  for ([[maybe_unused]] auto each : state) draw();

  Image row({kSize.width, 1});
  glReadPixels(0, kSize.height / 2, kSize.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.pixels().data());
  if (isFlat(row)) state.SkipWithError("nothing was drawn");
  state.counters["triangles"] = static_cast<double>(shape.elementCount() * offsets.size());
}

enum class Lighting {
  Plain,    ///< As the forward draw's: no shadows and no occlusion.
  Default,  ///< What a scene gets that says nothing.
};

/// A whole frame, from the scene to the picture. The counters are its passes' milliseconds.
void engine(benchmark::State& state, Scene (*make)(), Lighting lighting) {
  Scene scene = make();
  if (lighting == Lighting::Plain) {
    for (Node& node : scene.nodes) node.mesh.shadows = false;
    scene.render.occlusion = 0;
  }
  Renderer renderer(test::device());
  double time = 0;
  const auto draw = [&](bool timePasses) {
    time += kFrameSeconds;
    const Shot shot{.size = kSize, .time = time, .timePasses = timePasses};
    gl::RunReport report = renderer.advance(scene, shot, kFrameSeconds).report;
    test::device().finish();
    return report;
  };
  draw(false);
  for ([[maybe_unused]] auto each : state) draw(false);
  for (const gl::PassTime& pass : draw(true).times) state.counters[pass.pass] = pass.milliseconds;
}

void inMilliseconds(benchmark::internal::Benchmark* benchmark) {
  benchmark->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
}

BENCHMARK_CAPTURE(forward, million_triangles, millionTriangles)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, million_triangles_plain, millionTriangles, Lighting::Plain)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, million_triangles_default, millionTriangles, Lighting::Default)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(forward, instances, tenThousandInstances)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, instances_plain, tenThousandInstances, Lighting::Plain)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, instances_default, tenThousandInstances, Lighting::Default)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, copies_plain, tenThousandCopies, Lighting::Plain)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, copies_default, tenThousandCopies, Lighting::Default)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, varied_plain, variedInstances, Lighting::Plain)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, varied_default, variedInstances, Lighting::Default)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(forward, moving_instances, movingInstances)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, moving_instances_plain, movingInstances, Lighting::Plain)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, moving_instances_default, movingInstances, Lighting::Default)
    ->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, deforming_plain, deformingMesh, Lighting::Plain)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(engine, deforming_default, deformingMesh, Lighting::Default)
    ->Apply(inMilliseconds);

}  // namespace
}  // namespace farfield
