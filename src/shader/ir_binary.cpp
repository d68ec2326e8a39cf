// Reads and writes SPIR-V's binary form.

#include <algorithm>
#include <cstring>

#include "shader/ir.hpp"

namespace farfield::ir {
namespace {

constexpr std::size_t kHeaderWords = 5;
constexpr std::size_t kBoundWord = 3;
constexpr Word kVersion = 0x10000;

std::string textAt(const std::vector<Word>& operands, std::size_t index) {
  return reinterpret_cast<const char*>(&operands[index]);
}

std::vector<Word> withText(std::vector<Word> operands, std::string_view text) {
  const std::size_t start = operands.size();
  operands.resize(start + text.size() / sizeof(Word) + 1);
  std::memcpy(&operands[start], text.data(), text.size());
  return operands;
}

Instruction decode(std::span<const Word> words) {
  Instruction instruction{static_cast<spv::Op>(words[0] & spv::OpCodeMask)};
  bool hasResult = false;
  bool hasType = false;
  spv::HasResultAndType(instruction.op, &hasResult, &hasType);
  auto next = words.begin() + 1;
  if (hasType) instruction.type = *next++;
  if (hasResult) instruction.result = *next++;
  instruction.operands.assign(next, words.end());
  return instruction;
}

struct Section {
  std::vector<Word> words;

  void add(const Instruction& instruction) {
    const std::size_t start = words.size();
    words.push_back(instruction.op);
    if (instruction.type != 0) words.push_back(instruction.type);
    if (instruction.result != 0) words.push_back(instruction.result);
    words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    words[start] |= static_cast<Word>(words.size() - start) << spv::WordCountShift;
  }
  void add(spv::Op op, std::vector<Word> operands) { add({op, 0, 0, std::move(operands)}); }
};

class Writer {
 public:
  explicit Writer(const Module& module)
      : module_(module), bound_(module.bound() + static_cast<Id>(module.files.size())) {
    for (const Instruction& global : module.globals()) {
      if (global.op == spv::OpTypeFunction) functionTypes_[global.operands] = global.result;
      if (global.op == spv::OpVariable && global.operands[0] == spv::StorageClassInput) {
        inputs_.push_back(global.result);
      }
      define(globals_, global);
    }
    for (const Function& function : module.functions) write(function);
  }

  std::vector<Word> finish() const {
    Section all{{spv::MagicNumber, kVersion, 0, bound_, 0}};
    for (const Word capability : module_.capabilities) all.add(spv::OpCapability, {capability});
    all.add(spv::OpExtInstImport, withText({module_.glslSet}, "GLSL.std.450"));
    all.add(spv::OpMemoryModel, {spv::AddressingModelLogical, spv::MemoryModelGLSL450});
    std::vector<Word> entry = withText({spv::ExecutionModelGLCompute, module_.entryPoint}, "main");
    entry.insert(entry.end(), inputs_.begin(), inputs_.end());
    all.add(spv::OpEntryPoint, entry);
    const std::vector<Word>& size = module_.groupSize;
    all.add(spv::OpExecutionMode,
            {module_.entryPoint, spv::ExecutionModeLocalSize, size[0], size[1], size[2]});
    for (Word file = 0; file < module_.files.size(); ++file) {
      all.add(spv::OpString, withText({module_.bound() + file}, module_.files[file]));
    }
    for (const Section* section : {&names_, &decorations_, &globals_, &code_}) {
      all.words.insert(all.words.end(), section->words.begin(), section->words.end());
    }
    return all.words;
  }

 private:
  void define(Section& section, const Instruction& instruction) {
    section.add(instruction);
    const Id id = instruction.result;
    if (id == 0) return;
    const Annotations& annotations = module_.annotations(id);
    if (!annotations.name.empty()) names_.add(spv::OpName, withText({id}, annotations.name));
    for (Word member = 0; member < annotations.memberNames.size(); ++member) {
      names_.add(spv::OpMemberName, withText({id, member}, annotations.memberNames[member]));
    }
    for (const Decoration& decoration : annotations.decorations) {
      const bool whole = decoration.member == Decoration::kWhole;
      std::vector<Word> operands{id};
      if (!whole) operands.push_back(decoration.member);
      operands.push_back(decoration.kind);
      operands.insert(operands.end(), decoration.values.begin(), decoration.values.end());
      decorations_.add(whole ? spv::OpDecorate : spv::OpMemberDecorate, operands);
    }
  }

