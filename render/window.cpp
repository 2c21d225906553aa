#include "render/window.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdlib>

#include "sim/error.h"

namespace mote::render {
namespace {

[[noreturn]] void throw_glfw_error() {
  const char* reason = nullptr;
  const int code = glfwGetError(&reason);
  const std::string text = reason == nullptr ? "GLFW gave no reason" : reason;
  throw Unavailable(code == GLFW_PLATFORM_UNAVAILABLE ? "there is no display (" + text + ")" : text);
}

}  // namespace

Window::Library::Library() {
  // Wayland cannot work without this folder, and trying it prints a misleading error.
  if (std::getenv("XDG_RUNTIME_DIR") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  if (glfwInit() == GLFW_FALSE) throw_glfw_error();
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(Size size, const std::string& title, Visibility visibility)
    : window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::shown ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  // A desktop finds the icon by these.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Mote");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "mote");
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "mote");
  window_.reset(glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr));
  if (!window_) throw_glfw_error();
  glfwMakeContextCurrent(handle());
  glfwSwapInterval(1);
  load_gl();
}

bool Window::poll() {
  glfwPollEvents();
  while (glfwWindowShouldClose(handle()) == GLFW_FALSE) {
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE && !pixels().empty()) return true;
    glfwWaitEvents();
  }
  return false;
}

void Window::present() { glfwSwapBuffers(handle()); }

Size Window::pixels() const {
  Size size;
  glfwGetFramebufferSize(handle(), &size.width, &size.height);
  return size;
}

float Window::interface_scale() const {
  float content_scale = 1;
  int units = 0;
  glfwGetWindowContentScale(handle(), &content_scale, nullptr);
  glfwGetWindowSize(handle(), &units, nullptr);
  const Size size = pixels();
  if (size.empty() || units == 0) return 1;
  // Rounded, or fractional scaling would rebuild the fonts at each step of a resize.
  return std::round(20 * content_scale * static_cast<float>(units) / static_cast<float>(size.width)) / 20;
}

}  // namespace mote::render
