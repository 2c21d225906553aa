#include "app/view/screen.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <implot.h>

#include "app/panel/theme.h"
#include "render/offscreen_context.h"
#include "render/render_target.h"
#include "render/window.h"

namespace mote::app {
namespace {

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
  }
  ~WindowScreen() override { ImGui_ImplGlfw_Shutdown(); }

  bool next_frame() override {
    if (!window_.poll()) return false;
    ImGui_ImplGlfw_NewFrame();
    return true;
  }
  void present() override { window_.present(); }
  [[nodiscard]] GLuint framebuffer() const override { return 0; }
  [[nodiscard]] render::Size pixels() const override { return window_.pixels(); }
  [[nodiscard]] float interface_scale() const override { return window_.interface_scale(); }

 private:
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
