#include "shader/lower.hpp"

#include <algorithm>

#include "shader/bindings.hpp"
#include "shader/front_end.hpp"
#include "shader/lower_library.hpp"
#include "shader/lower_tables.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Rule;
using ir::Word;

/// Among the operands of OpTypeImage.
constexpr int kFormat = 6;

constexpr spv::ImageFormat kHalfFormats[] = {spv::ImageFormatR16f, spv::ImageFormatRg16f,
                                             spv::ImageFormatRgba16f};
constexpr spv::ImageFormat kWordFormats[] = {
    spv::ImageFormatR32f,  spv::ImageFormatRg32f,  spv::ImageFormatRgba32f,
    spv::ImageFormatR32i,  spv::ImageFormatRg32i,  spv::ImageFormatRgba32i,
    spv::ImageFormatR32ui, spv::ImageFormatRg32ui, spv::ImageFormatRgba32ui};

const ir::Module& libraryFor(const DriverTraits& traits) {
  return compileLibrary("shaders/math/exact.glsl",
                        fmt::format("#define CONVERTS_SLOWLY {:d}\n#define SATURATES {:d}\n",
                                    traits.convertsSlowly, traits.saturates));
}

/// Each function that takes an instruction returns its replacement, or zero to keep it.
class Lowering {
 public:
  Lowering(ir::Module& module, const DriverTraits& traits)
      : module_(module), code_(module), library_(code_, libraryFor(traits)) {}

  void run() {
    code_.rewrite([&](Instruction& instruction) {
      line_ = instruction.line;
      checkTypes(instruction);
      return lower(instruction);
    });
  }

 private:
  [[noreturn]] void refuse(std::string_view reason) const {
    failAt(module_.locate(line_), "this cannot be made exact: {}", reason);
  }

  void checkTypes(const Instruction& instruction) const {
    if (instruction.op == spv::OpVariable) return;  // Its first use has a better line.
    ir::forEachId(instruction, [&](Id id) {
      const Instruction* global = module_.findGlobal(id);
      if (!global) return;
      if (global->op >= spv::OpSpecConstantTrue && global->op <= spv::OpSpecConstantOp) {
        refuse("specialisation constants are not supported");
      }
      if (global->op == spv::OpVariable && global->operands[0] == spv::StorageClassWorkgroup) {
        refuse("shared variables start with whatever the driver left in them");
      }
      const bool hasOtherWidth =
          code_.contains(global->type != 0 ? global->type : id, [](const Instruction& type) {
            const bool isNumber = type.op == spv::OpTypeFloat || type.op == spv::OpTypeInt;
            return isNumber && type.operands[0] != 32;
          });
      if (hasOtherWidth) refuse("only 32-bit numbers are supported; use float, not double");
    });
  }

  Id lower(Instruction& instruction) {
    std::vector<Word>& operands = instruction.operands;
    switch (instruction.op) {
      case spv::OpExtInst:
        return lowerBuiltIn(instruction);
      case spv::OpMatrixTimesScalar:
      case spv::OpMatrixTimesVector:
      case spv::OpMatrixTimesMatrix:
      case spv::OpVectorTimesMatrix:
      case spv::OpOuterProduct:
        return lowerProduct(instruction.op, instruction.type, operands[0], operands[1]);
      case spv::OpBitcast: {
        if (!code_.isFloat(code_.typeOf(operands[0]))) return 0;
        const bool isSigned = module_.partType(instruction.type) == module_.intType();
        return library_.callForEach(isSigned ? "exactSignedBits" : "exactBits", instruction.type,
                                    operands);
      }
      case spv::OpShiftLeftLogical:
      case spv::OpShiftRightLogical:
      case spv::OpShiftRightArithmetic:
        operands[1] = mapComponents("exactShiftCount", operands[1]);
        return 0;
      case spv::OpUndef:
        return module_.nullConstant(instruction.type);
      case spv::OpVectorExtractDynamic:
      case spv::OpVectorInsertDynamic:
        operands.back() = indexInto(code_.typeOf(operands[0]), operands.back());
        return 0;
      case spv::OpAccessChain:
        clampIndices(operands);
        return 0;
      case spv::OpStore:
        if (module_.global(code_.typeOf(operands[0])).operands[0] == spv::StorageClassUniform) {
          operands[1] = stored(operands[1]);
        }
        return 0;
      case spv::OpImageQuerySizeLod:
        checkLevel(operands[1]);
        return 0;
      case spv::OpImageFetch:
      case spv::OpImageRead:
        clampToEdge(instruction);
        return 0;
      case spv::OpImageWrite:
        operands[2] = storedTexel(operands[0], operands[2]);
        return 0;
      default:
        return follow(ir::ruleFor(instruction.op), instruction, operands);
    }
  }

  Id follow(const Rule& rule, const Instruction& instruction, const std::vector<Id>& arguments) {
    switch (rule.action) {
      case Rule::Action::Keep:
        return 0;
      case Rule::Action::CallForEach:
        return library_.callForEach(rule.text, instruction.type, arguments);
      case Rule::Action::Call:
        return library_.call(rule.text, arguments);
      case Rule::Action::Refuse:
        break;
    }
    if (!rule.text.empty()) refuse(rule.text);
    refuse(fmt::format("{} is not supported", ir::nameOf(instruction.op)));
  }

