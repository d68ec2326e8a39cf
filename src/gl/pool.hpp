#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "gl/frame.hpp"

namespace farfield::gl {

/// The textures and buffers that frames take turns with.
class Pool {
 public:
  explicit Pool(Device& device) : device_(&device) {}

  /// Takes back everything lent to the last frame, and releases what has long been idle.
  void startFrame();
  /// Memory for this frame alone, with undefined contents.
  Memory borrow(const graph::Shape& shape, const std::string& label);
  /// One half of a history, which starts as zeros if the last frame had none of that shape.
  Memory history(const graph::Resource& half);
  /// After a frame that succeeded: turns its histories over, and releases any others.
  void finishFrame(const graph::Graph& graph);

  void forgetHistory();

 private:
  struct Entry {
    graph::Shape shape;
    std::variant<Texture2D, Buffer> object;
    int idleFrames = 0;

    Memory memory();
  };

  struct History {
    std::list<Entry> halves;  ///< The previous, then the next.
    bool forgotten = false;
  };

  Entry allocate(const graph::Shape& shape, const std::string& label);

  Device* device_;
  std::list<Entry> transients_;
  std::map<std::string, History> histories_;
};

/// Sets every byte.
void fill(Memory memory, std::byte value);

}  // namespace farfield::gl
