#include "core/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "core/draft.hpp"
#include "core/environment.hpp"
#include "core/error.hpp"
#include "core/read_observer.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

thread_local ReadObserver::Notice noticeRead;

std::error_code lastError() { return {errno, std::generic_category()}; }

}  // namespace

ReadObserver::ReadObserver(Notice notice)
    : previous_(std::exchange(noticeRead, std::move(notice))) {}

ReadObserver::~ReadObserver() { noticeRead = std::move(previous_); }

std::string readFile(const fs::path& path, std::size_t maxBytes) {
  if (noticeRead) noticeRead(path);
  const SourceLocation where{path.string()};
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) failAt(where, "cannot read: {}", error.message());
  if (!fs::is_regular_file(status)) failAt(where, "cannot read: not a regular file");
  const std::size_t size = fs::file_size(path, error);
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) failAt(where, "cannot read: {}", lastError().message());
  if (size > maxBytes) failAt(where, "the file has {} bytes; the limit is {}", size, maxBytes);

  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get())) failAt(where, "cannot read: {}", lastError().message());
  return bytes;
}

std::string readText(const fs::path& path) {
  std::string text = readFile(path, kMaxTextBytes);
  if (text.find('\0') != std::string::npos) {
    failAt({path.string()}, "this is UTF-16 or binary; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  std::erase(text, '\r');
  return text;
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
  Draft(path, bytes).commit();
}

fs::path cacheDirectory() {
  if (fs::path own = environmentVariable("FARFIELD_CACHE_DIR"); !own.empty()) return own;
  if (const fs::path xdg = environmentVariable("XDG_CACHE_HOME"); !xdg.empty())
    return xdg / "farfield";
  if (const fs::path home = environmentVariable("HOME"); !home.empty())
    return home / ".cache/farfield";
  return {};
}

}  // namespace farfield
