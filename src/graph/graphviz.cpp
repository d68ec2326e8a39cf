#include <fmt/core.h>

#include <algorithm>

#include "graph/plan.hpp"

namespace farfield::graph {
namespace {

/// For use between double quotes.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '&' ? "&amp;" : std::string(1, c);
  }
  return result;
}

std::string describe(const Shape& shape) {
  const auto* texture = std::get_if<TextureShape>(&shape);
  if (!texture) return fmt::format("{} bytes", std::get<BufferDesc>(shape).bytes);
  return fmt::format("{}x{} {}", texture->size.width, texture->size.height,
                     infoOf(texture->format).name);
}

std::string describe(Lifetime lifetime, std::optional<std::size_t> slot) {
  if (lifetime == Lifetime::Imported) return "imported";
  if (lifetime == Lifetime::Previous) return "from the last frame";
  if (lifetime == Lifetime::Next) return "for the next frame";
  return slot ? fmt::format("slot {}", *slot) : "unused";
}

std::string passLines(const Graph& graph, const Plan& plan, PassId pass) {
  const int index = static_cast<int>(pass);
  const bool runs = std::ranges::find(plan.steps, pass, &Step::pass) != plan.steps.end();
  std::string lines = fmt::format("  p{} [shape=box, style={}, label=\"{}\"];\n", index,
                                  runs ? "filled" : "dashed", escaped(graph[pass].name));
  for (const Use& use : graph[pass].uses) {
    const auto [resource, number] = use.version;
    if (use.reads) lines += fmt::format("  r{}_{} -> p{};\n", resource, number, index);
    if (use.writes) lines += fmt::format("  p{} -> r{}_{};\n", index, resource, number + 1);
  }
  return lines;
}

std::string resourceLines(const Graph& graph, const Plan& plan, std::size_t index) {
  const Resource& resource = graph.resources()[index];
  std::string lines;
  for (std::size_t number = resource.startsUndefined() ? 1 : 0; number <= resource.writers.size();
       ++number) {
    const bool isResult = resource.kept && number == resource.writers.size();
    lines += fmt::format("  r{}_{} [peripheries={}, label=\"{} v{}\\n{}\\n{}\"];\n", index, number,
                         isResult ? 2 : 1, escaped(resource.name), number, describe(resource.shape),
                         describe(resource.lifetime, plan.slotOf[index]));
  }
  return lines;
}

}  // namespace

std::string toGraphviz(const Graph& graph, const Plan& plan) {
  std::string text = "digraph frame {\n  rankdir=LR;\n";
  for (std::size_t i = 0; i < graph.resources().size(); ++i) text += resourceLines(graph, plan, i);
  for (std::size_t i = 0; i < graph.passes().size(); ++i) {
    text += passLines(graph, plan, static_cast<PassId>(i));
  }
  return text + "}\n";
}

}  // namespace farfield::graph
