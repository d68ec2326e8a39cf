#include "shader/glslang_allowance.hpp"

#include <glslang/MachineIndependent/preprocessor/PpContext.h>

#include <cstdlib>
#include <cstring>

#include "core/error.hpp"

namespace farfield::glsl {
namespace {

constexpr std::size_t kMaxMacroTokens = 500'000;
/// A longer name counts as several tokens.
constexpr std::size_t kLettersInToken = 16;
constexpr std::ptrdiff_t kMaxMacroStack = std::ptrdiff_t{1} << 20;
constexpr std::size_t kMaxCompilerMemory = std::size_t{512} << 20;

using TokenStream = glslang::TPpContext::TokenStream;

struct OpenedStream : TokenStream {
  static auto& tokensOf(TokenStream& closed) { return closed.*&OpenedStream::stream; }
};

thread_local Allowance* currentAllowance = nullptr;

const char* stackTop() { return static_cast<const char*>(__builtin_frame_address(0)); }

}  // namespace

Allowance::Allowance() : stackStart_(stackTop()) { currentAllowance = this; }

Allowance::~Allowance() { currentAllowance = nullptr; }

bool Allowance::spendOnMacro(std::size_t tokens) {
  if (macroExcess_) return false;
  macroTokens_ += tokens;
  if (macroTokens_ > kMaxMacroTokens) {
    macroExcess_ = {fmt::format("macros expand to more than {} tokens", kMaxMacroTokens)};
  } else if (stackStart_ - stackTop() > kMaxMacroStack) {
    macroExcess_ = {"macros are nested too deeply"};
  }
  return !macroExcess_;
}

void Allowance::placeExcess(int file, int line) {
  if (macroExcess_->line == 0) macroExcess_ = {macroExcess_->cause, file, line};
}

void Allowance::spendMemory(std::size_t bytes) {
  if (bytes > kMaxCompilerMemory - memory_) {
    fail("the shader takes more than {} MiB to compile", kMaxCompilerMemory >> 20);
  }
  memory_ += bytes;
}

// glslang offers no hook, so the linker's --wrap sends three of its inner calls here: those that
// read a macro's body, start on one of its arguments, and allocate.
#define FARFIELD_GET_TOKEN \
  "_ZN7glslang10TPpContext11TokenStream8getTokenERNS_17TParseContextBaseEPNS_8TPpTokenE"
#define FARFIELD_PUSH_ARGUMENT "_ZN7glslang10TPpContext20pushTokenStreamInputERNS0_11TokenStreamEb"
#define FARFIELD_ALLOCATE "_ZN7glslang14TPoolAllocator8allocateEm"

using GetToken = int(TokenStream& body, void* parser, glslang::TPpToken* token);
using PushArgument = void(void* preprocessor, TokenStream& argument, bool pasting);
using Allocate = void*(void* pool, std::size_t bytes);
GetToken realGetToken asm("__real_" FARFIELD_GET_TOKEN);
GetToken limitedGetToken asm("__wrap_" FARFIELD_GET_TOKEN);
PushArgument realPushArgument asm("__real_" FARFIELD_PUSH_ARGUMENT);
PushArgument limitedPushArgument asm("__wrap_" FARFIELD_PUSH_ARGUMENT);
Allocate realAllocate asm("__real_" FARFIELD_ALLOCATE);
Allocate limitedAllocate asm("__wrap_" FARFIELD_ALLOCATE);

int limitedGetToken(TokenStream& body, void* parser, glslang::TPpToken* token) {
  const int kind = realGetToken(body, parser, token);
  if (kind == glslang::EndOfInput || !currentAllowance) return kind;
  if (currentAllowance->spendOnMacro(1 + std::strlen(token->name) / kLettersInToken)) return kind;
  const glslang::TSourceLoc& where = token->loc;
  currentAllowance->placeExcess(std::atoi(where.getStringNameOrNum(false).c_str()), where.line);
  return glslang::EndOfInput;
}

void limitedPushArgument(void* preprocessor, TokenStream& argument, bool pasting) {
  auto& tokens = OpenedStream::tokensOf(argument);
  if (currentAllowance && !currentAllowance->spendOnMacro(tokens.size())) tokens.clear();
  realPushArgument(preprocessor, argument, pasting);
}

void* limitedAllocate(void* pool, std::size_t bytes) {
  if (currentAllowance) currentAllowance->spendMemory(bytes);
  return realAllocate(pool, bytes);
}

}  // namespace farfield::glsl
