#include "app/view/screen.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <implot.h>

#include <utility>

#include "app/panel/theme.h"
#include "render/offscreen_context.h"
#include "render/render_target.h"
#include "render/window.h"

// GLEW has to come first.
#include <GLFW/glfw3.h>

namespace mote::app {
namespace {

using Paths = std::vector<std::filesystem::path>;

constexpr double kSecondsOfRest = 0.25;  // files and jobs are still watched

class Interface {
 public:
  Interface() {
    ImGui::CreateContext();
    ImPlot::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    load_fonts();
    ImGui_ImplOpenGL3_Init("#version 330 core");
  }
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  ~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
  }
};

class WindowScreen final : public Screen {
 public:
  WindowScreen(render::Size size, const std::string& title) : window_(size, title) {
    ImGui_ImplGlfw_InitForOpenGL(window_.handle(), true);
    glfwSetWindowUserPointer(window_.handle(), &dropped_);
    glfwSetDropCallback(window_.handle(), [](GLFWwindow* window, int count, const char** paths) {
      auto& dropped = *static_cast<Paths*>(glfwGetWindowUserPointer(window));
      dropped.insert(dropped.end(), paths, paths + count);
    });
  }
  ~WindowScreen() override { ImGui_ImplGlfw_Shutdown(); }

  bool next_frame() override {
    if (!window_.poll()) return false;
    ImGui_ImplGlfw_NewFrame();
    return true;
  }
  void present() override { window_.present(); }
  void rest() override { glfwWaitEventsTimeout(kSecondsOfRest); }
  void stay_open() override {
    glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
    if (glfwGetWindowAttrib(window_.handle(), GLFW_ICONIFIED) == GLFW_TRUE)
      glfwRestoreWindow(window_.handle());
  }
  void set_title(const std::string& title) override {
    if (title != glfwGetWindowTitle(window_.handle())) glfwSetWindowTitle(window_.handle(), title.c_str());
  }
  Paths take_dropped_files() override { return std::exchange(dropped_, {}); }
  [[nodiscard]] GLuint framebuffer() const override { return 0; }
  [[nodiscard]] render::Size pixels() const override { return window_.pixels(); }
  [[nodiscard]] float interface_scale() const override { return window_.interface_scale(); }

 private:
  Paths dropped_;
  render::Window window_;
  Interface interface_;
};

class OffscreenScreen final : public Screen {
 public:
  explicit OffscreenScreen(render::Size size) : target_(size, GL_RGBA8) {}

  bool next_frame() override {
    ImGui::GetIO().DisplaySize = {static_cast<float>(pixels().width), static_cast<float>(pixels().height)};
    return true;
  }
  // As a swap would, this keeps the CPU from running more than a frame ahead.
  void present() override {
    if (previous_) glClientWaitSync(previous_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    previous_ = {glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), glDeleteSync};
    glFlush();
  }
  [[nodiscard]] GLuint framebuffer() const override { return target_.framebuffer(); }
  [[nodiscard]] render::Size pixels() const override { return target_.size(); }
  [[nodiscard]] float interface_scale() const override { return 1; }

 private:
  render::OffscreenContext context_;
  render::RenderTarget target_;
  std::unique_ptr<std::remove_pointer_t<GLsync>, PFNGLDELETESYNCPROC> previous_{nullptr, nullptr};
  Interface interface_;
};

}  // namespace

std::unique_ptr<Screen> open_window(render::Size size, const std::string& title) {
  return std::make_unique<WindowScreen>(size, title);
}

std::unique_ptr<Screen> open_offscreen(render::Size size) { return std::make_unique<OffscreenScreen>(size); }

}  // namespace mote::app
