// Has Assimp read a file, and gathers the parts of its scene into one mesh.
#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <cmath>
#include <deque>
#include <span>

#include "app/assets/readers.h"
#include "app/assets/tidy.h"
#include "sim/curve.h"
#include "sim/error.h"
#include "sim/tint.h"

namespace mote::app {
namespace {

struct Format {
  std::string_view extension;
  std::string (*tidy)(std::string_view);
  std::string_view importer;  // a word in the name of Assimp's
  bool linear_colors = false;
};

constexpr std::array<Format, 5> kFormats{{{"obj", tidy_obj, "Wavefront"},
                                          {"ply", tidy_ply, "(PLY)"},
                                          {"stl", tidy_stl, "(STL)"},
                                          {"gltf", tidy_gltf, "glTF2", true},
                                          {"glb", tidy_glb, "glTF2", true}}};

// Undoes escapes such as %20, which Assimp leaves in.
std::string name_in(std::string_view uri) {
  std::string name;
  while (!uri.empty()) {
    std::uint8_t byte = 0;
    const bool escape =
        uri.size() > 2 && uri[0] == '%' && std::from_chars(&uri[1], &uri[2] + 1, byte, 16).ptr > &uri[2];
    name += escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(escape ? 3 : 1);
  }
  return name;
}

// Gives Assimp the buffers that lie beside a glTF file, under the same checks as any other file.
class SideFiles : public Assimp::IOSystem {
 public:
  SideFiles(Asset& asset, std::string& problem) : asset_(asset), problem_(problem) {}

  bool Exists(const char* /*name*/) const override { return true; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* uri, const char* /*mode*/) override {
    const std::string name = asset_.companions.emplace_back(name_in(uri));
    try {
      const Asset& side = files_.emplace_back(read_asset(asset_.path.parent_path() / name));
      asset_.fingerprint = asset_.fingerprint * 31 + side.fingerprint;
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(side.bytes.data()),
                                        side.bytes.size());
    } catch (const BadInput& error) {
      if (problem_.empty()) problem_ = fmt::format("its buffer {}: {}", name, error.what());
      return nullptr;
    }
  }

 private:
  Asset& asset_;
  std::string& problem_;
  std::deque<Asset> files_;
};

// Otherwise a damaged file is offered to fifty other importers, and the error is that none of them wants it.
void keep_only(std::string_view wanted, Assimp::Importer& importer) {
  for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
    if (std::string_view(importer.GetImporterInfo(index)->mName).find(wanted) != std::string_view::npos)
      continue;
    const std::unique_ptr<Assimp::BaseImporter> other(importer.GetImporter(index));
    importer.UnregisterLoader(other.get());
  }
}

sim::Vec3 vec3(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

sim::Vec3 checked(const aiVector3D& position) {
  for (const float coordinate : {position.x, position.y, position.z}) {
    if (!std::isfinite(coordinate)) throw BadInput("a coordinate is not a finite number");
    if (std::abs(coordinate) > kMaxCoordinate) {
      throw BadInput(fmt::format("a coordinate is {:g}, and the limit is ±{:g}", coordinate, kMaxCoordinate));
    }
  }
  return vec3(position);
}

// Zero if it has no direction.
sim::Vec3 unit(double x, double y, double z) {
  const double length = std::sqrt(x * x + y * y + z * z);
  if (!std::isnormal(length)) return {};
  return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
}

sim::Tint tint_of(const aiColor4D& color, bool linear) {
  const auto srgb = [&](float part) { return sim::clamped(linear ? sim::linear_to_srgb(part) : part, 0, 1); };
  return sim::tint_of({srgb(color.r), srgb(color.g), srgb(color.b)});
}

// One use of a mesh by a node.
struct Part {
  const aiMesh* mesh;
  aiMatrix4x4 transform;
};

// Assimp's own step for this drops point clouds.
std::vector<Part> parts_of(const aiScene& scene) {
  std::vector<Part> parts;
  std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting{{scene.mRootNode, {}}};
  while (!waiting.empty()) {
    const auto [node, above] = waiting.back();
    waiting.pop_back();
    const aiMatrix4x4 transform = above * node->mTransformation;
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
      if (mesh < scene.mNumMeshes) parts.push_back({scene.mMeshes[mesh], transform});
    }
    for (unsigned child = node->mNumChildren; child-- > 0;)
      waiting.emplace_back(node->mChildren[child], transform);
  }
  return parts;
}

// Triangulation trusts the indices and the coordinates.
void check_faces(const aiMesh& mesh) {
  for (const aiVector3D& position : std::span(mesh.mVertices, mesh.mNumVertices)) checked(position);
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
      if (corner >= mesh.mNumVertices) throw BadInput("a face uses a vertex that the file does not have");
    }
  }
}

bool has_faces(const aiMesh& mesh, unsigned corners) {
  return std::ranges::any_of(std::span(mesh.mFaces, mesh.mNumFaces),
                             [&](const aiFace& face) { return face.mNumIndices >= corners; });
}

