#include "render/particle_renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/drawing/depth_sort.h"

namespace mote::render {
namespace {

// A feature is a bit, and a name that the shaders test with #ifdef.
constexpr std::array kFeatureNames{"QUADS",   "PULLED", "ALPHA",    "TINTS", "BY_SPEED",
                                   "STRETCH", "PUFFS",  "TEXTURES", "SOLIDS"};
constexpr unsigned kQuads = 1U << 0U;
constexpr unsigned kPulled = 1U << 1U;
constexpr unsigned kAlpha = 1U << 2U;
constexpr unsigned kTints = 1U << 3U;
constexpr unsigned kBySpeed = 1U << 4U;
constexpr unsigned kStretch = 1U << 5U;
constexpr unsigned kPuffs = 1U << 6U;
constexpr unsigned kTextures = 1U << 7U;
constexpr unsigned kSolids = 1U << 8U;

constexpr Stages kPointStages{"sprite.vert", "sprite.frag"};
constexpr Stages kQuadStages{"sprite.vert", "sprite.frag", "sprite.geom"};

unsigned features_of(const Style& style) {
  const auto when = [](bool used, unsigned feature) { return used ? feature : 0; };
  return when(style.covers != 0, kAlpha) | when(style.tints != 0, kTints) |
         when(style.rows_per_speed != 0, kBySpeed) | when(style.stretch > 0, kStretch) |
         when(style.picture == Style::kPuff, kPuffs) | when(style.picture >= 0, kTextures);
}

// Adds the emitter's texture to the list, if it is new.
float picture_of(const sim::EmitterLook& emitter, SpritePictures::Textures& textures) {
  if (!emitter.texture.content) return emitter.sprite == sim::Sprite::puff ? Style::kPuff : Style::kDisc;
  if (std::ranges::count(textures, emitter.texture.content) == 0) textures.push_back(emitter.texture.content);
  return static_cast<float>(std::ranges::find(textures, emitter.texture.content) - textures.begin());
}

float largest_point() {
  std::array<float, 2> range{};
  glGetFloatv(GL_POINT_SIZE_RANGE, range.data());
  return std::min(range[1], 1024.0F);
}

// A new one for each draw, since a vertex array keeps a deleted buffer's memory alive.
[[nodiscard]] GlObject bind_vertices(GLenum target, GLuint buffer) {
  GlObject vertex_array = make_vertex_array();
  glBindVertexArray(vertex_array.get());
  glBindBuffer(target, buffer);
  return vertex_array;
}

}  // namespace

ParticleRenderer::ParticleRenderer(Programs& programs)
    : programs_(programs), largest_point_(largest_point()) {}

void ParticleRenderer::load(const sim::World& world, const sim::Simulation& simulation) {
  batches_.clear();
  styles_.clear();
  sorted_.clear();
  SpritePictures::Textures textures;
  unsigned used = 0;
  for (const sim::Segment& segment : simulation.segments()) {
    const sim::Emitter& emitter = world.emitters[segment.emitter];
    const Style& style = styles_.emplace_back(emitter, segment, picture_of(emitter, textures));
    batches_.push_back({segment, emitter.draw, features_of(style),
                        std::min(emitter.trail, emitter.lifetime.high), emitter.trail_width});
    used |= batches_.back().features;
    if (emitter.draw == sim::Draw::sprites) sorted_.push_back(segment);
  }
  if ((used & kAlpha) == 0) sorted_.clear();
  if ((used & kPuffs) != 0) pictures_.paint_puffs(programs_);
  pictures_.load(textures);
}

void ParticleRenderer::follow(const sim::Simulation& simulation) {
  if (styles_.empty()) return;
  for (std::size_t index = 0; index < styles_.size(); ++index) {
    const sim::Step& step = simulation.launched()[index];
    styles_[index].key = step.spawn.key;
    styles_[index].follow(step.ring, batches_[index].segment.first_slot);
  }
  glBindBuffer(GL_UNIFORM_BUFFER, style_buffer_.get());
  glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(styles_.size() * sizeof(Style)), styles_.data(),
               GL_STREAM_DRAW);
}

bool ParticleRenderer::has_spheres() const {
  return std::ranges::count(batches_, sim::Draw::spheres, &Batch::draw) > 0;
}

float ParticleRenderer::usual_sphere() const {
  std::uint32_t most = 0;
  float size = 0;
  for (std::size_t index = 0; index < batches_.size(); ++index) {
    if (batches_[index].draw != sim::Draw::spheres || styles_[index].slots <= most) continue;
    most = styles_[index].slots;
    size = styles_[index].largest_size;
  }
  return size;
}

const Program& ParticleRenderer::use(const Stages& stages, unsigned features, const Shot& shot,
                                     int margin) const {
  std::string defines = style_defines_;
  for (unsigned bit = 1; const char* name : kFeatureNames) {
    if ((features & bit) != 0) defines += fmt::format("#define {}\n", name);
    bit <<= 1U;
  }
  return programs_.use(stages, defines, shot, margin);
}

void ParticleRenderer::draw_batch(std::size_t index, const ParticleSources& sources) const {
  const sim::Segment& segment = batches_[index].segment;
  const GlObject vertices = bind_vertices(GL_ARRAY_BUFFER, sources.pages[segment.page]);
  for (GLuint location = 0; const std::uint32_t first : {segment.positions, segment.velocities}) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location++, 4, GL_FLOAT, GL_FALSE, 0, buffer_offset(first * sizeof(float4)));
  }
  if (segment.tints != 0) {
    glEnableVertexAttribArray(2);
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, 0, buffer_offset(segment.tints * sizeof(float4)));
  }
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, style_buffer_.get(), static_cast<GLintptr>(index * sizeof(Style)),
                    sizeof(Style));
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(segment.slots));
}

