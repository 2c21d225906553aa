// A GLFW window with a current OpenGL context.
#pragma once

#include <memory>
#include <string>

#include "render/gl.h"

struct GLFWwindow;

namespace mote::render {

class Window {
 public:
  enum class Visibility : bool { shown, hidden };

  // `size` is before the monitor's scaling. Throws Unavailable, with GLFW's reason.
  Window(Size size, const std::string& title, Visibility visibility = Visibility::shown);

  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

  // Takes in events, and sleeps for as long as the window is minimised. False once it is to close.
  bool poll();
  void present();

  [[nodiscard]] Size pixels() const;
  // How much larger the interface must be drawn, in window units. Where those units are already scaled,
  // as on Wayland, that is 1. It can change on any frame.
  [[nodiscard]] float interface_scale() const;

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

}  // namespace mote::render
