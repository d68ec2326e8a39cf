#pragma once

#include <filesystem>
#include <functional>

namespace farfield {

/// While it lives, it is told of each file that this thread is about to read.
class ReadObserver {
 public:
  using Notice = std::function<void(const std::filesystem::path&)>;

  explicit ReadObserver(Notice notice);
  ~ReadObserver();
  ReadObserver(const ReadObserver&) = delete;
  ReadObserver& operator=(const ReadObserver&) = delete;

 private:
  Notice previous_;
};

}  // namespace farfield
