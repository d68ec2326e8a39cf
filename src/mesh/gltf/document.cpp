#include "mesh/gltf/document.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "core/files.hpp"
#include "mesh/gltf/embedded_data.hpp"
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

json parse(const Bytes& bytes, bool hasLines, EmbeddedData& embedded) {
  if (bytes.size() > kMaxFileBytes) {
    fail("the JSON has {} bytes; the limit is {}", bytes.size(), kMaxFileBytes);
  }
  const std::string text = embedded.takeFrom(bytes);
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    const int line = hasLines ? 1 + static_cast<int>(std::ranges::count(before, '\n')) : 0;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(": ") + 2);
    failAt({.line = line}, "bad JSON: {}", cause.substr(0, cause.find("; last read")));
  } catch (const json::out_of_range&) {
    fail("bad JSON: a number is too large");
  }
}

/// Removes a list from `root`, which keeps it from tinygltf.
json take(json& root, const char* list) {
  json taken = std::move(root[list]);
  root.erase(list);
  return taken;
}

void workAroundTinygltf(json& root) {
  for (json& mesh : root["meshes"]) {
    for (json& primitive : mesh["primitives"]) {
      if (!primitive.contains(kIndices)) continue;
      primitive["attributes"][kIndices] = primitive[kIndices];
      primitive.erase(kIndices);
    }
  }
  // It drops a channel with no node, which would renumber the others in messages.
  for (json& animation : root["animations"]) {
    for (json& channel : animation["channels"]) channel["target"].emplace("node", -1);
  }
}

tinygltf::Model describe(json root) {
  workAroundTinygltf(root);
  const std::string text = root.dump();
  root = nullptr;
  tinygltf::Model description;
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&description, &errors, &warnings, text.data(),
                                                text.size(), "")) {
    fail("{}", errors.substr(0, errors.find_last_not_of('\n') + 1));
  }
  return description;
}

}  // namespace

Document readDocument(const std::filesystem::path& path) {
  const Bytes file = Bytes::ofFile(path);
  const Container container = unpack(file);
  EmbeddedData embedded;
  json root = parse(container.text, container.text == file, embedded);
  applySchema(root);

  std::set<Bytes> sources{file};
  const auto fetch = [&](const json& owner) {
    const auto& uri = owner["uri"].get_ref<const std::string&>();
    return *sources.insert(embedded.fetch(uri, path.parent_path())).first;
  };
  std::vector<Bytes> buffers;
  for (const json& buffer : take(root, "buffers")) {
    buffers.push_back(within("buffers", buffers.size(), [&] {
      if (buffer.contains("uri")) return fetch(buffer).slice(0, buffer["byteLength"]);
      if (!buffers.empty() || !container.binary) fail("has no uri");
      return container.binary->slice(0, buffer["byteLength"]);
    }));
  }

  Document document;
  for (const json& view : take(root, "bufferViews")) {
    document.views.push_back(within("bufferViews", document.views.size(), [&] {
      if (view.value("byteStride", 0) % 4 != 0) fail("byteStride must be a multiple of 4");
      return BufferView{
          buffers[view["buffer"]].slice(view.value("byteOffset", 0UL), view["byteLength"]),
          view.value("byteStride", 0UL)};
    }));
  }
  for (const json& accessor : take(root, "accessors")) {
    document.accessors.push_back(within("accessors", document.accessors.size(),
                                        [&] { return accessorOf(accessor, document.views); }));
  }
  for (const json& image : take(root, "images")) {
    document.images.push_back(within("images", document.images.size(), [&] {
      if (image.contains("bufferView")) return document.views[image["bufferView"]].bytes;
      if (!image.contains("uri")) fail("has neither a uri nor a bufferView");
      return fetch(image);
    }));
  }
  for (const Bytes& source : sources) document.storedBytes += source.size();
  document.description = describe(std::move(root));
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
