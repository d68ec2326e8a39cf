#include "shader/glslang_calls.hpp"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "shader/glslang_allowance.hpp"

namespace farfield::glsl {
namespace {

constexpr int kVersion = 450;
constexpr std::size_t kMaxIncludeDepth = 64;
constexpr double kMaxNumbersCompared = 16384;
constexpr auto kMessages =
    static_cast<EShMessages>(EShMsgSpvRules | EShMsgKeepUncalled | EShMsgSuppressWarnings);
constexpr std::string_view kIncludeFailure = "'#include' : ";

std::atomic<int> runs;

/// Keeps alive the text that glslang only points to.
struct Source {
  explicit Source(const std::string& body)
      : text(fmt::format("#version {}\n{}\n", kVersion, body)) {
    [[maybe_unused]] static const bool kInitialised = glslang::InitializeProcess();
    ++runs;
    shader.setStrings(&start, 1);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n");
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
  }

  std::string text;
  const char* start = text.c_str();
  glslang::TShader shader{EShLangCompute};
};

class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(SourceFiles& files) : files_(files) {}

  IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override {
    try {
      if (depth > kMaxIncludeDepth) fail("includes nest more than {} deep", kMaxIncludeDepth);
      const std::optional<int> file =
          depth == 1 ? std::atoi(name) : files_.include(name, std::atoi(includer));
      if (!file) return keep(includer, "");
      return keep(std::to_string(*file), files_.enter(*file));
    } catch (const Error& error) {
      if (error.location().line > 0) placedError_ = std::current_exception();
      return keep("", error.what());  // glslang reports this at the #include.
    }
  }
  IncludeResult* includeSystem(const char* name, const char* includer, std::size_t depth) override {
    return includeLocal(name, includer, depth);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

  /// One that has a line of its own is better reported there than at the #include.
  void rethrowPlacedError() const {
    if (placedError_) std::rethrow_exception(placedError_);
  }

 private:
  IncludeResult* keep(const std::string& name, std::string text) {
    const std::string& kept = texts_.emplace_back(std::move(text));
    return &results_.emplace_back(name, kept.data(), kept.size(), nullptr);
  }

  SourceFiles& files_;
  std::exception_ptr placedError_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
};

std::string tidy(std::string cause) {
  if (cause.starts_with(kIncludeFailure)) {
    cause.erase(0, kIncludeFailure.size());
    cause = cause.substr(0, cause.rfind(" for header name"));
  }
  if (cause.starts_with("'' :")) cause.erase(0, 4);
  // Its parser says so when its stack is full.
  if (cause.find("memory exhausted") != std::string::npos) return "this is nested too deeply";
  if (const std::size_t colon = cause.find("' : "); colon != std::string::npos) {
    cause.erase(colon + 1, 1);
  }
  cause.erase(0, cause.find_first_not_of(' '));
  cause.erase(cause.find_last_not_of(' ') + 1);
  return cause;
}

/// Later errors mostly follow from the first, which reads "ERROR: 3:12: 'x' : undeclared".
[[noreturn]] void failWithFirstError(const SourceFiles& files, std::string_view log) {
  constexpr std::string_view kPrefix = "ERROR: ";
  if (const std::size_t start = log.find(kPrefix); start != std::string_view::npos) {
    log.remove_prefix(start + kPrefix.size());
  }
  const std::string first(log.substr(0, log.find('\n')));
  int file = 0;
  int line = 0;
  int length = 0;
  if (std::sscanf(first.c_str(), "%9d:%9d: %n", &file, &line, &length) < 2) file = line = 0;
  failAt(files.locate(file, line), "{}", tidy(first.substr(length)));
}

double numbersIn(const glslang::TType& type) {
  double count = std::max({1, type.getVectorSize(), type.getMatrixCols() * type.getMatrixRows()});
  if (type.isStruct()) {
    count = 0;
    for (const glslang::TTypeLoc& member : *type.getStruct()) count += numbersIn(*member.type);
  }
  for (int i = 0; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i) {
    count *= type.getArraySizes()->getDimSize(i);
  }
  return count;
}

/// glslang writes out a comparison of arrays element by element, however long they are.
class ComparisonChecker : public glslang::TIntermTraverser {
 public:
  explicit ComparisonChecker(const SourceFiles& files) : files_(files) {}

  bool visitBinary(glslang::TVisit /*visit*/, glslang::TIntermBinary* node) override {
    if (node->getOp() != glslang::EOpEqual && node->getOp() != glslang::EOpNotEqual) return true;
    if (numbersIn(node->getLeft()->getType()) <= kMaxNumbersCompared) return true;
    const glslang::TSourceLoc& where = node->getLoc();
    failAt(files_.locate(std::atoi(where.getStringNameOrNum(false).c_str()), where.line),
           "this compares more than {} numbers at once", kMaxNumbersCompared);
  }

 private:
  const SourceFiles& files_;
};

}  // namespace

std::string preprocess(SourceFiles& files, std::span<const int> roots) {
  std::string text;
  for (const int root : roots) text += fmt::format("#include \"{}\"\n", root);
  Source source(text);
  glslang::TShader& shader = source.shader;
  Includer includer(files);
  std::string output;
  const Allowance allowance;
  const bool succeeded = shader.preprocess(GetDefaultResources(), kVersion, ECoreProfile, false,
                                           false, kMessages, &output, includer);
  includer.rethrowPlacedError();
  if (const auto& excess = allowance.macroExcess()) {
    failAt(files.locate(excess->file, excess->line), "{}", excess->cause);
  }
  if (!succeeded) failWithFirstError(files, shader.getInfoLog());
  return output.substr(output.find("#line"));
}

std::vector<std::uint32_t> toSpirv(const SourceFiles& files, const std::string& preprocessed) {
  Source source(preprocessed);
  glslang::TShader& shader = source.shader;
  if (const Allowance allowance; !shader.parse(GetDefaultResources(), kVersion, false, kMessages)) {
    failWithFirstError(files, shader.getInfoLog());
  }
  ComparisonChecker comparisons(files);
  if (TIntermNode* root = shader.getIntermediate()->getTreeRoot()) root->traverse(&comparisons);
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(kMessages)) {
    const std::string_view log = program.getInfoLog();
    // glslang gives recursion no line, so that is left to be found in the SPIR-V.
    if (log.find("Recursion detected") == std::string_view::npos) failWithFirstError(files, log);
  }
  std::vector<std::uint32_t> spirv;
  glslang::SpvOptions options{.generateDebugInfo = true};
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*shader.getIntermediate(), spirv, &logger, &options);
  if (const std::string log = logger.getAllMessages(); !log.empty()) failWithFirstError(files, log);
  return spirv;
}

int compilerRuns() { return runs; }

}  // namespace farfield::glsl