void ParticleRenderer::draw_spheres(const Shot& shot, const ParticleSources& sources) const {
  // A sphere's outline is in its alpha, which becomes the share of the samples that it takes.
  glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  glEnable(GL_SAMPLE_ALPHA_TO_ONE);
  for (std::size_t index = 0; index < batches_.size(); ++index) {
    if (batches_[index].draw != sim::Draw::spheres) continue;
    use({"sphere.vert", "sphere.frag", "sphere.geom"}, batches_[index].features, shot);
    draw_batch(index, sources);
  }
  glDisable(GL_SAMPLE_ALPHA_TO_ONE);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

// Points are much cheaper than quads, but drivers cap their size, and drop one whole once its centre leaves
// the viewport. So the viewport overhangs the picture, and sprites that could be large are quads.
void ParticleRenderer::draw_sprites(std::size_t index, unsigned features, const Shot& shot,
                                    const ParticleSources& sources) const {
  constexpr float kSmallestPixels = 3;  // as in shaders/camera.glsl
  const Camera& camera = shot.camera;
  const float focal = camera.focal_length(static_cast<float>(shot.size.height));
  const float largest =
      std::max((styles_[index].largest_size + camera.aperture) * focal / camera.near(), kSmallestPixels);
  if (largest > largest_point_ || (features & (kStretch | kPuffs | kTextures)) != 0) {
    use(kQuadStages, features | kQuads, shot);
  } else {
    use(kPointStages, features, shot, static_cast<int>(std::ceil(largest / 2)));
  }
  draw_batch(index, sources);
}

void ParticleRenderer::draw_sorted(unsigned features, const Shot& shot,
                                   const ParticleSources& sources) const {
  for (const Batch& batch : batches_) features |= batch.draw == sim::Draw::sprites ? batch.features : 0;
  const Program& program = use(kQuadStages, features | kQuads | kPulled, shot);
  glUniform2i(program["segments"], 0, static_cast<GLint>(batches_.size() - 1));
  const BufferTexture page(Unit::page, GL_RGBA32UI, sources.pages.front());
  const BufferTexture styles(Unit::styles, GL_RGBA32UI, style_buffer_.get());
  const GlObject vertices = bind_vertices(GL_ELEMENT_ARRAY_BUFFER, sources.order);
  glDrawElements(GL_POINTS, static_cast<GLsizei>(sim::slots_in(sorted_)), GL_UNSIGNED_INT, nullptr);
}

void ParticleRenderer::draw_trail(const sim::Trail& trail, GLuint samples, unsigned features,
                                  const Shot& shot, const ParticleSources& sources) const {
  const Batch& batch = batches_[trail.segment];
  features |= batch.features & (kAlpha | kTints | kBySpeed);
  const Program& program = use({"trail.vert", "trail.frag"}, features | kPulled, shot);
  glUniform2i(program["segments"], static_cast<GLint>(trail.segment), static_cast<GLint>(trail.segment));
  glUniform1i(program["sample_count"], static_cast<GLint>(trail.plan.samples));
  glUniform1i(program["newest"], static_cast<GLint>(trail.newest));
  glUniform1f(program["newest_age"], static_cast<float>(trail.newest_age));
  glUniform1f(program["stride_seconds"], static_cast<float>(trail.plan.stride_seconds));
  glUniform1f(program["trail_seconds"], std::max(batch.trail, 1e-9F));
  glUniform1f(program["trail_width"], batch.trail_width);
  const BufferTexture page(Unit::page, GL_RGBA32UI, sources.pages[batch.segment.page]);
  const BufferTexture styles(Unit::styles, GL_RGBA32UI, style_buffer_.get());
  const BufferTexture past(Unit::samples, GL_RGBA32UI, samples);

  const GlObject vertices = bind_vertices(GL_ARRAY_BUFFER, sources.order);
  std::size_t instances = batch.segment.slots;
  if ((features & kAlpha) != 0) {  // in the order of their particles; the shader skips other emitters'
    instances = sim::slots_in(sorted_);
    glEnableVertexAttribArray(0);
    glVertexAttribIPointer(0, 1, GL_INT, 0, nullptr);
    glVertexAttribDivisor(0, 1);
  }
  const auto stations = static_cast<GLsizei>(3 * trail.plan.samples + 1);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * stations, static_cast<GLsizei>(instances));
}

void ParticleRenderer::draw_translucent(const Shot& shot, const ParticleSources& sources,
                                        const sim::Trails& trails, GLuint depths) const {
  if (batches_.empty()) return;
  bind_texture(Unit::depths, GL_TEXTURE_2D, depths);
  pictures_.bind();
  const unsigned solids = depths != 0 ? kSolids : 0;
  const unsigned sprite_features = solids | (shot.camera.shutter > 0 ? kStretch : 0);
  const auto draw_trails = [&](unsigned alpha) {
    for (std::size_t page = 0; page < trails.all().size(); ++page) {
      const sim::Trail& trail = trails.all()[page];
      if ((batches_[trail.segment].features & kAlpha) == alpha)
        draw_trail(trail, sources.trails[page], solids, shot, sources);
    }
  };

  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, sorted_.empty() ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);  // added light has no alpha
  draw_trails(kAlpha);
  if (!sorted_.empty()) draw_sorted(sprite_features, shot, sources);
  for (std::size_t index = 0; index < batches_.size() && sorted_.empty(); ++index) {
    if (batches_[index].draw == sim::Draw::sprites)
      draw_sprites(index, sprite_features | batches_[index].features, shot, sources);
  }
  draw_trails(0);
  glDisable(GL_BLEND);
}

}  // namespace mote::render