  Id lowerBuiltIn(const Instruction& instruction) {
    const auto builtIn = static_cast<GLSLstd450>(instruction.operands[1]);
    std::vector<Id> arguments(instruction.operands.begin() + 2, instruction.operands.end());
    const Id type = instruction.type;
    switch (builtIn) {
      case GLSLstd450Modf:
        code_.store(arguments[1], mapComponents("exactWholePart", arguments[0]));
        return mapComponents("exactFractionalPart", arguments[0]);
      case GLSLstd450FrexpStruct:
        return code_.assemble(type, [&](int i) {
          return library_.callForEach(i == 0 ? "exactSignificand" : "exactExponent",
                                      module_.partType(type, i), arguments);
        });
      default:
        return follow(ir::ruleFor(builtIn), instruction, arguments);
    }
  }

  Id mapComponents(std::string_view function, Id value) {
    return library_.callForEach(function, code_.typeOf(value), {value});
  }

  Id scale(Id vector, Id factor) {
    return code_.emit(spv::OpVectorTimesScalar, code_.typeOf(vector), {vector, factor});
  }

  Id sumOfColumns(Id matrix, Id weights) {
    Id sum = 0;
    for (int i = 0; i < module_.partCount(code_.typeOf(matrix)); ++i) {
      const Id column = code_.part(matrix, i);
      const Id term = scale(column, code_.part(weights, i));
      sum = i == 0 ? term : code_.emit(spv::OpFAdd, code_.typeOf(term), {sum, term});
    }
    return sum;
  }

  Id lowerProduct(spv::Op op, Id type, Id left, Id right) {
    if (op == spv::OpMatrixTimesVector) return sumOfColumns(left, right);
    return code_.assemble(type, [&](int i) {
      const Id factor = code_.part(right, i);
      if (op == spv::OpMatrixTimesMatrix) return sumOfColumns(left, factor);
      if (op == spv::OpVectorTimesMatrix) return library_.call("exactDot", {left, factor});
      return scale(op == spv::OpOuterProduct ? left : code_.part(left, i), factor);
    });
  }

  Id indexInto(Id type, Id index) {
    const int count = module_.partCount(type);
    if (code_.literal(index).value_or(count) < static_cast<Word>(count)) return index;
    return library_.call("exactIndex", {index, module_.intConstant(count)});
  }

  void clampIndices(std::vector<Word>& chain) {
    Id type = module_.pointee(code_.typeOf(chain[0]));
    Word member = 0;
    for (Id& index : std::span(chain).subspan(1)) {
      if (code_.kindOf(type) == spv::OpTypeStruct) {
        member = *code_.literal(index);
      } else if (code_.kindOf(type) == spv::OpTypeRuntimeArray) {
        const Id length = code_.emit(spv::OpArrayLength, module_.uintType(), {chain[0], member});
        index = library_.call("exactIndex",
                              {index, code_.emit(spv::OpBitcast, module_.intType(), {length})});
      } else {
        index = indexInto(type, index);
      }
      type = module_.partType(type, member);
    }
  }

  Id stored(Id value) {
    const Id type = code_.typeOf(value);
    if (type == module_.floatType()) return library_.call("exactStored", {value});
    const auto isFloat = [](const Instruction& part) { return part.op == spv::OpTypeFloat; };
    if (!code_.contains(type, isFloat)) return value;
    return code_.assemble(type, [&](int i) { return stored(code_.part(value, i)); });
  }

  void checkLevel(Id level) const {
    if (code_.literal(level) != 0U) refuse("textures have one level; write 0 for it");
  }

  void checkShape(Id image) const {
    if (!isPlainImage(module_.global(code_.typeOf(image)))) {
      refuse("only plain 2D and 3D textures and samplerBuffer are supported");
    }
  }

  spv::ImageFormat checkedFormat(Id image) const {
    checkShape(image);
    const auto format =
        static_cast<spv::ImageFormat>(module_.global(code_.typeOf(image)).operands[kFormat]);
    if (format != spv::ImageFormatRgba8ui && std::ranges::count(kHalfFormats, format) == 0 &&
        std::ranges::count(kWordFormats, format) == 0) {
      refuse("declare the image with a 32-bit format, a 16-bit float one or rgba8ui");
    }
    return format;
  }

  void clampToEdge(Instruction& read) {
    std::vector<Word>& operands = read.operands;
    const Id type = code_.typeOf(operands[1]);
    Id size = 0;
    checkShape(operands[0]);
    if (read.op == spv::OpImageFetch && operands.size() > 2) {
      if (operands[2] != spv::ImageOperandsLodMask) refuse("add the offset to the coordinates");
      checkLevel(operands[3]);
      size = code_.emit(spv::OpImageQuerySizeLod, type, {operands[0], operands[3]});
    } else {
      if (read.op == spv::OpImageRead) checkedFormat(operands[0]);
      size = code_.emit(spv::OpImageQuerySize, type, {operands[0]});
    }
    operands[1] = library_.callForEach("exactIndex", type, {operands[1], size});
    if (std::ranges::count(module_.capabilities, spv::CapabilityImageQuery) == 0) {
      module_.capabilities.push_back(spv::CapabilityImageQuery);
    }
  }

  Id storedTexel(Id image, Id texel) {
    const spv::ImageFormat format = checkedFormat(image);
    if (format == spv::ImageFormatRgba8ui) return mapComponents("exactStoredByte", texel);
    if (std::ranges::count(kHalfFormats, format) == 0) return stored(texel);
    return mapComponents("exactStoredHalf", texel);
  }

  ir::Module& module_;
  ir::Rewriter code_;
  ir::ExactLibrary library_;
  ir::Line line_;
};

}  // namespace

void lowerOperations(ir::Module& module, const DriverTraits& traits) {
  Lowering(module, traits).run();
  module.removeUnused();
}

}  // namespace farfield
