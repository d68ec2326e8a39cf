#include <algorithm>
#include <set>
#include <utility>

#include "mesh/gltf/import.hpp"

namespace farfield::mesh::gltf {
namespace {

/// None for what an extension animates.
std::optional<Property> propertyOf(const tinygltf::AnimationChannel& channel) {
  if (channel.target_node < 0) return {};
  if (channel.target_path == "translation") return Property::Translation;
  if (channel.target_path == "rotation") return Property::Rotation;
  if (channel.target_path == "scale") return Property::Scale;
  if (channel.target_path == "weights") return Property::Weights;
  fail("'{}' is not translation, rotation, scale or weights", channel.target_path);
}

/// A node that is animated may have no matrix, but some exporters leave the identity there.
void dropMatrix(Node& node) {
  if (node.matrix &&
      (node.matrix->linear != glm::dmat3(1) || node.matrix->translation != glm::dvec3(0))) {
    fail("animates a node that has a matrix");
  }
  node.matrix.reset();
}

class ChannelReader {
 public:
  explicit ChannelReader(Import& import) : import_(import) {}

  std::optional<Channel> read(const tinygltf::Animation& animation,
                              const tinygltf::AnimationChannel& source) {
    if (std::cmp_greater_equal(source.sampler, animation.samplers.size())) {
      fail("no samplers[{}]: there are {}", source.sampler, animation.samplers.size());
    }
    const std::optional<Property> property = propertyOf(source);
    if (!property) return {};
    Channel channel{.node = import_.nodeOf[source.target_node], .property = *property};
    Node& node = import_.model.nodes[channel.node];
    const bool morphs = property == Property::Weights;
    if (morphs && node.weights.empty()) return {};
    if (!morphs) dropMatrix(node);

    const tinygltf::AnimationSampler& sampler = animation.samplers[source.sampler];
    if (sampler.interpolation == "STEP") channel.interpolation = Interpolation::Step;
    if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::CubicSpline;
    const std::size_t width = morphs ? 1 : property == Property::Rotation ? 4 : 3;
    const std::size_t keys = import_.accessors.layoutOf(sampler.input).count;
    const std::size_t given = import_.accessors.layoutOf(sampler.output).count;
    const std::size_t needed = keys * (morphs ? node.weights.size() : 1) *
                               (channel.interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (given != needed) fail("its {} keys need {} values, not {}", keys, needed, given);

    channel.times = import_.accessors.read<float>(sampler.input, 1);
    channel.values = import_.accessors.read<float>(sampler.output, width);
    if (checkedTimes_.insert(sampler.input).second && !std::ranges::is_sorted(channel.times)) {
      fail("the times in accessors[{}] are out of order", sampler.input);
    }
    return channel;
  }

 private:
  Import& import_;
  std::set<int> checkedTimes_;
};

}  // namespace

void readAnimations(Import& import) {
  ChannelReader reader(import);
  for (const tinygltf::Animation& source : import.file.animations) {
    const std::string list = fmt::format("animations[{}].channels", import.model.animations.size());
    Animation animation{.name = source.name};
    for (std::size_t i = 0; i < source.channels.size(); ++i) {
      const auto channel = within(list, i, [&] { return reader.read(source, source.channels[i]); });
      if (!channel) continue;
      animation.duration = std::max<double>(animation.duration, *(channel->times.end() - 1));
      animation.channels.push_back(*channel);
    }
    import.model.animations.push_back(std::move(animation));
  }
}

}  // namespace farfield::mesh::gltf
