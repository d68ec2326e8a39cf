#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cstring>
#include <random>
#include <set>

#include "render/scene_memory.hpp"
#include "scene/field_evaluator.hpp"
#include "scene/poser.hpp"
#include "scene/scene_file.hpp"
#include "support/device.hpp"

namespace farfield {
namespace {

constexpr std::string_view kScene = R"(
  [[node]]
  position = [0, -2, 0]
  terrain = { strokes = [{ position = [2, 0, 0], radius = 2, blend = 1 }] }
  [[node]]
  field = "mandelbulb"
  rotation = [10, 20, 30]
  blend = 0.3
  [[node]]
  field = "menger"
  position = [-2, 0, 0]
  scale = [0.6, 1.3, 0.8]
  warps = ["twist", "noise"]
  [[node]]
  field = "sphere"
  position = [0.7, 0.5, 0]
  op = "subtract"
  blend = 0.1
)";

TEST(FieldEvaluator, GivesTheDriversBits) {
  Scene scene = parseScene(kScene);
  scene.render.steps = 128;
  const PosedScene posed = Poser().poseField(scene, validate(scene), 0, {});
  std::mt19937 random(1);
  const auto next = [&] { return static_cast<float>(random() % 6001) / 1000 - 3; };
  std::vector<FieldQuery> queries(500);
  for (FieldQuery& query : queries) {
    query.origin = {next(), next(), next()};
    query.radius = 1e-3F;
    query.direction = glm::normalize(glm::vec3{next(), next(), next()} - 2.0F * query.origin);
  }

  gl::Device& device = test::device();
  SceneMemory memory(device);
  memory.upload(posed);
  memory.upload("Queries", gl::bytesOf(queries));
  const gl::Buffer answers(device, "answers", queries.size() * sizeof(glm::vec4));
  FieldEvaluator field;
  field.load(posed);

  using enum FieldEvaluator::Question;
  for (const FieldEvaluator::Question question : {Distance, Gradient, Ray}) {
    memory.upload("Asked", gl::bytesOf(question));
    std::vector<gl::Argument> arguments = memory.arguments();
    arguments.emplace_back("Answers", answers);
    device.dispatch(device.program(FieldEvaluator::shaderFor(posed)), arguments,
                    static_cast<int>(queries.size()));
    const std::vector<glm::vec4> onCpu = field.answers(question, queries);
    const std::vector<glm::vec4> onDriver = answers.read<glm::vec4>();
    EXPECT_EQ(std::memcmp(onCpu.data(), onDriver.data(), answers.size()), 0);
    std::set<float> distinct;
    for (const glm::vec4& answer : onCpu) distinct.insert(answer.x);
    EXPECT_GT(distinct.size(), queries.size() / 2);
  }
}

}  // namespace
}  // namespace farfield
