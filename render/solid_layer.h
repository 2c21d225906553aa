// The picture that spheres and colliders are drawn into: it has depth, and several samples for smooth edges.
#pragma once

#include "render/programs.h"
#include "render/render_target.h"

namespace mote::render {

class SolidLayer {
 public:
  explicit SolidLayer(Programs& programs) : programs_(programs) {}

  // Binds and clears it, and turns the depth test on.
  void begin(Size size);
  // Turns the depth test off, and works out depths(). Hollows about `hollow_metres` wide will be darkened,
  // unless it is 0.
  void end(const Shot& shot, float hollow_metres);

  // A texture that has each pixel's depth in metres.
  [[nodiscard]] GLuint depths() const { return depths_.texture(); }
  // Writes those to `buffer`, a float for each pixel.
  void copy_depths(GLuint buffer) const;

  // Adds the layer to the bound framebuffer.
  void add_to_picture(const Shot& shot) const;

 private:
  void resize(Size size);
  void find_hollows(const Shot& shot, float metres);

  Programs& programs_;
  int samples_ = 0;
  GlObject colors_;
  GlObject nearness_;
  GlObject framebuffer_;
  RenderTarget depths_;
  RenderTarget hollows_;  // empty if they are not darkened
};

}  // namespace mote::render
