#include "render/collider_renderer.h"

#include <algorithm>
#include <cstddef>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace mote::render {
namespace {

using sim::Vec3;

// Adds a square from -1 to 1 in `cells` by `cells`. It faces along `across` x `down`, and lies `out` that
// way.
void add_face(sim::Mesh& mesh, Vec3 across, Vec3 down, float out, std::uint32_t cells) {
  const auto coordinate = [cells](std::uint32_t line) { return 2.0F * line / cells - 1; };
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back(
          {cross(across, down) * out + across * coordinate(column) + down * coordinate(row), {}});
      if (row == cells || column == cells) continue;
      mesh.triangles.push_back({{here, here + 1, here + cells + 2}});
      mesh.triangles.push_back({{here, here + cells + 2, here + cells + 1}});
    }
  }
}

// A square, a cube or a sphere, from -1 to 1.
sim::Mesh simple_mesh(const sim::Collider& collider) {
  constexpr std::array<Vec3, 3> kAxes{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}};
  sim::Mesh mesh;
  if (std::holds_alternative<sim::PlaneCollider>(collider)) {
    add_face(mesh, kAxes[0], kAxes[1], 0, 8);
    return mesh;
  }
  const bool round = std::holds_alternative<sim::SphereCollider>(collider);
  const std::uint32_t cells = round ? 32 : 1;
  for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
    add_face(mesh, kAxes[axis], kAxes[(axis + 1) % 3], 1, cells);
    add_face(mesh, kAxes[(axis + 1) % 3], kAxes[axis], 1, cells);
  }
  if (!round) return mesh;
  for (sim::MeshVertex& vertex : mesh.vertices) vertex.position = vertex.normal = normalized(vertex.position);
  return mesh;
}

// Files wind their triangles either way, and the sign of the volume tells which.
GLenum winding_of(const sim::Mesh& mesh) {
  const Vec3 middle = (mesh.low + mesh.high) * 0.5F;
  double volume = 0;
  for (const sim::MeshTriangle& triangle : mesh.triangles) {
    const auto corner = [&](int which) { return mesh.vertices[triangle.corners[which]].position - middle; };
    volume += dot(corner(0), cross(corner(1), corner(2)));
  }
  return volume < 0 ? GL_CW : GL_CCW;
}

glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

glm::mat4 matrix_of(const sim::Pose& pose) {
  return glm::translate(glm::mat4(1), to_glm(pose.position)) *
         glm::mat4_cast(glm::quat(pose.rotation.cosine, to_glm(pose.rotation.axis)));
}

// How a collider's mesh is put in the world.
struct Placement {
  glm::mat4 model;
  GLenum hidden_faces;  // a container's outside, so that one sees in
};

GLenum hidden_faces_of(bool container) { return container ? GL_FRONT : GL_NONE; }

// The square follows the camera's target, and is wide enough to fade out before its edge.
Placement place(const sim::PlaneCollider& plane, sim::Pose pose, const Camera& camera) {
  constexpr float kReach = 4;
  const Vec3 normal = pose.rotation(normalized(plane.normal));
  const float height = dot(camera.target - pose.position, normal);
  pose = {camera.target - normal * height, sim::Rotation::upright_on(normal)};
  return {glm::scale(matrix_of(pose), glm::vec3(kReach * (camera.distance + std::abs(height)))), GL_BACK};
}

Placement place(const sim::SphereCollider& sphere, const sim::Pose& pose, const Camera& /*camera*/) {
  return {glm::scale(matrix_of(pose), glm::vec3(sphere.radius)), hidden_faces_of(sphere.container)};
}

Placement place(const sim::BoxCollider& box, const sim::Pose& pose, const Camera& /*camera*/) {
  return {glm::scale(matrix_of(pose), to_glm(box.size * 0.5F)), hidden_faces_of(box.container)};
}

