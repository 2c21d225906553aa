#include "render/offscreen_context.h"

#include "render/gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "sim/error.h"

namespace mote::render {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> list_devices(OffscreenContext::Devices wanted) {
  const auto query_devices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto query_text = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::vector<EGLDeviceEXT> devices(64);
  EGLint count = 0;
  if (query_devices == nullptr || query_text == nullptr ||
      query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count) == EGL_FALSE) {
    return {};
  }
  devices.resize(count);
  const auto software = std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
    const char* extensions = query_text(device, EGL_EXTENSIONS);
    return extensions == nullptr ||
           std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
  });
  if (wanted == OffscreenContext::Devices::software_only) return {software.begin(), software.end()};
  return devices;
}

std::string failed(const char* call) { return fmt::format("{} gave EGL error {:#x}", call, eglGetError()); }

}  // namespace

OffscreenContext::OffscreenContext(Devices devices) {
  std::string reasons;
  for (EGLDeviceEXT device : list_devices(devices)) {
    const std::string reason = open(device);
    if (reason.empty()) return;
    close();
    reasons += (reasons.empty() ? "" : "; ") + reason;
  }
  throw Unavailable(
      fmt::format("no offscreen OpenGL: {}. Install the graphics driver's EGL library, or Mesa's",
                  reasons.empty() ? "EGL lists no device" : reasons));
}

OffscreenContext::~OffscreenContext() { close(); }

std::string OffscreenContext::open(void* device) {
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) return failed("eglInitialize");
  if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return failed("eglBindAPI");
  constexpr std::array kCore33{EGL_CONTEXT_MAJOR_VERSION,
                               3,
                               EGL_CONTEXT_MINOR_VERSION,
                               3,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                               EGL_NONE};
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
  if (context_ == EGL_NO_CONTEXT) return failed("eglCreateContext");
  if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE)
    return failed("eglMakeCurrent");
  try {
    load_gl();
  } catch (const Unavailable& error) {
    return error.what();
  }
  return {};
}

void OffscreenContext::close() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
  eglTerminate(display_);
  display_ = context_ = nullptr;
}

}  // namespace mote::render
