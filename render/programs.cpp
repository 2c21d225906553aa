#include "render/programs.h"

#include <fmt/format.h>

#include <array>
#include <glm/gtc/type_ptr.hpp>

namespace mote::render {
namespace {

// In the order of Unit.
constexpr std::array kSamplers{"colors", "nearness", "depths",   "hollows", "page",
                               "styles", "samples",  "textures", "puffs",   "light"};

// GLSL has no #include of its own.
std::string with_includes(std::string_view name) {
  constexpr std::string_view kInclude = "#include \"";
  std::string text(name.empty() ? name : shader_text(name));
  for (std::size_t start = 0; (start = text.find(kInclude, start)) != std::string::npos;) {
    const std::size_t first = start + kInclude.size();
    const std::size_t quote = text.find('"', first);
    text.replace(start, quote + 1 - start, shader_text(text.substr(first, quote - first)));
  }
  return text;
}

Program build(const Stages& stages, const std::string& defines) {
  Program program(stages.fragment, with_includes(stages.vertex), with_includes(stages.fragment), defines,
                  with_includes(stages.geometry));
  program.use();
  for (GLint unit = 0; const char* sampler : kSamplers) glUniform1i(program[sampler], unit++);
  return program;
}

}  // namespace

void bind_texture(Unit unit, GLenum target, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(target, texture);
  glActiveTexture(GL_TEXTURE0);
}

BufferTexture::BufferTexture(Unit unit, GLenum format, GLuint buffer) {
  glBindTexture(GL_TEXTURE_BUFFER, texture_.get());
  glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
  bind_texture(unit, GL_TEXTURE_BUFFER, texture_.get());
}

const Program& Programs::use(const Stages& stages, const std::string& defines, const Shot& shot, int margin) {
  const std::string key = fmt::format("{}\n{}", stages.fragment, defines);
  auto found = built_.find(key);
  if (found == built_.end()) found = built_.emplace(key, build(stages, defines)).first;
  const Program& program = found->second;
  program.use();

  const Camera& camera = shot.camera;
  const Size viewport{shot.size.width + 2 * margin, shot.size.height + 2 * margin};
  glViewport(-margin, -margin, viewport.width, viewport.height);
  glUniformMatrix4fv(program["view"], 1, GL_FALSE, glm::value_ptr(camera.view()));
  glUniform1f(program["focal_pixels"], camera.focal_length(static_cast<float>(shot.size.height)));
  glUniform1f(program["near"], camera.near());
  glUniform1f(program["focus"], camera.distance);
  glUniform1f(program["aperture"], camera.aperture);
  glUniform1f(program["shutter"], camera.shutter);
  glUniform2f(program["half_viewport"], static_cast<float>(viewport.width) / 2,
              static_cast<float>(viewport.height) / 2);
  return program;
}

void Programs::fill() const {
  glBindVertexArray(no_vertices_.get());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace mote::render
