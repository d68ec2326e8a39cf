// The handlers for control flow. Lanes that branch apart take turns: always those in the deepest
// call and then at the earliest step, which brings them together again where their paths meet.

#include <algorithm>

#include "shader/cpu/handlers.hpp"

namespace farfield::cpu {
namespace {

/// Whether `a` has its turn after `b`.
bool isLater(const Path& a, const Path& b) {
  return a.depth != b.depth ? a.depth < b.depth : a.step > b.step;
}

void wait(Context& context, const Path& path) {
  std::vector<Path>& waiting = context.waiting;
  const auto place = std::ranges::lower_bound(waiting, path, isLater);
  if (place != waiting.end() && !isLater(path, *place)) {
    place->lanes |= path.lanes;
  } else {
    waiting.insert(place, path);
  }
}

const Step* takeTurn(Context& context) {
  const Path path = context.waiting.back();
  context.waiting.pop_back();
  context.depth = path.depth;
  context.setLanes(path.lanes);
  return context.steps + path.step;
}

const Step* goTo(Context& context, Word target) {
  const Path path{context.depth, target, context.lanes};
  if (context.waiting.empty() || isLater(context.waiting.back(), path)) {
    return context.steps + target;
  }
  wait(context, path);
  return takeTurn(context);
}

Word indexAfter(const Step* step, const Context& context) {
  return static_cast<Word>(step + 1 - context.steps);
}

const Step* jumpIfEqual(const Step* step, Lanes* r, Context& context) {
  Word taken = 0;
#pragma GCC unroll 4  // Unrolled in full, it would not be vectorised.
  for (Word lane = 0; lane < kLanes; ++lane) {
    taken |= kLaneBits[lane] & -static_cast<Word>(r[step->a][lane] == r[step->b][lane]);
  }
  taken &= context.lanes;
  if (taken == 0) return next(step, r, context);
  if (taken == context.lanes) return goTo(context, step->out);
  wait(context, {context.depth, step->out, taken});
  wait(context, {context.depth, indexAfter(step, context), context.lanes & ~taken});
  return takeTurn(context);
}

}  // namespace

void Context::setLanes(Word bits) {
  lanes = bits;
#pragma GCC unroll 4
  for (Word lane = 0; lane < kLanes; ++lane) mask[lane] = (bits & kLaneBits[lane]) != 0 ? ~0U : 0;
}

const Handler kJump = [](const Step* step, Lanes*, Context& context) {
  return goTo(context, step->out);
};

// Its second operand is kZero.
const Handler kJumpUnless = jumpIfEqual;
const Handler kJumpIfEqual = jumpIfEqual;

const Handler kUnwind = [](const Step* step, Lanes*, Context&) { return step + 1; };

const Handler kCall = [](const Step* step, Lanes* r, Context& context) {
  r[step->a][0] = indexAfter(step, context);
  ++context.depth;
  return context.steps + step->out;
};

const Handler kReturn = [](const Step* step, Lanes* r, Context& context) {
  --context.depth;
  return goTo(context, r[step->a][0]);
};

const Handler kOneAtATime = [](const Step* step, Lanes*, Context& context) {
  for (Word lane = kLanes; lane-- > 0;) {
    if ((context.lanes & kLaneBits[lane]) == 0) continue;
    context.waiting.push_back({context.depth, indexAfter(step, context), kLaneBits[lane]});
  }
  return takeTurn(context);
};

const Handler kTogether = [](const Step* step, Lanes*, Context& context) {
  return goTo(context, indexAfter(step, context));
};

const Handler kBarrier = [](const Step* step, Lanes*, Context& context) -> const Step* {
  context.resumeAt = step + 1;
  return nullptr;
};

const Handler kStop = [](const Step*, Lanes*, Context& context) -> const Step* {
  context.resumeAt = nullptr;
  return nullptr;
};

}  // namespace farfield::cpu
