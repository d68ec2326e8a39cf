#include "golden/studio.hpp"

namespace farfield::golden {

namespace fs = std::filesystem;

Studio::Studio(Catalog catalog, Options options, const Probe* local)
    : catalog_(std::move(catalog)), options_(std::move(options)), local_(local) {
  for (const auto& [name, file] : catalog_) slots_.try_emplace(name);
}

const Capture& Studio::capture(const std::string& probe) {
  Slot& slot = slots_.at(probe);
  std::call_once(slot.taken, [&] { slot.capture = retake(probe); });
  return slot.capture;
}

Capture Studio::retake(const std::string& probe) {
  const fs::path folder = folder_.path() / std::to_string(takes_++);
  if (local_ && local_->name == probe) return captureHere(*local_, options_, folder);
  return captureApart(probe, catalog_.at(probe), options_, folder);
}

}  // namespace farfield::golden
