#include "mesh/gltf/document.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <utility>

#include "core/files.hpp"
#include "mesh/gltf/embedded_data.hpp"
#include "mesh/gltf/json_text.hpp"
#include "mesh/gltf/schema.hpp"

namespace farfield::mesh::gltf {
namespace {

using nlohmann::json;

constexpr std::size_t kFreeBytes = std::size_t{256} << 20;
constexpr std::size_t kMaxGrowth = 64;
constexpr std::size_t kMaxBytes = std::size_t{8} << 30;

struct Container {
  Bytes text;
  std::optional<Bytes> binary;
};

std::uint32_t wordAt(const Bytes& bytes, std::size_t offset) {
  return loadUnaligned<std::uint32_t>(bytes.slice(offset, 4).read().data());
}

/// What the file holds decides, not its name.
Container unpack(const Bytes& file) {
  const std::string start = file.slice(0, std::min<std::size_t>(file.size(), 32)).read();
  if (start.starts_with("version https://git-lfs")) {
    fail("this is a Git LFS pointer, not a model; run git lfs pull");
  }
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    fail("this is UTF-16; save it as UTF-8");
  }
  if (!start.starts_with("glTF")) return {file};

  const Bytes whole =
      within("the file is cut short", [&] { return file.slice(0, wordAt(file, 8)); });
  if (wordAt(file, 4) != 2) fail("this is GLB version {}; only 2 is read", wordAt(file, 4));
  std::size_t offset = 12;
  const auto nextChunk = [&](std::string_view type) -> std::optional<Bytes> {
    if (offset >= whole.size()) return {};
    Bytes chunk = whole.slice(offset + 8, wordAt(whole, offset));
    if (whole.slice(offset + 4, 4).read() != type) return {};
    offset += 8 + chunk.size();
    return chunk;
  };
  const auto text = within("the JSON chunk", [&] { return nextChunk("JSON"); });
  if (!text) fail("the first chunk is not JSON");
  return {*text, within("the binary chunk", [&] { return nextChunk({"BIN\0", 4}); })};
}

/// Checks each element of one of the long lists, and hands it to `use`.
void forEachElement(const JsonText& text, const json& root, const char* list,
                    const std::function<void(json&)>& use) {
  for (std::size_t index = 0; root.contains(list) && index < root[list].size(); ++index) {
    json element = text.element(list, index);
    applySchema(root, list, index, element);
    within(list, index, [&] { use(element); });
  }
}

/// Finds the bytes of views, accessors and images.
void readData(const std::filesystem::path& folder, const Container& container,
              const EmbeddedData& embedded, const JsonText& text, json& root, Document& document) {
  std::set<std::string> files{container.text.file()};
  const auto fetch = [&](const json& owner) {
    Bytes bytes = embedded.fetch(owner["uri"].get_ref<const std::string&>(), folder);
    if (bytes.file().empty() || files.insert(bytes.file()).second)
      document.storedBytes += bytes.size();
    return bytes;
  };
  std::vector<Bytes> buffers;
  for (const json& buffer : root["buffers"]) {
    buffers.push_back(within("buffers", buffers.size(), [&] {
      if (buffer.contains("uri")) return fetch(buffer).slice(0, buffer["byteLength"]);
      if (!buffers.empty() || !container.binary) fail("has no uri");
      return container.binary->slice(0, buffer["byteLength"]);
    }));
  }

  document.views.reserve(root["bufferViews"].size());
  forEachElement(text, root, "bufferViews", [&](const json& view) {
    if (view.value("byteStride", 0) % 4 != 0) fail("byteStride must be a multiple of 4");
    document.views.push_back(
        {buffers[view["buffer"]].slice(view.value("byteOffset", 0UL), view["byteLength"]),
         view.value("byteStride", 0UL)});
  });
  document.accessors.reserve(root["accessors"].size());
  forEachElement(text, root, "accessors", [&](const json& accessor) {
    document.accessors.push_back(accessorOf(accessor, document.views));
  });
  for (const json& image : root["images"]) {
    document.images.push_back(within("images", document.images.size(), [&] {
      if (image.contains("bufferView")) return document.views[image["bufferView"]].bytes;
      if (!image.contains("uri")) fail("has neither a uri nor a bufferView");
      return fetch(image);
    }));
  }
}

tinygltf::Model describe(const std::string& text) {
  tinygltf::Model description;
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&description, &errors, &warnings, text.data(),
                                                text.size(), "")) {
    fail("{}", errors.substr(0, errors.find_last_not_of('\n') + 1));
  }
  return description;
}

/// A file with just that element.
tinygltf::Model describeAlone(std::string_view list, std::string_view element) {
  return describe(fmt::format(R"({{"asset": {{"version": "2.0"}}, "{}": [{}]}})", list, element));
}

void readDescription(const JsonText& text, json root, Document& document) {
  forEachElement(text, root, "meshes", [&](json& mesh) {
    for (json& primitive : mesh["primitives"]) {
      if (!primitive.contains(kIndices)) continue;
      primitive["attributes"][kIndices] = primitive[kIndices];
      primitive.erase(kIndices);
    }
    document.meshTexts.push_back(mesh.dump());
  });
  forEachElement(text, root, "nodes", [&](json& node) {
    document.children.push_back(node.value("children", std::vector<int>()));
    node.erase("children");
    document.nodeTexts.push_back(node.dump());
  });
  // tinygltf drops a channel with no node, which would renumber the others in messages.
  for (json& animation : root["animations"]) {
    for (json& channel : animation["channels"]) channel["target"].emplace("node", -1);
  }
  for (const std::string_view list : kLongLists) root.erase(list);
  for (const char* list : {"buffers", "images"}) root.erase(list);
  document.description = describe(std::exchange(root, {}).dump());
}

}  // namespace

tinygltf::Mesh Document::takeMesh(std::size_t index) {
  return std::move(describeAlone("meshes", std::exchange(meshTexts[index], {})).meshes.at(0));
}

tinygltf::Node Document::takeNode(std::size_t index) {
  return std::move(describeAlone("nodes", std::exchange(nodeTexts[index], {})).nodes.at(0));
}

Document readDocument(const std::filesystem::path& path) {
  const Bytes file = Bytes::ofFile(path);
  const Container container = unpack(file);
  if (container.text.size() > kMaxFileBytes) {
    fail("the JSON has {} bytes; the limit is {}", container.text.size(), kMaxFileBytes);
  }
  EmbeddedData embedded;
  const JsonText text(embedded.takeFrom(container.text), container.text.size() == file.size());
  json root = text.outline();
  applySchema(root);

  Document document{.storedBytes = file.size()};
  readData(path.parent_path(), container, embedded, text, root, document);
  readDescription(text, std::move(root), document);
  return document;
}

Budget::Budget(std::size_t storedBytes)
    : limit_(std::min(kFreeBytes + kMaxGrowth * storedBytes, kMaxBytes)) {}

void Budget::spend(std::size_t count, std::size_t bytesEach) {
  if (count > (limit_ - spent_) / bytesEach) {
    fail("{} elements would unpack to more than the {} MB that a model of this size may take",
         count, limit_ >> 20);
  }
  spent_ += count * bytesEach;
}

std::map<std::string, int> indicesIn(const tinygltf::Value& owner, const std::string& key) {
  std::map<std::string, int> indices;
  if (!owner.Has(key)) return indices;  // tinygltf drops empty objects.
  for (const auto& [name, index] : owner.Get(key).Get<tinygltf::Value::Object>()) {
    indices[name] = index.GetNumberAsInt();
  }
  return indices;
}

}  // namespace farfield::mesh::gltf
