#pragma once

namespace farfield::gl {

class Device;

/// Runs a long loop to see whether the driver ends it early. Refuses a driver that does so in a way
/// the loop guards would miss. Kept for each driver.
bool measureLoopLimit(Device& device);

}  // namespace farfield::gl
