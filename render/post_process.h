// The HDR picture that particles add their light to, and its way to the screen: bloom and tone mapping.
#pragma once

#include <vector>

#include "render/film.h"
#include "render/program.h"
#include "render/render_target.h"

namespace mote::render {

// What the finished picture's numbers mean.
struct Encoding {
  bool linear = false;       // light with no tone mapping, in place of sRGB
  bool transparent = false;  // no background. Linear light is then premultiplied by alpha, and sRGB is not
};

class PostProcess {
 public:
  PostProcess();

  // Binds the HDR picture. It starts as the buffer `light`, which has a float4 for each pixel, or black if
  // that is 0. `size` must not be empty.
  void begin(Size size, GLuint light);
  // Writes the finished picture into `framebuffer`, with its lower left corner at (left, bottom).
  void finish(const Film& film, GLuint framebuffer, int left, int bottom, Encoding encoding = {});

  [[nodiscard]] const RenderTarget& hdr() const { return hdr_; }

 private:
  void resize(Size size);
  void blur(const RenderTarget& from, const RenderTarget& to, float reach_texels, float weight) const;
  void spread_bloom() const;

  Program blur_;
  Program tone_map_;
  GlObject no_vertices_ = make_vertex_array();
  RenderTarget hdr_;
  std::vector<RenderTarget> bloom_;  // ever smaller
};

}  // namespace mote::render
