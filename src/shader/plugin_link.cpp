#include "shader/plugin_link.hpp"

#include <algorithm>

#include "shader/ir_import.hpp"
#include "shader/tokens.hpp"

namespace farfield {
namespace {

using ir::Function;
using ir::Id;
using ir::Instruction;
using ir::Module;

bool isPointer(const Module& module, Id type) {
  return module.global(type).op == spv::OpTypePointer;
}

/// A `const` parameter is a value, and any other a pointer to one.
std::vector<Id> valueTypesOf(const Module& module, const Function& function) {
  std::vector<Id> types{function.returnType};
  for (const Instruction& parameter : function.parameters) {
    const Id type = parameter.type;
    types.push_back(isPointer(module, type) ? module.pointee(type) : type);
  }
  return types;
}

std::string_view parametersOf(std::string_view signature) {
  return signature.substr(signature.find('('));
}

/// Gives `prototype` a body that calls `first`, if there is one, and then `callee`.
void defineAsCall(Module& module, Function& prototype, const Function& callee, Id first = 0) {
  if (parametersOf(prototype.signature) != parametersOf(callee.signature) ||
      valueTypesOf(module, prototype) != valueTypesOf(module, callee)) {
    const SourceLocation declared = module.locate(prototype.line);
    failAt(module.locate(callee.line), "the types in '{}' differ from those in '{}' at {}:{}",
           callee.signature, prototype.signature, declared.file, declared.line);
  }
  ir::Builder builder{module, prototype.body, prototype.line};
  builder.value(spv::OpLabel, 0, {});
  std::vector<Instruction> copies;
  ir::Builder copier{module, copies, prototype.line};
  std::vector<ir::Word> call{callee.id};
  for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
    const Instruction& given = prototype.parameters[i];
    const Id wanted = callee.parameters[i].type;
    if (given.type == wanted) {
      call.push_back(given.result);
    } else if (isPointer(module, wanted)) {
      call.push_back(builder.value(spv::OpVariable, wanted, {spv::StorageClassFunction}));
      copier.statement(spv::OpStore, {call.back(), given.result});
    } else {
      call.push_back(copier.value(spv::OpLoad, wanted, {given.result}));
    }
  }
  prototype.body.insert(prototype.body.end(), copies.begin(), copies.end());
  if (first != 0) builder.value(spv::OpFunctionCall, module.voidType(), {first});
  const Id result = builder.value(spv::OpFunctionCall, callee.returnType, call);
  if (callee.returnType == module.voidType()) {
    builder.statement(spv::OpReturn);
  } else {
    builder.statement(spv::OpReturnValue, {result});
  }
}

[[noreturn]] void failForLackOf(const Plugin& plugin, const std::string& signature) {
  const Module module(plugin.spirv);
  const std::string name = Function{.signature = signature}.name();
  for (const Function& each : module.functions) {
    if (each.name() == name && plugin.defines(each.signature)) {
      failAt(module.locate(each.line), "'{}' should be '{}'", each.signature, signature);
    }
  }
  failAt({plugin.file, 1}, "there is no '{}'", signature);
}

/// A plugin's code, copied once however many links it has.
struct Guest {
  Guest(Module& host, const Plugin& plugin) : module(plugin.spirv), importer(host, module) {}

  Module module;
  ir::Importer importer;
};

}  // namespace

std::vector<Id> linkPlugins(Module& host, std::span<const PluginLink> links) {
  std::map<std::string, Function*> prototypes;
  std::map<std::string, const Function*> hostFunctions;
  for (Function& function : host.functions) {
    hostFunctions[function.signature] = &function;
    if (function.body.empty()) prototypes[function.name()] = &function;
  }
  const Id firstImported = host.bound();

  std::vector<Id> userEntries;
  std::map<Hash, Guest> guests;
  for (const PluginLink& link : links) {
    const Plugin& plugin = *link.plugin;
    const std::string signature = glsl::canonicalSignature(link.signature);
    if (!plugin.defines(signature)) failForLackOf(plugin, signature);
    const auto prototype = prototypes.extract(link.alias);
    if (!prototype) failAt({host.files[0]}, "there is no unlinked prototype '{}'", link.alias);

    Guest& guest = guests.try_emplace(plugin.hash, host, plugin).first->second;
    const Id initialise = guest.importer.import(guest.module.entryPoint);
    const Id callee = guest.importer.import(guest.module.findFunction(signature)->id);
    defineAsCall(host, *prototype.mapped(), host.function(callee), initialise);
    if (!plugin.embedded) userEntries.insert(userEntries.end(), {initialise, callee});
  }

  for (Function& function : host.functions) {
    if (function.id < firstImported || !function.body.empty()) continue;
    const auto found = hostFunctions.find(function.signature);
    if (found != hostFunctions.end()) defineAsCall(host, function, *found->second);
  }
  return userEntries;
}

}  // namespace farfield
