// The handlers for memory and control flow.

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "shader/cpu/handlers.hpp"

namespace farfield::cpu {
namespace {

constexpr Word kChannels = 4;

template <class Value>
Value read(const Memory& memory, std::size_t offset) {
  Value value = 0;
  if (offset + sizeof value <= memory.bytes.size()) {
    std::memcpy(&value, &memory.bytes[offset], sizeof value);
  }
  return value;
}

template <class Value>
void write(const Memory& memory, std::size_t offset, Value value) {
  if (offset + sizeof value <= memory.writable.size()) {
    std::memcpy(&memory.writable[offset], &value, sizeof value);
  }
}

/// Drivers round towards zero when they store a half.
std::uint16_t truncateToHalf(float value) {
  const std::uint16_t nearest = glm::packHalf1x16(value);
  return nearest - static_cast<int>(std::abs(glm::unpackHalf1x16(nearest)) > std::abs(value));
}

Word readTexel(const Memory& memory, std::size_t texel, std::size_t channel) {
  const FormatInfo info = infoOf(memory.layout.format);
  const std::size_t offset = texel * info.texelBytes() + channel * info.channelBytes;
  if (channel >= static_cast<std::size_t>(info.channels)) {
    const Word one = info.isFloat ? std::bit_cast<Word>(1.0F) : 1;
    return channel == kChannels - 1 ? one : 0;
  }
  if (info.channelBytes == 1) return read<std::uint8_t>(memory, offset);
  if (info.channelBytes == 4) return read<Word>(memory, offset);
  return std::bit_cast<Word>(glm::unpackHalf1x16(read<std::uint16_t>(memory, offset)));
}

void writeTexel(const Memory& memory, std::size_t texel, std::size_t channel, Word value) {
  const FormatInfo info = infoOf(memory.layout.format);
  const std::size_t offset = texel * info.texelBytes() + channel * info.channelBytes;
  if (channel >= static_cast<std::size_t>(info.channels)) return;
  if (info.channelBytes == 1) write<std::uint8_t>(memory, offset, std::min<Word>(value, 255));
  if (info.channelBytes == 2) write(memory, offset, truncateToHalf(std::bit_cast<float>(value)));
  if (info.channelBytes == 4) write(memory, offset, value);
}

}  // namespace

const Handler kLoad = [](const Step* step, Word* r, Context& context) {
  r[step->out] = read<Word>(context.memories[r[step->c]], r[step->a] + r[step->b]);
  return next(step, r, context);
};

const Handler kStore = [](const Step* step, Word* r, Context& context) {
  write(context.memories[r[step->c]], r[step->a], r[step->b]);
  return next(step, r, context);
};

const Handler kMemorySize = [](const Step* step, Word* r, Context& context) {
  r[step->out] = static_cast<Word>(context.memories[r[step->c]].bytes.size());
  return next(step, r, context);
};

const Handler kTextureSize = [](const Step* step, Word* r, Context& context) {
  r[step->out] = context.memories[r[step->c]].layout.size[r[step->a]];
  return next(step, r, context);
};

const Handler kLoadTexel = [](const Step* step, Word* r, Context& context) {
  const Word channel = r[step->c];
  r[step->out] = readTexel(context.memories[channel / kChannels], r[step->a], channel % kChannels);
  return next(step, r, context);
};

const Handler kStoreTexel = [](const Step* step, Word* r, Context& context) {
  const Word channel = r[step->c];
  writeTexel(context.memories[channel / kChannels], r[step->a], channel % kChannels, r[step->b]);
  return next(step, r, context);
};

const Handler kJump = [](const Step* step, Word*, Context& context) {
  return context.steps + step->out;
};

const Handler kJumpUnless = [](const Step* step, Word* r, Context& context) {
  return r[step->a] == 0 ? context.steps + step->out : next(step, r, context);
};

const Handler kJumpIfEqual = [](const Step* step, Word* r, Context& context) {
  return r[step->a] == r[step->b] ? context.steps + step->out : next(step, r, context);
};

const Handler kCall = [](const Step* step, Word* r, Context& context) {
  r[step->a] = static_cast<Word>(step + 1 - context.steps);
  return context.steps + step->out;
};

const Handler kReturn = [](const Step* step, Word* r, Context& context) {
  return context.steps + r[step->a];
};

const Handler kBarrier = [](const Step* step, Word*, Context& context) -> const Step* {
  context.resumeAt = step + 1;
  return nullptr;
};

const Handler kStop = [](const Step*, Word*, Context& context) -> const Step* {
  context.resumeAt = nullptr;
  return nullptr;
};

}  // namespace farfield::cpu
