// Draws particles from their vertex buffers, as sprites, spheres and trails.
#pragma once

#include <span>
#include <vector>

#include "render/sprite_pictures.h"
#include "render/style.h"
#include "sim/drawing/trails.h"

namespace mote::render {

// The GL buffers that one frame's particles are in.
struct ParticleSources {
  std::span<const GLuint> pages;
  std::span<const GLuint> trails;
  GLuint order = 0;  // the index buffer, if any sprites are sorted
};

class ParticleRenderer {
 public:
  explicit ParticleRenderer(Programs& programs);

  // `simulation` is that of the world's sprites and spheres.
  void load(const sim::World& world, const sim::Simulation& simulation);
  // Call it after the simulation has advanced, and before drawing.
  void follow(const sim::Simulation& simulation);

  // All sprites if any of them blends by alpha, since that must hide the others too. They are in page 0.
  [[nodiscard]] const std::vector<sim::Segment>& sorted_segments() const { return sorted_; }
  [[nodiscard]] bool has_spheres() const;
  // The diameter that most of the spheres have.
  [[nodiscard]] float usual_sphere() const;

  // Into the bound framebuffer, which has several samples and a depth buffer.
  void draw_spheres(const Shot& shot, const ParticleSources& sources) const;
  // Blends trails and sprites into the bound framebuffer. `depths` is a texture of the solids' depths, or 0.
  void draw_translucent(const Shot& shot, const ParticleSources& sources, const sim::Trails& trails,
                        GLuint depths) const;

 private:
  struct Batch {
    sim::Segment segment;
    sim::Draw draw;
    unsigned features;
    float trail;
    float trail_width;
  };

  const Program& use(const Stages& stages, unsigned features, const Shot& shot, int margin = 0) const;
  void draw_batch(std::size_t index, const ParticleSources& sources) const;
  void draw_sprites(std::size_t index, unsigned features, const Shot& shot,
                    const ParticleSources& sources) const;
  void draw_sorted(unsigned features, const Shot& shot, const ParticleSources& sources) const;
  void draw_trail(const sim::Trail& trail, GLuint samples, unsigned features, const Shot& shot,
                  const ParticleSources& sources) const;

  Programs& programs_;
  std::string style_defines_ = Style::defines();
  float largest_point_;
  SpritePictures pictures_;
  std::vector<Batch> batches_;  // one for each segment, as are the styles
  std::vector<Style> styles_;
  std::vector<sim::Segment> sorted_;
  GlObject style_buffer_ = make_buffer();
};

}  // namespace mote::render