  Id typeOf(const Function& function) {
    std::vector<Word> operands{function.returnType};
    for (const Instruction& parameter : function.parameters) operands.push_back(parameter.type);
    const auto [found, isNew] = functionTypes_.emplace(operands, bound_);
    if (isNew) globals_.add({spv::OpTypeFunction, 0, bound_++, operands});
    return found->second;
  }

  void moveTo(Line line) {
    if (module_.files.empty() || line.number == 0 || line == line_) return;
    code_.add(spv::OpLine, {module_.bound() + line.file, static_cast<Word>(line.number), 0});
    line_ = line;
  }

  void write(const Function& function) {
    moveTo(function.line);
    names_.add(spv::OpName, withText({function.id}, function.signature));
    code_.add({spv::OpFunction, function.returnType, function.id, {0, typeOf(function)}});
    for (const Instruction& parameter : function.parameters) define(code_, parameter);
    bool afterMerge = false;  // Nothing may come between a merge and its branch.
    for (const Instruction& instruction : function.body) {
      if (instruction.op != spv::OpLabel && !afterMerge) moveTo(instruction.line);
      define(code_, instruction);
      afterMerge = instruction.op == spv::OpLoopMerge || instruction.op == spv::OpSelectionMerge;
    }
    code_.add(spv::OpFunctionEnd, {});
  }

  const Module& module_;
  /// The ids of the files' names come first after the module's own.
  Id bound_;
  Section names_, decorations_, globals_, code_;
  std::map<std::vector<Word>, Id> functionTypes_;
  std::vector<Id> inputs_;
  Line line_;
};

}  // namespace

Module::Module(std::span<const Word> binary) : bound_(binary[kBoundWord]) {
  Line line;
  std::unordered_map<Id, int> fileIndex;
  for (std::size_t at = kHeaderWords; at < binary.size();) {
    const std::size_t length = binary[at] >> spv::WordCountShift;
    // A longer instruction overflows its word count, and what follows it reads as nonsense.
    if (length == 0 || at + length > binary.size()) fail("a constant or a list is too long");
    read(decode(binary.subspan(at, length)), line, fileIndex);
    at += length;
  }
}

void Module::read(Instruction instruction, Line& line, std::unordered_map<Id, int>& fileIndex) {
  const std::vector<Word>& operands = instruction.operands;
  const auto from = [&](int index) {
    return std::vector(operands.begin() + index, operands.end());
  };
  instruction.line = line;
  switch (instruction.op) {
    case spv::OpCapability:
      capabilities.push_back(static_cast<spv::Capability>(operands[0]));
      break;
    case spv::OpExtension:
      fail("the extension {} is not supported", textAt(operands, 0));
    case spv::OpExtInstImport:
      glslSet = instruction.result;
      break;
    case spv::OpEntryPoint:
      entryPoint = operands[1];
      break;
    case spv::OpExecutionMode:
      if (operands[1] == spv::ExecutionModeLocalSize) groupSize = from(2);
      break;
    case spv::OpString:
      fileIndex[instruction.result] = static_cast<int>(files.size());
      files.push_back(textAt(operands, 0));
      break;
    case spv::OpLine:
      line = {fileIndex[operands[0]], static_cast<int>(operands[1])};
      break;
    case spv::OpName:
      annotate(operands[0]).name = textAt(operands, 1);
      break;
    case spv::OpMemberName:
      annotate(operands[0]).memberNames.push_back(textAt(operands, 2));
      break;
    case spv::OpDecorate:
      decorate(operands[0], static_cast<spv::Decoration>(operands[1]), from(2));
      break;
    case spv::OpMemberDecorate:
      annotate(operands[0])
          .decorations.push_back(
              {static_cast<spv::Decoration>(operands[2]), from(3), static_cast<int>(operands[1])});
      break;
    case spv::OpFunction:
      functions.push_back({.id = instruction.result,
                           .returnType = instruction.type,
                           .signature = annotations(instruction.result).name,
                           .line = line});
      annotations_.erase(instruction.result);
      break;
    case spv::OpFunctionParameter:
      functions.back().parameters.push_back(std::move(instruction));
      break;
    default:
      if (functions.empty()) {
        if (instruction.result != 0) addGlobal(std::move(instruction));
      } else if (instruction.op != spv::OpFunctionEnd) {
        functions.back().body.push_back(std::move(instruction));
      }
  }
}

std::vector<Word> Module::binary() const { return Writer(*this).finish(); }

}  // namespace farfield::ir
