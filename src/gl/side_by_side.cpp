#include "gl/side_by_side.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "gl/binding.hpp"
#include "gl/linking.hpp"

namespace farfield::gl {
namespace {

/// A frame's largest program takes longer than an eighth of them all.
constexpr std::size_t kMostCompilers = 8;

/// Largest first, so that the threads finish together.
std::vector<const Program*> programsToCompile(std::span<const PlannedDispatch> dispatches) {
  std::vector<const Program*> programs;
  for (const PlannedDispatch& dispatch : dispatches) {
    if (awaitsCompiling(*dispatch.program) && std::ranges::count(programs, dispatch.program) == 0) {
      programs.push_back(dispatch.program);
    }
  }
  std::ranges::stable_sort(programs, std::greater(),
                           [](const Program* program) { return program->shader().glsl.size(); });
  return programs;
}

/// The driver skips a direct dispatch of no work groups, but must be ready for an indirect one.
void dispatchNothing(Context& context, const PlannedDispatch& dispatch, const Buffer& noGroups) {
  const Program& program = *dispatch.program;
  program.linkage().use(program, context, dispatch.arguments);
  context.call(program.label(), [&] {
    for (const Argument& argument : dispatch.arguments) {
      if (const Binding* binding = program.find(argument.name)) {
        bindArgument(program, *binding, argument);
      }
    }
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, noGroups.id());
    glDispatchComputeIndirect(0);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, 0);
  });
}

void compileIn(Context& context, const Program& program,
               std::span<const PlannedDispatch> dispatches, const Buffer& noGroups) try {
  for (const PlannedDispatch& dispatch : dispatches) {
    if (dispatch.program == &program) dispatchNothing(context, dispatch, noGroups);
  }
} catch (const Error&) {
  return;  // The real dispatch meets it again, and can name its pass.
}

/// A context that stayed current on one of the threads could be used by no other.
struct ContextLoan {
  ~ContextLoan() { Context::detachCurrent(); }
};

}  // namespace

bool awaitsCompiling(const Program& program) { return !program.linkage().hasHome(); }

void compileSideBySide(Device& device, std::span<const PlannedDispatch> dispatches) {
  Context& own = *device.context();
  std::vector<const Program*> programs = programsToCompile(dispatches);
  std::erase_if(programs, [&](const Program* program) { return &program->context() != &own; });
  const std::size_t wanted =
      std::min<std::size_t>({programs.size(), threadCount(), kMostCompilers});
  const std::vector<Context*> contexts = own.withShared(wanted);
  if (contexts.size() < 2) return;

  const Buffer noGroups(device, "no work groups", 3 * sizeof(GLuint));
  Context::detachCurrent();
  std::atomic<std::size_t> next = 0;
  forEachInParallel(contexts.size(), [&](std::size_t index) {
    const ContextLoan loan;
    for (std::size_t taken = next++; taken < programs.size(); taken = next++) {
      compileIn(*contexts[index], *programs[taken], dispatches, noGroups);
    }
  });
  own.counters.compiledSideBySide += std::ssize(programs);
}

}  // namespace farfield::gl
