#include "render/program.h"

#include <fmt/format.h>

#include <array>

#include "render/embedded_file.h"
#include "sim/error.h"

namespace mote {
std::span<const EmbeddedFile> shader_files();
}

namespace mote::render {
namespace {

void require_built(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log,
                   std::string_view name) {
  GLint built = GL_FALSE;
  get(object, status, &built);
  if (built == GL_TRUE) return;
  std::array<char, 4096> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw DeviceFault(fmt::format("the {} shader does not build on {}:\n{}", name, describe_gl(), log.data()));
}

}  // namespace

std::string_view shader_text(std::string_view name) { return embedded(shader_files(), name); }

Program::Program(std::string_view name, std::string_view vertex, std::string_view fragment,
                 std::string_view preamble, std::string_view geometry)
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }) {
  for (const auto& [stage, body] :
       {std::pair{GL_VERTEX_SHADER, vertex}, std::pair{GL_GEOMETRY_SHADER, geometry},
        std::pair{GL_FRAGMENT_SHADER, fragment}}) {
    if (body.empty()) continue;
    const GlObject shader(glCreateShader(stage), [](GLuint owned) { glDeleteShader(owned); });
    const std::string source = fmt::format("#version 330 core\n{}\n#line 1\n{}", preamble, body);
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    require_built(shader.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, name);
    glAttachShader(program_.get(), shader.get());
  }
  glLinkProgram(program_.get());
  require_built(program_.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, name);
}

}  // namespace mote::render