Placement place(const sim::MeshCollider& mesh, const sim::Pose& pose, const Camera& /*camera*/) {
  const sim::Fit fit = mesh.file.content->fitted(mesh.fit);
  return {glm::scale(glm::translate(matrix_of(pose), to_glm(fit.offset)), glm::vec3(fit.scale)),
          hidden_faces_of(mesh.container)};
}

template <class Item>
void upload(GLenum target, const GlObject& buffer, const std::vector<Item>& items) {
  glBindBuffer(target, buffer.get());
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
}

}  // namespace

ColliderRenderer::Triangles::Triangles(const sim::Mesh& mesh)
    : corner_count(static_cast<GLsizei>(3 * mesh.triangles.size())), winding(winding_of(mesh)) {
  std::vector<std::array<std::uint32_t, 3>> indices(mesh.triangles.size());
  std::ranges::transform(mesh.triangles, indices.begin(), &sim::MeshTriangle::corners);
  glBindVertexArray(vertex_array.get());
  upload(GL_ARRAY_BUFFER, vertices, mesh.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, corners, indices);
  for (GLuint location = 0;
       const std::size_t offset : {offsetof(sim::MeshVertex, position), offsetof(sim::MeshVertex, normal)}) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location++, 3, GL_FLOAT, GL_FALSE, sizeof(sim::MeshVertex), buffer_offset(offset));
  }
  glBindVertexArray(0);
  check_gl("hold a collider's triangles");
}

ColliderRenderer::MeshPointer ColliderRenderer::mesh_of(const sim::Collider& collider) {
  if (const auto* mesh = std::get_if<sim::MeshCollider>(&collider)) return mesh->file.content;
  MeshPointer& simple = simple_meshes_[collider.index()];
  if (!simple) simple = std::make_shared<const sim::Mesh>(simple_mesh(collider));
  return simple;
}

void ColliderRenderer::load(const sim::World& world) {
  steps_per_second_ = world.steps_per_second;
  visible_.clear();
  for (const sim::Collider& collider : world.colliders) {
    if (body_of(collider).visible) visible_.push_back({collider, mesh_of(collider)});
  }
  std::erase_if(uploaded_, [this](const auto& entry) {
    return std::ranges::count(visible_, entry.first, &Visible::mesh) == 0;
  });
  for (const Visible& each : visible_) uploaded_.try_emplace(each.mesh, *each.mesh);
}

bool ColliderRenderer::can_hide(const sim::Emitter& emitter) const {
  return std::ranges::any_of(visible_, [&](const Visible& each) {
    const auto* plane = std::get_if<sim::PlaneCollider>(&each.collider);
    return plane == nullptr || !acts_on(plane->emitters, emitter);
  });
}

void ColliderRenderer::draw(const Shot& shot, double seconds) const {
  if (empty()) return;
  const Program& program = programs_.use({"solid.vert", "solid.frag"}, {}, shot);
  for (const auto& [collider, mesh] : visible_) {
    const sim::Body& body = body_of(collider);
    const sim::Pose pose = pose_at(body, seconds, steps_per_second_);
    const Placement placement =
        std::visit([&](const auto& held) { return place(held, pose, shot.camera); }, collider);
    glUniformMatrix4fv(program["model"], 1, GL_FALSE, glm::value_ptr(placement.model));
    glUniform3f(program["albedo"], sim::srgb_to_linear(body.color.r), sim::srgb_to_linear(body.color.g),
                sim::srgb_to_linear(body.color.b));
    glUniform1i(program["endless"], std::holds_alternative<sim::PlaneCollider>(collider) ? 1 : 0);

    const Triangles& triangles = uploaded_.at(mesh);
    glFrontFace(triangles.winding);
    if (placement.hidden_faces != GL_NONE) {
      glEnable(GL_CULL_FACE);
      glCullFace(placement.hidden_faces);
    }
    glBindVertexArray(triangles.vertex_array.get());
    glDrawElements(GL_TRIANGLES, triangles.corner_count, GL_UNSIGNED_INT, nullptr);
    glDisable(GL_CULL_FACE);
  }
  glFrontFace(GL_CCW);
}

}  // namespace mote::render
