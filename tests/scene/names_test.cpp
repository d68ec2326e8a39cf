#include <gmock/gmock.h>

#include <map>

#include "scene/validate.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using testing::HasSubstr;

TEST(NodeNames, AreFoundAmongAnyNumberAndMayNotRepeat) {
  test::Dice dice;
  for (const int count : {1, 2, 3, 16, 17, 1024, 3000}) {
    Scene scene;
    std::vector<int> parents;
    for (int i = 0; i < count; ++i) {
      parents.push_back(static_cast<int>(dice.below(i + 1)) - 1);
      scene.nodes.push_back({.name = fmt::format("node {}", i),
                             .parent = parents[i] < 0 ? "" : scene.nodes[parents[i]].name});
    }
    EXPECT_EQ(validate(scene).nodeParents, parents);

    scene.nodes.push_back({.parent = "nobody"});
    EXPECT_THAT(test::errorOf([&] { validate(scene); }), HasSubstr("unknown node 'nobody'"));
    scene.nodes.back() = {.name = scene.nodes[dice.below(count)].name};
    EXPECT_THAT(test::errorOf([&] { validate(scene); }), HasSubstr("is already named"));
  }
}

TEST(NodeNames, WithOneHashAreToldApart) {
  std::map<std::uint32_t, std::string> seen;
  std::string name = "0";
  while (seen.emplace(hashOfName(name), name).second) name = std::to_string(seen.size());
  const std::string other = seen[hashOfName(name)];
  const Scene scene{
      .nodes = {{.name = name}, {.name = other}, {.parent = other}, {.parent = name}}};
  EXPECT_THAT(validate(scene).nodeParents, testing::ElementsAre(-1, -1, 1, 0));
}

}  // namespace
}  // namespace farfield
