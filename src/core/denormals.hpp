#pragma once

namespace farfield {

/// While it lives, this thread treats denormal floats as zero, as GPUs do. Threads started
/// meanwhile, such as a software driver's workers, keep that mode.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  unsigned previousMode_;
};

}  // namespace farfield
