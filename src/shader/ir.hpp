#pragma once

#include <spirv/unified1/spirv.hpp>

#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/error.hpp"

/// SPIR-V in a form that is easy to read and rewrite.
namespace farfield::ir {

using Word = std::uint32_t;
/// Zero is no id.
using Id = Word;

/// `file` indexes `Module::files`. Number zero is nowhere.
struct Line {
  int file = 0;
  int number = 0;

  bool operator==(const Line&) const = default;
};

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;
  Id result = 0;
  std::vector<Word> operands;
  Line line;
};

/// Whether an operand is an id rather than a literal.
bool isIdOperand(spv::Op op, std::size_t index);

/// Visits the ids that an instruction uses: its type and its id operands, but not its result.
template <class MaybeConstInstruction, class Visit>
void forEachId(MaybeConstInstruction& instruction, Visit visit) {
  if (instruction.type != 0) visit(instruction.type);
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    if (isIdOperand(instruction.op, i)) visit(instruction.operands[i]);
  }
}

/// "OpFAdd".
std::string nameOf(spv::Op op);

struct Function {
  Id id = 0;
  Id returnType = 0;
  /// As in "float field(vec3, inout Surface)": no names, `const` or `in`.
  std::string signature;
  /// OpFunctionParameters. glslang passes a `const` parameter by value and all others by pointer.
  std::vector<Instruction> parameters;
  /// Every block, each starting with its OpLabel. Empty if the source has only a prototype.
  std::vector<Instruction> body;
  Line line;

  std::string name() const;
  /// Puts OpVariables where they belong, at the start.
  void declare(const std::vector<Instruction>& variables);
};

struct Decoration {
  static constexpr int kWhole = -1;

  spv::Decoration kind = spv::DecorationMax;
  std::vector<Word> values;
  int member = kWhole;

  auto operator<=>(const Decoration&) const = default;
};

/// What SPIR-V says about an id apart from its definition.
struct Annotations {
  std::string name;
  std::vector<std::string> memberNames;
  std::vector<Decoration> decorations;

  auto operator<=>(const Annotations&) const = default;
};

/// A compute shader. Adding to it leaves references to its functions and globals valid.
class Module {
 public:
  explicit Module(std::span<const Word> binary);
  std::vector<Word> binary() const;

  std::list<Function> functions;
  Id entryPoint = 0;
  std::vector<Word> groupSize{1, 1, 1};
  /// The instruction set of every OpExtInst: GLSL.std.450.
  Id glslSet = 0;
  std::vector<spv::Capability> capabilities;
  std::vector<std::string> files;

  Id newId() { return bound_++; }
  /// Above every id.
  Id bound() const { return bound_; }
  SourceLocation locate(Line line) const;

  Function& function(Id id);
  const Function& function(Id id) const;
  const Function* findFunction(std::string_view signature) const;

  /// Types, constants and global variables, each after what it uses.
  const std::deque<Instruction>& globals() const { return globals_; }
  const Instruction* findGlobal(Id id) const;
  const Instruction& global(Id id) const { return globals_[globalIndex_.at(id)]; }
  /// Finds or adds a type or constant. Structs are the same if their annotations are too.
  Id intern(spv::Op op, Id type, std::vector<Word> operands, const Annotations& annotations = {});
  Id addVariable(Id pointerType, const Annotations& annotations = {}, Id initialiser = 0);

  Id voidType() { return intern(spv::OpTypeVoid, 0, {}); }
  Id boolType() { return intern(spv::OpTypeBool, 0, {}); }
  Id intType() { return intern(spv::OpTypeInt, 0, {32, 1}); }
  Id uintType() { return intern(spv::OpTypeInt, 0, {32, 0}); }
  Id floatType() { return intern(spv::OpTypeFloat, 0, {32}); }
  /// The scalar itself for one component.
  Id vectorType(Id scalar, int components);
  Id pointerType(spv::StorageClass storage, Id pointee);

  Id intConstant(std::int32_t value);
  Id uintConstant(std::uint32_t value);
  Id floatConstant(float value);
  Id boolConstant(bool value);
  Id nullConstant(Id type) { return intern(spv::OpConstantNull, type, {}); }

  Id pointee(Id pointer) const { return global(pointer).operands[1]; }
  /// The components, columns, elements or members of a type. One for a scalar.
  int partCount(Id type) const;
  /// The type of one of those parts. A scalar's is itself.
  Id partType(Id type, Word index = 0) const;
  /// The type of every value now in the module, indexed by id.
  std::vector<Id> valueTypes() const;

  const Annotations& annotations(Id id) const;
  Annotations& annotate(Id id) { return annotations_[id]; }
  /// Replaces an earlier decoration of that kind.
  void decorate(Id id, spv::Decoration kind, std::vector<Word> values = {});
  /// The decoration's first value, or zero if it takes none.
  std::optional<Word> decoration(Id id, spv::Decoration kind,
                                 int member = Decoration::kWhole) const;

  /// Drops the functions and globals that neither the entry point nor `alsoKeep` reaches.
  void removeUnused(std::span<const Id> alsoKeep = {});

 private:
  using InternKey = std::tuple<spv::Op, Id, std::vector<Word>, Annotations>;

  void read(Instruction instruction, Line& line, std::unordered_map<Id, int>& fileIndex);
  void addGlobal(Instruction instruction);

  Id bound_ = 1;
  std::deque<Instruction> globals_;
  std::unordered_map<Id, std::size_t> globalIndex_;
  std::map<InternKey, Id> interned_;
  std::map<Id, Annotations> annotations_;
};

/// Appends instructions to a function's body, all on one line of source.
struct Builder {
  Module& module;
  std::vector<Instruction>& body;
  Line line;

  Id value(spv::Op op, Id type, std::vector<Word> operands) {
    body.push_back({op, type, module.newId(), std::move(operands), line});
    return body.back().result;
  }
  void statement(spv::Op op, std::vector<Word> operands = {}) {
    body.push_back({op, 0, 0, std::move(operands), line});
  }
  Id variable(Id type) {
    return value(spv::OpVariable, module.pointerType(spv::StorageClassFunction, type),
                 {spv::StorageClassFunction});
  }
  void returnZero(Id type) {
    if (type == module.voidType()) return statement(spv::OpReturn);
    statement(spv::OpReturnValue, {module.nullConstant(type)});
  }
};

}  // namespace farfield::ir
