// Draws particles from their vertex buffers as soft discs of light.
#pragma once

#include "render/camera.h"
#include "render/program.h"
#include "sim/births.h"
#include "sim/look.h"
#include "sim/particle.h"

namespace mote::render {

struct SpriteBatch {
  GLuint buffer;
  const sim::Segment& segment;
  const sim::Ring& ring;
  std::uint64_t key;
  const sim::Look& look;
};

class SpriteRenderer {
 public:
  SpriteRenderer();

  // Adds the sprites' light to the bound framebuffer, which is `size` large.
  void draw(const SpriteBatch& batch, const Camera& camera, Size size) const;

 private:
  Program points_;
  Program quads_;
  GlObject vertex_array_ = make_vertex_array();
  float largest_point_;
};

}  // namespace mote::render
