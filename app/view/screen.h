// Where the viewer draws and takes its input from: a window, or a picture in memory.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "render/gl.h"

namespace mote::app {

// It owns the GL context and Dear ImGui's, so it must outlive everything that draws.
class Screen {
 public:
  virtual ~Screen() = default;

  // Hands the input and the size to Dear ImGui. False once the user has closed the screen.
  virtual bool next_frame() = 0;
  virtual void present() = 0;

  // These mean nothing without a window.
  virtual void rest() {}       // for a moment, or until there is input
  virtual void stay_open() {}  // although the user has closed it
  virtual void set_title(const std::string& /*title*/) {}
  virtual std::vector<std::filesystem::path> take_dropped_files() { return {}; }

  [[nodiscard]] virtual GLuint framebuffer() const = 0;
  [[nodiscard]] virtual render::Size pixels() const = 0;
  [[nodiscard]] virtual float interface_scale() const = 0;
};

// Both throw Unavailable.
std::unique_ptr<Screen> open_window(render::Size size, const std::string& title);
std::unique_ptr<Screen> open_offscreen(render::Size size);

}  // namespace mote::app
