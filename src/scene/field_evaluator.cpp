#include "scene/field_evaluator.hpp"

#include <algorithm>

namespace farfield {
namespace {

template <class Block>
std::span<const std::byte> bytesOfBlock(const Block& block) {
  return std::as_bytes(std::span(&block, 1));
}

Hash identityOf(const ShaderSource& source) {
  Hash hash = hashOf(source.file);
  for (const auto& [name, text] : source.generated) hash = hash.then(text);
  for (const PluginLink& link : source.links) hash = hash.then(bytesOfBlock(link.plugin->hash));
  return hash;
}

std::vector<glm::vec4> run(Evaluator& evaluator, FieldEvaluator::Queries queries) {
  std::vector<glm::vec4> answers(queries.size());
  evaluator.bindInput("Queries", std::as_bytes(queries));
  evaluator.bindOutput("Answers", std::as_writable_bytes(std::span(answers)));
  evaluator.runInvocations(queries.size());
  return answers;
}

template <class Read>
auto readEach(const std::vector<glm::vec4>& answers, Read read) {
  std::vector<decltype(read(glm::vec4()))> results(answers.size());
  std::ranges::transform(answers, results.begin(), read);
  return results;
}

}  // namespace

ShaderSource FieldEvaluator::shaderFor(const PosedScene& posed, const char* file) {
  // The CPU has no cells and walks each group's BVH, and it has no use for uniforms.
  FieldVariant variant = posed.solids.variant;
  variant.anyGrids = variant.oneSolid = false;
  return posed.fieldShader(file, variant);
}

void FieldEvaluator::load(const PosedScene& posed) {
  const auto isSame = [](const TerrainAtlas::Entry& a, const TerrainAtlas::Entry& b) {
    return a.voxels == b.voxels && a.corner == b.corner;
  };
  if (!std::ranges::equal(posed.terrain.entries(), atlas_.entries(), isSame)) {
    texels_ = posed.terrain.texels();
    atlas_ = posed.terrain;
  }
  posed_ = &posed;
  measuring_ = naming_ = nullptr;
}

Evaluator& FieldEvaluator::prepare(const char* file) {
  const ShaderSource source = shaderFor(*posed_, file);
  const Hash identity = identityOf(source);
  if (!evaluators_.contains(identity)) {
    evaluators_.emplace(identity, Evaluator(compileShader(source, {.traits = kHostTraits})));
  }
  Evaluator& evaluator = evaluators_.at(identity);
  evaluator.bindInput("Records", std::as_bytes(posed_->records.all()));
  evaluator.bindInput("Parameters", std::as_bytes(posed_->parameters.all()));
  evaluator.bindInput("Moment", bytesOfBlock(posed_->moment));
  evaluator.bindInput("Marching", bytesOfBlock(posed_->marching));
  const glm::ivec3 size = atlas_.size();
  evaluator.bindTexture("atlas", {Format::RG32UI, {size.x, size.y, size.z}},
                        std::as_bytes(std::span(texels_)));
  return evaluator;
}

std::vector<glm::vec4> FieldEvaluator::answers(Question question, Queries queries) {
  if (queries.empty()) return {};
  if (measuring_ == nullptr) measuring_ = &prepare(kShader);
  measuring_->bindInput("Asked", bytesOfBlock(question));
  return run(*measuring_, queries);
}

std::vector<float> FieldEvaluator::distances(Queries queries) {
  return readEach(answers(Question::Distance, queries), [](glm::vec4 answer) { return answer.x; });
}

std::vector<glm::vec3> FieldEvaluator::gradients(Queries queries) {
  return readEach(answers(Question::Gradient, queries),
                  [](glm::vec4 answer) { return glm::vec3(answer); });
}

std::vector<FieldEvaluator::Hit> FieldEvaluator::casts(Queries queries) {
  // As shaders/march/hit.glsl packs it.
  return readEach(answers(Question::Ray, queries), [](glm::vec4 answer) {
    return Hit{.found = answer.y >= 0,
               .distance = answer.x,
               .beganInside = (static_cast<int>(answer.w) & 1) != 0};
  });
}

std::vector<int> FieldEvaluator::nodes(Queries queries) {
  if (queries.empty()) return {};
  if (naming_ == nullptr) naming_ = &prepare("shaders/passes/query_paint.comp");
  return readEach(run(*naming_, queries), [&](glm::vec4 answer) {
    return answer.x < 0 ? -1 : posed_->paintNodes.at(static_cast<PaintId>(answer.x));
  });
}

}  // namespace farfield
