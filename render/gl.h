// Loading OpenGL, checking its errors, and owning its objects.
#pragma once

#include <GL/glew.h>

#include <string>
#include <utility>

namespace mote::render {

// Call once a context is current. Throws Unavailable if it cannot do OpenGL 3.3.
void load_gl();

// Throws Unavailable if GL ran out of memory, and DeviceFault for any other error.
void check_gl(const char* action);

// "llvmpipe (LLVM 15.0.6, 256 bits), OpenGL 4.5 ..."
std::string describe_gl();

// In pixels.
struct Size {
  int width = 0;
  int height = 0;
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(const Size&) const = default;
};

// A move-only owner of a GL name. It must die before its context.
class GlObject {
 public:
  using Delete = void (*)(GLuint);

  GlObject() = default;
  GlObject(GLuint name, Delete destroy) : name_(name), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) destroy_(name_);
  }

  [[nodiscard]] GLuint get() const { return name_; }

 private:
  GLuint name_ = 0;
  Delete destroy_ = nullptr;
};

// GL takes an offset into a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

GlObject make_buffer();
GlObject make_texture();
GlObject make_framebuffer();
GlObject make_vertex_array();
GlObject make_query();

}  // namespace mote::render
