#include "gl/program.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "gl/binding.hpp"
#include "gl/driver_trials.hpp"
#include "gl/linking.hpp"

namespace farfield::gl {
Program::Program(Device& device, CompiledShader shader, const DiskCache& cache)
    : Object(device.context(), Kind::Program, shader.name),
      shader_(std::move(shader)),
      linkage_(std::make_unique<Linkage>(*this, driverKey(device), cache)) {
  ++context().counters.compiles;
}

Program::Program(Program&& other) noexcept = default;

// Deleted in another context, Mesa 22 takes the next program at its address for one that is bound.
Program::~Program() {
  if (linkage_ && linkage_->hasHome()) release(linkage_->home());
}

const Binding* Program::find(std::string_view name) const {
  const auto binding = std::ranges::find(shader_.bindings, name, &Binding::name);
  return binding == shader_.bindings.end() ? nullptr : &*binding;
}

void Program::bind(std::span<const Argument> arguments) const {
  linkage_->use(*this, context(), arguments);
  linkage_->home().call(label(), [&] {
    for (const Binding& binding : shader_.bindings) {
      const auto count = std::ranges::count(arguments, binding.name, &Argument::name);
      if (count != 1) {
        failAt({label()}, "{} bound to '{}'", count == 0 ? "nothing is" : "several things are",
               binding.name);
      }
      bindArgument(*this, binding, *std::ranges::find(arguments, binding.name, &Argument::name));
    }
  });
}

void Program::placePiece(const glm::uvec3& first, const glm::uvec3& all, const glm::uvec3& step,
                         unsigned rowsPerLayer) const {
  const std::array place{first, all, step, glm::uvec3(0, rowsPerLayer, 0)};
  glUniform3uiv(linkage_->pieceLocation(), place.size(), &place[0].x);
}

/// llvmpipe gives each thread one stretch of the groups, and so one all the sky and another all the
/// ground. Rows are dealt to them in turn instead, by making each thread's rows a layer.
void Program::launchPiece(glm::uvec3 first, glm::uvec3 count, const glm::uvec3& all) const {
  const auto dispatch = [&](const glm::uvec3& size, const glm::uvec3& step, unsigned rowsPerLayer) {
    placePiece(first, all, step, rowsPerLayer);
    glDispatchCompute(size.x, size.y, size.z);
  };
  const unsigned threads = context().driver.isSoftware() ? threadCount() : 1;
  if (threads > 1 && count.z == 1 && count.y > threads) {
    dispatch({count.x, count.y / threads, threads}, {1, threads, 0}, 1);
    first.y += count.y - count.y % threads;
    count.y %= threads;
  }
  if (count.y > 0) dispatch(count, glm::uvec3(1), 0);
}

void Program::launch(Invocations invocations, int pieceSize,
                     const std::function<void()>& checkpoint) const {
  const glm::ivec3 group(shader_.groupSize[0], shader_.groupSize[1], shader_.groupSize[2]);
  const glm::ivec3 groups = (invocations.count + group - 1) / group;
  glm::ivec3 piece(1);
  for (int axis = 0, room = pieceSize / (group.x * group.y * group.z); axis < 3; ++axis) {
    piece[axis] = std::clamp(std::min(room, groups[axis]), 1, kMaxGroupsOnAxis);
    room /= piece[axis];
  }

  const glm::ivec3 pieces = (groups + piece - 1) / piece;
  linkage_->home().call(label(), [&] {
    for (int i = 0; i < pieces.x * pieces.y * pieces.z; ++i) {
      const glm::ivec3 first =
          piece * glm::ivec3(i % pieces.x, i / pieces.x % pieces.y, i / pieces.x / pieces.y);
      // The watchdog times each submission.
      if (i > 0) glFlush();
      if (checkpoint) checkpoint();
      if (invocations.indirect) {
        placePiece(first, groups, glm::uvec3(1), 0);
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, invocations.indirect->id());
        glDispatchComputeIndirect(static_cast<GLintptr>(i * sizeof(glm::uvec4)));
      } else {
        launchPiece(first, glm::min(piece, groups - first), groups);
      }
    }
    // A GPU starts on large work at once, while the host goes on with the frame.
    constexpr std::int64_t kLarge = 1 << 18;
    const glm::ivec3& count = invocations.count;
    if (!invocations.indirect && std::int64_t{count.x} * count.y * count.z >= kLarge) glFlush();
  });
  ++context().counters.dispatches;
}

}  // namespace farfield::gl
