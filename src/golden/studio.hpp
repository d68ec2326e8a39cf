#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "core/temporary_folder.hpp"
#include "golden/capture.hpp"
#include "golden/catalog.hpp"

namespace farfield::golden {

/// Renders probes when they are asked for, from any thread. A relation asks for its other probe,
/// so it holds or fails alike under any filter, shard and order.
class Studio {
 public:
  /// `local`, if there is one, is in the catalog and renders in this process.
  Studio(Catalog catalog, Options options, const Probe* local = nullptr);

  const Catalog& catalog() const { return catalog_; }

  /// Renders once, however often it is asked.
  const Capture& capture(const std::string& probe);
  /// Renders anew.
  Capture retake(const std::string& probe);

 private:
  struct Slot {
    std::once_flag taken;
    Capture capture;
  };

  Catalog catalog_;
  Options options_;
  const Probe* local_;
  TemporaryFolder folder_;
  std::atomic<int> takes_ = 0;
  std::map<std::string, Slot> slots_;
};

/// The relations and expectations of one shot that do not hold, in sentences. Throws if one names
/// nothing, or a probe that cannot render.
std::vector<std::string> brokenRelations(const Capture& capture, const CapturedShot& shot,
                                         Studio& studio);

}  // namespace farfield::golden
