// An OpenGL context with no window and no display server, through EGL.
#pragma once

#include <cstdint>
#include <string>

namespace mote::render {

class OffscreenContext {
 public:
  enum class Devices : std::uint8_t { hardware_first, software_only };

  // Makes it current on this thread. Throws Unavailable, with each device's reason.
  explicit OffscreenContext(Devices devices = Devices::hardware_first);
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();

 private:
  // Returns why it failed, or nothing.
  std::string open(void* device);
  void close();

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace mote::render
