// The GL half of a frame: it paints colliders and particles into the HDR picture, in the right order.
#pragma once

#include "render/collider_renderer.h"
#include "render/particle_renderer.h"
#include "render/post_process.h"
#include "render/solid_layer.h"

namespace mote::app {

class Painter {
 public:
  // `sprites` is the simulation of the world's sprites and spheres.
  void load(const sim::World& world, const sim::Simulation& sprites);

  [[nodiscard]] render::ParticleRenderer& particles() { return particles_; }
  [[nodiscard]] bool has_spheres() const { return particles_.has_spheres(); }
  // If so, the points' pass needs the solids' depths, and so comes after paint_solids().
  [[nodiscard]] bool can_hide_points() const { return can_hide_points_; }

  // Colliders and spheres. Their depths also go to the buffer `depths`, unless it is 0.
  void paint_solids(const render::Shot& shot, double seconds, const render::ParticleSources& sources,
                    GLuint depths);
  // Starts the picture, and puts the solids and all else in it. `light` is the points' picture, or 0.
  void paint_picture(render::PostProcess& post, const render::Shot& shot,
                     const render::ParticleSources& sources, const sim::Trails& trails, GLuint light);

 private:
  [[nodiscard]] bool has_solids() const { return !colliders_.empty() || particles_.has_spheres(); }
  void add_light(const render::Shot& shot, GLuint light);

  render::Programs programs_;
  render::ParticleRenderer particles_{programs_};
  render::ColliderRenderer colliders_{programs_};
  render::SolidLayer solids_{programs_};
  bool can_hide_points_ = false;
};

}  // namespace mote::app
