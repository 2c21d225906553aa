// Draws the visible colliders as shaded triangles.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "render/programs.h"
#include "sim/world.h"

namespace mote::render {

class ColliderRenderer {
 public:
  explicit ColliderRenderer(Programs& programs) : programs_(programs) {}

  void load(const sim::World& world);
  [[nodiscard]] bool empty() const { return visible_.empty(); }
  // A plane hides nothing that it keeps on its open side, since it is not drawn from the other.
  [[nodiscard]] bool can_hide(const sim::Emitter& emitter) const;

  // Into the bound framebuffer, which has a depth buffer.
  void draw(const Shot& shot, double seconds) const;

 private:
  struct Triangles {
    explicit Triangles(const sim::Mesh& mesh);

    GlObject vertices = make_buffer();
    GlObject corners = make_buffer();
    GlObject vertex_array = make_vertex_array();
    GLsizei corner_count;
    GLenum winding;  // of a triangle seen from outside
  };
  using MeshPointer = std::shared_ptr<const sim::Mesh>;

  struct Visible {
    sim::Collider collider;
    MeshPointer mesh;
  };

  [[nodiscard]] MeshPointer mesh_of(const sim::Collider& collider);

  Programs& programs_;
  std::vector<Visible> visible_;
  std::map<std::size_t, MeshPointer> simple_meshes_;  // by the kind of collider
  std::map<MeshPointer, Triangles> uploaded_;
  std::int64_t steps_per_second_ = 1;
};

}  // namespace mote::render
