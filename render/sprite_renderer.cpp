#include "render/sprite_renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

namespace mote::render {
namespace {

constexpr float kSmallestPixels = 3;

Program make_program(const char* variant) {
  const std::string preamble = fmt::format(
      "#define {}\n#define LOOK_SAMPLES {}\n#define SMALLEST_PIXELS {:.1f}\n#define STREAM_SIZE {}U\n"
      "#define STREAM_BRIGHTNESS {}U\n#define MOTE_HD\n{}",
      variant, sim::Look::kSamples, kSmallestPixels, static_cast<int>(sim::Stream::size),
      static_cast<int>(sim::Stream::brightness), shader_text("hash.inl"));
  return {"sprite", shader_text("sprite.vert"), shader_text("sprite.frag"), preamble};
}

float largest_point() {
  std::array<float, 2> range{};
  glGetFloatv(GL_POINT_SIZE_RANGE, range.data());
  return std::min(range[1], 1024.0F);
}

void set_words(GLint uniform, std::uint64_t value) {
  glUniform2ui(uniform, static_cast<GLuint>(value), static_cast<GLuint>(value >> 32U));
}

void set_particles(const Program& program, const SpriteBatch& batch) {
  const std::int64_t last_of_this_lap = std::int64_t{batch.ring.head} - batch.segment.first_slot;
  const std::uint64_t this_lap = batch.ring.newest - static_cast<std::uint64_t>(last_of_this_lap);
  set_words(program["key"], batch.key);
  set_words(program["this_lap"], this_lap);
  set_words(program["last_lap"], this_lap - batch.ring.capacity);
  glUniform1i(program["last_of_this_lap"],
              static_cast<GLint>(std::clamp<std::int64_t>(last_of_this_lap, -1, batch.segment.slots)));
  glUniform2f(program["size"], batch.look.size.low, batch.look.size.high);
  glUniform2f(program["brightness"], batch.look.brightness.low, batch.look.brightness.high);
  glUniform4fv(program["over_life"], sim::Look::kSamples, &batch.look.over_life[0].x);
}

void bind_attribute(GLuint location, std::uint32_t first, bool instanced) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
  const auto* offset = reinterpret_cast<const void*>(first * sizeof(float4));
  glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, offset);
  glVertexAttribDivisor(location, instanced ? 1 : 0);
}

}  // namespace

SpriteRenderer::SpriteRenderer()
    : points_(make_program("POINTS")), quads_(make_program("QUADS")), largest_point_(largest_point()) {}

void SpriteRenderer::draw(const SpriteBatch& batch, const Camera& camera, Size size) const {
  // Points are much cheaper than quads, but drivers cap their size, and drop one whole once its centre
  // leaves the viewport. So the viewport overhangs the picture, and sprites that could be large are quads.
  const float focal = camera.focal_length(static_cast<float>(size.height));
  const float largest =
      std::max((batch.look.largest_size + camera.aperture) * focal / camera.near(), kSmallestPixels);
  const bool as_quads = largest > largest_point_;
  const int margin = as_quads ? 0 : static_cast<int>(std::ceil(largest / 2));
  const Size viewport{size.width + 2 * margin, size.height + 2 * margin};
  glViewport(-margin, -margin, viewport.width, viewport.height);

  const Program& program = as_quads ? quads_ : points_;
  program.use();
  glUniformMatrix4fv(program["view"], 1, GL_FALSE, glm::value_ptr(camera.view()));
  glUniform1f(program["focal_pixels"], focal);
  glUniform1f(program["near"], camera.near());
  glUniform1f(program["focus"], camera.distance);
  glUniform1f(program["aperture"], camera.aperture);
  glUniform2f(program["half_viewport"], static_cast<float>(viewport.width) / 2,
              static_cast<float>(viewport.height) / 2);
  set_particles(program, batch);

  glBindVertexArray(vertex_array_.get());
  glBindBuffer(GL_ARRAY_BUFFER, batch.buffer);
  bind_attribute(0, batch.segment.positions, as_quads);
  bind_attribute(1, batch.segment.velocities, as_quads);
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  const auto count = static_cast<GLsizei>(batch.segment.slots);
  if (as_quads) {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  } else {
    glDrawArrays(GL_POINTS, 0, count);
  }
  glDisable(GL_BLEND);
  // The vertex array would keep a deleted buffer's memory alive.
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  for (const GLuint location : {0U, 1U}) glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
}

}  // namespace mote::render
