// The HDR picture that particles add their light to, and its way to the screen: bloom and tone mapping.
#pragma once

#include <vector>

#include "render/program.h"
#include "render/render_target.h"
#include "sim/curve.h"
#include "sim/param.h"

namespace mote::render {

struct Film {
  float exposure = 1;
  float bloom = 0.3F;
  sim::Color background{0, 0, 0};

  bool operator==(const Film&) const = default;
  static constexpr const char* kName = "film";
  static void describe(auto field) {
    using sim::Param;
    field(&Film::exposure, Param{.key = "exposure",
                                 .valid = {0, 1e6},
                                 .slider = {0, 8},
                                 .help = "Multiplies all light before tone mapping."});
    field(&Film::bloom, Param{.key = "bloom",
                              .valid = {0, 1},
                              .slider = {0, 1},
                              .help = "The share of the light that is scattered into a glow."});
    field(&Film::background,
          Param{.key = "background", .valid = {0, 1}, .help = "The colour where there is no light."});
  }
};

class PostProcess {
 public:
  PostProcess();

  // Binds the HDR picture, cleared. `size` must not be empty.
  void begin(Size size);
  // Writes the finished picture into `framebuffer`, with its lower left corner at (left, bottom).
  void finish(const Film& film, GLuint framebuffer, int left, int bottom);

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
