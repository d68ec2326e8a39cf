#include "shader/lower_library.hpp"

#include <algorithm>

namespace farfield::ir {

ExactLibrary::ExactLibrary(Rewriter& code, const Module& library)
    : code_(code), library_(library), importer_(code.module, library) {
  for (const Function& function : library_.functions) {
    byName_.emplace(function.name(), &function);
    byId_.emplace(function.id, &function);
  }
}

Id ExactLibrary::call(std::string_view name, const std::vector<Id>& arguments) {
  const auto fits = [&](const Instruction& parameter, Id argument) {
    return importer_.import(library_.pointee(parameter.type)) == code_.typeOf(argument);
  };
  for (auto [each, end] = byName_.equal_range(name); each != end; ++each) {
    const Function& function = *each->second;
    if (std::ranges::equal(function.parameters, arguments, fits))
      return expand(function, arguments);
  }
  fail("the exact library has no {} for these types", name);
}

Id ExactLibrary::callForEach(std::string_view name, Id type, const std::vector<Id>& arguments) {
  return code_.assemble(type, [&](int index) {
    std::vector<Id> components = arguments;
    for (Id& each : components) each = code_.part(each, index);
    return call(name, components);
  });
}

// The code is straight, so a variable is just the name of the value last stored in it.
Id ExactLibrary::expand(const Function& function, const std::vector<Id>& arguments) {
  std::unordered_map<Id, Id> values;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    values[function.parameters[i].result] = arguments[i];
  }
  const auto valueOf = [&](Id id) {
    const auto local = values.find(id);
    return local == values.end() ? importer_.import(id) : local->second;
  };

  for (Instruction instruction : std::span(function.body).subspan(1)) {
    std::vector<Word>& operands = instruction.operands;
    Id& result = values[instruction.result];
    switch (instruction.op) {
      case spv::OpVariable:
        break;
      case spv::OpStore:
        values[operands[0]] = valueOf(operands[1]);
        break;
      case spv::OpLoad:
        result = valueOf(operands[0]);
        break;
      case spv::OpAccessChain:
        result = valueOf(operands[0]);
        for (const Id index : std::span(operands).subspan(1)) {
          result = code_.part(result, static_cast<int>(library_.global(index).operands[0]));
        }
        break;
      case spv::OpFunctionCall: {
        std::vector<Id> passed(operands.size() - 1);
        std::ranges::transform(std::span(operands).subspan(1), passed.begin(), valueOf);
        result = expand(*byId_.at(operands[0]), passed);
        break;
      }
      case spv::OpReturnValue:
        return valueOf(operands[0]);
      default:
        if (instruction.type == 0)
          failAt(library_.locate(instruction.line), "the library branches");
        forEachId(instruction, [&](Id& id) { id = valueOf(id); });
        result = code_.emit(instruction.op, instruction.type, std::move(operands));
    }
  }
  failAt(library_.locate(function.line), "the function returns nothing");
}

}  // namespace farfield::ir