std::vector<sim::MeshVertex> vertices_of(const Part& part, bool linear_colors) {
  const aiMesh& mesh = *part.mesh;
  const aiMatrix3x3t<double> for_normals =
      aiMatrix3x3t<double>(aiMatrix3x3(part.transform)).Inverse().Transpose();
  std::vector<sim::MeshVertex> vertices(mesh.mNumVertices);
  for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
    vertices[index].position = checked(part.transform * mesh.mVertices[index]);
    if (mesh.HasVertexColors(0)) vertices[index].tint = tint_of(mesh.mColors[0][index], linear_colors);
    if (!mesh.HasNormals()) continue;
    const aiVector3t<double> normal = for_normals * aiVector3t<double>(mesh.mNormals[index]);
    vertices[index].normal = unit(normal.x, normal.y, normal.z);
  }
  return vertices;
}

class Gatherer {
 public:
  void add_points(const std::vector<sim::MeshVertex>& points) {
    vertices_.insert(vertices_.end(), points.begin(), points.end());
  }

  // Leaves out vertices that no triangle uses, which would only widen the box.
  void add_triangles(const Part& part, const std::vector<sim::MeshVertex>& vertices) {
    constexpr std::uint32_t kUnused = ~0U;
    std::vector<std::uint32_t> places(vertices.size(), kUnused);
    const bool mirrored = part.transform.Determinant() < 0;
    for (const aiFace& face : std::span(part.mesh->mFaces, part.mesh->mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      sim::MeshTriangle triangle{
          {face.mIndices[0], face.mIndices[mirrored ? 2 : 1], face.mIndices[mirrored ? 1 : 2]}};
      const sim::Vec3 flat = normal_of(vertices, triangle);
      if (flat == sim::Vec3{}) continue;
      for (std::uint32_t& corner : triangle.corners) {
        sim::MeshVertex vertex = vertices[corner];
        const bool shared = vertex.normal != sim::Vec3{};
        if (!shared) vertex.normal = flat;
        if (!shared || places[corner] == kUnused) {
          places[corner] = static_cast<std::uint32_t>(vertices_.size());
          vertices_.push_back(vertex);
        }
        corner = places[corner];
      }
      triangles_.push_back(triangle);
    }
  }

  sim::Mesh finish(bool surface) {
    if (surface && !has_area_) throw BadInput("its faces have no area");
    if (vertices_.empty()) throw BadInput("has no faces and no points");
    return sim::make_mesh(std::move(vertices_), std::move(triangles_));
  }

 private:
  sim::Vec3 normal_of(const std::vector<sim::MeshVertex>& vertices, const sim::MeshTriangle& triangle) {
    const auto corner = [&](int index) { return vertices[triangle.corners[index]].position; };
    const auto [x, y, z] = sim::area_vector(corner(0), corner(1), corner(2));
    if (!has_area_) {
      // Rounding gives a little area to corners that were in line.
      const double edges =
          sim::taxicab_length(corner(1) - corner(0)) + sim::taxicab_length(corner(2) - corner(0));
      has_area_ = std::hypot(x, y, z) > 1e-7 * edges * edges;
    }
    return unit(x, y, z);
  }

  std::vector<sim::MeshVertex> vertices_;
  std::vector<sim::MeshTriangle> triangles_;
  bool has_area_ = false;
};

// Points count only where there are no triangles.
sim::Mesh gather(const aiScene& scene, bool linear_colors) {
  std::vector<Part> parts = parts_of(scene);
  const bool surface = std::ranges::any_of(parts, [](const Part& part) { return has_faces(*part.mesh, 3); });
  std::erase_if(parts, [&](const Part& part) {
    return surface ? !has_faces(*part.mesh, 3) : has_faces(*part.mesh, 2);
  });
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  for (const Part& part : parts) {
    if (surface) check_count(triangles += part.mesh->mNumFaces, kMaxTriangles, "triangles");
    check_count(vertices += part.mesh->mNumVertices, kMaxVertices, "vertices");
  }

  Gatherer gatherer;
  for (const Part& part : parts) {
    if (surface) {
      gatherer.add_triangles(part, vertices_of(part, linear_colors));
    } else {
      gatherer.add_points(vertices_of(part, linear_colors));
    }
  }
  sim::Mesh mesh = gatherer.finish(surface);
  mesh.has_colors =
      std::ranges::any_of(parts, [](const Part& part) { return part.mesh->HasVertexColors(0); });
  return mesh;
}

}  // namespace

sim::Mesh read_mesh(Asset& asset) {
  const std::string extension = extension_of(asset.path);
  const auto* format = std::ranges::find(kFormats, extension, &Format::extension);
  if (format == kFormats.end()) throw BadInput("a mesh's name must end in .obj, .ply, .stl, .gltf or .glb");
  const std::string bytes = format->tidy(asset.bytes);

  std::string side_problem;
  Assimp::Importer importer;
  keep_only(format->importer, importer);
  importer.SetIOHandler(new SideFiles(asset, side_problem));  // which the importer deletes
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str());
  if (scene != nullptr) {
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) check_faces(*mesh);
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene == nullptr && !side_problem.empty()) throw BadInput(side_problem);
  if (scene == nullptr) throw BadInput(fmt::format("is damaged or cut off: {}", importer.GetErrorString()));
  return gather(*scene, format->linear_colors);
}

}  // namespace mote::app
