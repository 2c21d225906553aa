// The shader programs that draw a scene. Each is built when it is first used, with only the features asked
// for, so a scene pays for no others.
#pragma once

#include <map>
#include <string>

#include "render/camera.h"
#include "render/program.h"

namespace mote::render {

// Names of files in shaders/.
struct Stages {
  std::string_view vertex;
  std::string_view fragment;
  std::string_view geometry = {};
};

// Each sampler of these names reads the texture unit of that number, in every program.
enum class Unit : std::uint8_t {
  colors,
  nearness,
  depths,
  hollows,
  page,
  styles,
  samples,
  textures,
  puffs,
  light
};

// Leaves unit 0 active.
void bind_texture(Unit unit, GLenum target, GLuint texture);

// Lets shaders read a buffer as a texture, while it lives. Longer would keep a deleted buffer's memory.
class BufferTexture {
 public:
  BufferTexture(Unit unit, GLenum format, GLuint buffer);

 private:
  GlObject texture_ = make_texture();
};

// What is seen, and how large its picture is.
struct Shot {
  Camera camera;
  Size size;
};

class Programs {
 public:
  // Makes the program current, and sets the viewport and the uniforms of camera.glsl. `defines` are lines of
  // GLSL. The viewport overhangs the picture by `margin` pixels.
  const Program& use(const Stages& stages, const std::string& defines, const Shot& shot, int margin = 0);

  // Runs the current program, whose vertex stage is fullscreen.vert, on every pixel.
  void fill() const;

 private:
  std::map<std::string, Program> built_;
  GlObject no_vertices_ = make_vertex_array();
};

}  // namespace mote::render
