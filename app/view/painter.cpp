#include "app/view/painter.h"

#include <algorithm>

namespace mote::app {

void Painter::load(const sim::World& world, const sim::Simulation& sprites) {
  particles_.load(world, sprites);
  colliders_.load(world);
  can_hide_points_ = std::ranges::any_of(world.emitters, [this](const sim::Emitter& emitter) {
    return is_points(emitter) && (particles_.has_spheres() || colliders_.can_hide(emitter));
  });
}

void Painter::paint_solids(const render::Shot& shot, double seconds, const render::ParticleSources& sources,
                           GLuint depths) {
  if (!has_solids()) return;
  solids_.begin(shot.size);
  colliders_.draw(shot, seconds);
  particles_.draw_spheres(shot, sources);
  solids_.end(shot, particles_.usual_sphere());
  if (depths != 0) solids_.copy_depths(depths);
}

void Painter::add_light(const render::Shot& shot, GLuint light) {
  const render::Program& program = programs_.use({"fullscreen.vert", "light.frag"}, {}, shot);
  glUniform1i(program["width"], shot.size.width);
  const render::BufferTexture texture(render::Unit::light, GL_RGBA32F, light);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  programs_.fill();
  glDisable(GL_BLEND);
}

void Painter::paint_picture(render::PostProcess& post, const render::Shot& shot,
                            const render::ParticleSources& sources, const sim::Trails& trails, GLuint light) {
  // The points' picture has no depth. It goes on top of smoke, which would otherwise hide sparks in front of
  // it.
  const bool light_last = light != 0 && sources.order != 0;
  post.begin(shot.size, light_last ? 0 : light);
  if (has_solids()) solids_.add_to_picture(shot);
  particles_.draw_translucent(shot, sources, trails, has_solids() ? solids_.depths() : 0);
  if (light_last) add_light(shot, light);
}

}  // namespace mote::app
