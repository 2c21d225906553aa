#include "render/gl.h"

#include <fmt/format.h>

#include "sim/error.h"

namespace mote::render {
namespace {

const char* gl_text(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text == nullptr ? "unknown" : text;
}

GlObject generate(void (*create)(GLsizei, GLuint*), GlObject::Delete destroy) {
  GLuint name = 0;
  create(1, &name);
  return {name, destroy};
}

}  // namespace

void load_gl() {
  glewExperimental = GL_TRUE;
  const GLenum result = glewInit();
  // Under EGL and Wayland, GLEW misses GLX only after it has loaded everything that we use.
  if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
    throw Unavailable(fmt::format("GLEW could not load OpenGL: {}",
                                  reinterpret_cast<const char*>(glewGetErrorString(result))));
  }
  if (GLEW_VERSION_3_3 == GL_FALSE) throw Unavailable("Mote needs OpenGL 3.3, and found " + describe_gl());
  glGetError();  // GLEW leaves one behind in core profiles
}

void check_gl(const char* action) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw Unavailable(fmt::format("OpenGL has too little memory to {}", action));
  if (error != GL_NO_ERROR)
    throw DeviceFault(fmt::format("could not {} (OpenGL error {:#06x} on {})", action, error, describe_gl()));
}

std::string describe_gl() { return fmt::format("{}, OpenGL {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)); }

GlObject make_buffer() {
  return generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); });
}
GlObject make_texture() {
  return generate(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); });
}
GlObject make_framebuffer() {
  return generate(glGenFramebuffers, [](GLuint name) { glDeleteFramebuffers(1, &name); });
}
GlObject make_vertex_array() {
  return generate(glGenVertexArrays, [](GLuint name) { glDeleteVertexArrays(1, &name); });
}
GlObject make_query() {
  return generate(glGenQueries, [](GLuint name) { glDeleteQueries(1, &name); });
}

}  // namespace mote::render
