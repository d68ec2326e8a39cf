// The handlers for memory.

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

Word readTexel(const Memory& memory, const FormatInfo& info, std::size_t texel,
               std::size_t channel) {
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

/// The value in the first lane that is running. The index of a memory is the same in all.
Word first(const Lanes& lanes, const Context& context) {
  return lanes[std::countr_zero(context.lanes)];
}

bool isUniform(const Lanes& lanes, const Context& context) {
  const Word value = first(lanes, context);
  Word differences = 0;
#pragma GCC unroll 4  // Unrolled in full, it would not be vectorised.
  for (Word lane = 0; lane < kLanes; ++lane)
    differences |= (lanes[lane] ^ value) & context.mask[lane];
  return differences == 0;
}

template <class Action>
void forEachLane(const Context& context, Action action) {
  for (Word left = context.lanes; left != 0; left &= left - 1) action(std::countr_zero(left));
}

const Step* giveToAll(Word value, const Step* step, Lanes* r, Context& context) {
  Lanes same;
  same.fill(value);
  assign(r[step->out], same, context);
  return next(step, r, context);
}

}  // namespace

const Handler kLoad = [](const Step* step, Lanes* r, Context& context) {
  const Word index = first(r[step->c], context);
  const Word offset = r[step->b][0];
  const Memory& memory = context.memories[index];
  if (index != kPrivateMemory && isUniform(r[step->a], context)) {
    return giveToAll(read<Word>(memory, first(r[step->a], context) + offset), step, r, context);
  }
  forEachLane(context, [&](int lane) {
    const Word address = r[step->a][lane] + offset;
    const Word word = address / sizeof(Word);
    const bool isPrivate = index == kPrivateMemory && word < context.privateMemory.size();
    r[step->out][lane] =
        isPrivate ? context.privateMemory[word][lane] : read<Word>(memory, address);
  });
  return next(step, r, context);
};

const Handler kStore = [](const Step* step, Lanes* r, Context& context) {
  const Word index = first(r[step->c], context);
  forEachLane(context, [&](int lane) {
    const Word word = r[step->a][lane] / sizeof(Word);
    if (index != kPrivateMemory) {
      write(context.memories[index], r[step->a][lane], r[step->b][lane]);
    } else if (word < context.privateMemory.size()) {
      context.privateMemory[word][lane] = r[step->b][lane];
    }
  });
  return next(step, r, context);
};

const Handler kMemorySize = [](const Step* step, Lanes* r, Context& context) {
  const Memory& memory = context.memories[first(r[step->c], context)];
  return giveToAll(static_cast<Word>(memory.bytes.size()), step, r, context);
};

const Handler kTextureSize = [](const Step* step, Lanes* r, Context& context) {
  const Memory& memory = context.memories[first(r[step->c], context)];
  return giveToAll(memory.layout.size[r[step->a][0]], step, r, context);
};

const Handler kLoadTexel = [](const Step* step, Lanes* r, Context& context) {
  const Word channel = first(r[step->c], context);
  const Memory& memory = context.memories[channel / kChannels];
  const FormatInfo info = infoOf(memory.layout.format);
  forEachLane(context, [&](int lane) {
    r[step->out][lane] = readTexel(memory, info, r[step->a][lane], channel % kChannels);
  });
  return next(step, r, context);
};

const Handler kStoreTexel = [](const Step* step, Lanes* r, Context& context) {
  const Word channel = first(r[step->c], context);
  forEachLane(context, [&](int lane) {
    writeTexel(context.memories[channel / kChannels], r[step->a][lane], channel % kChannels,
               r[step->b][lane]);
  });
  return next(step, r, context);
};

}  // namespace farfield::cpu
