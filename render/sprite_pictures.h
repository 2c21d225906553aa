// What sprites are cut from: the scene's textures, and the built-in puffs.
#pragma once

#include <memory>
#include <vector>

#include "render/programs.h"
#include "render/render_target.h"
#include "sim/texture.h"

namespace mote::render {

class SpritePictures {
 public:
  using Textures = std::vector<std::shared_ptr<const sim::Texture>>;
  static constexpr int kLargestSide = 1024;

  // Each becomes a layer of one array, so that sprites of all emitters can be drawn together in any order.
  void load(const Textures& textures);
  // Binds another framebuffer, the first time.
  void paint_puffs(Programs& programs);

  void bind() const;

 private:
  Textures textures_;
  GlObject layers_;
  RenderTarget puffs_;
};

}  // namespace mote::render
