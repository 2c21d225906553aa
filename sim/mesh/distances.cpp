// A mesh as a distance field, in three steps: points near the surface measure their distance to each nearby
// triangle, a flood finds the outside, and the nearest spots on the surface spread to all other points.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "sim/error.h"
#include "sim/host_memory.h"
#include "sim/mesh/enclosure.h"
#include "sim/mesh/facet.h"
#include "sim/mesh/mesh.h"

namespace mote::sim {
namespace {

constexpr int kMargin = 3;             // cells round the mesh
constexpr float kBand = 2.5F;          // cells within which distances are exact; less than the margin
constexpr std::size_t kKept = 4;       // fields of one mesh, for colliders that differ in resolution
constexpr double kBytesPerPoint = 11;  // while a field is built
constexpr float kFar = std::numeric_limits<float>::infinity();

// Not dot(), whose fused operations are library calls in code for any x86 processor.
float inner(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float squared(Vec3 a) { return inner(a, a); }
Vec3 point_at(int x, int y, int z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

// A place on the surface, in half the room of a Vec3. The margin keeps a real one from being zero.
class Spot {
 public:
  Spot() = default;
  explicit Spot(Vec3 place) : parts_{packed(place.x), packed(place.y), packed(place.z)} {}

  [[nodiscard]] bool exists() const { return parts_[0] != 0; }
  [[nodiscard]] Vec3 place() const { return point_at(parts_[0], parts_[1], parts_[2]) * (1 / kPerCell); }
  bool operator==(const Spot&) const = default;

 private:
  static constexpr float kPerCell = 64;
  static std::uint16_t packed(float cells) { return static_cast<std::uint16_t>(cells * kPerCell); }

  std::array<std::uint16_t, 3> parts_{};
};

struct Nearest {
  Extent extent;
  std::vector<float> squares = std::vector<float>(extent.size(), kFar);  // of distances within the band
  std::vector<Spot> spots = std::vector<Spot>(extent.size());
};

// Zero if the facet is a line or a point.
Vec3 normal_of(const Facet& facet) {
  const auto [x, y, z] = area_vector(facet[0], facet[1], facet[2]);
  const double area = std::sqrt(x * x + y * y + z * z);
  if (area < 1e-12) return {};
  return {static_cast<float>(x / area), static_cast<float>(y / area), static_cast<float>(z / area)};
}

Vec3 nearest_on(const Facet& facet, Vec3 normal, Vec3 point) {
  Vec3 nearest = point - normal * inner(point - facet[0], normal);
  float least = kFar;
  for (int corner = 0; corner < 3; ++corner) {
    const Vec3 edge = facet[(corner + 1) % 3] - facet[corner];
    const Vec3 offset = point - facet[corner];
    if (inner(cross(normal, edge), offset) > 0) continue;  // on the inner side of this edge
    const Vec3 on_edge = facet[corner] + edge * clamped(inner(offset, edge) / squared(edge), 0, 1);
    if (const float square = squared(on_edge - point); square < least) {
      least = square;
      nearest = on_edge;
    }
  }
  return nearest;
}

// Where the row through `start` is within the band of the facet's plane.
Span near_plane(const Facet& facet, Vec3 normal, Vec3 start) {
  if (std::abs(normal.x) < 1e-3F) return {0, kFar};
  const float middle = inner(facet[0] - start, normal) / normal.x;
  return Span{middle, middle}.widened(kBand / std::abs(normal.x));
}

void measure_in_layer(const Facet& facet, int z, Nearest& nearest) {
  const Vec3 normal = normal_of(facet);
  const Span xs = span_of(facet, 0);
  const Span ys = span_of(facet, 1);
  const float z_gap = span_of(facet, 2).gap_to(static_cast<float>(z));
  const bool wide = xs.high - xs.low > 2 * kBand;
  const Span rows = span_near(facet, 1, 2, z, kBand).widened(kBand);
  for (int y = rows.first(); y <= rows.last(); ++y) {
    const float y_gap = ys.gap_to(static_cast<float>(y));
    Span row = xs.widened(kBand);
    if (wide) {
      row = span_near(facet, 0, 1, y, kBand).within(span_near(facet, 0, 2, z, kBand)).widened(kBand);
      row = row.within(near_plane(facet, normal, point_at(0, y, z)));
    }
    for (int x = row.first(); x <= row.last(); ++x) {
      const Vec3 point = point_at(x, y, z);
      const std::size_t index = x + y * nearest.extent.stride(1) + z * nearest.extent.stride(2);
      const float to_beat = lesser(nearest.squares[index], kBand * kBand);
      if (squared({xs.gap_to(point.x), y_gap, z_gap}) >= to_beat) continue;
      const Vec3 spot = nearest_on(facet, normal, point);
      if (const float square = squared(spot - point); square < to_beat) {
        nearest.squares[index] = square;
        nearest.spots[index] = Spot(spot);
      }
    }
  }
}

Nearest measure_band(std::span<const Facet> facets, const Extent& extent) {
  std::vector<std::vector<std::uint32_t>> near_layer(extent.points[2]);
  for (std::uint32_t index = 0; index < facets.size(); ++index) {
    const Span layers = span_of(facets[index], 2).widened(kBand);
    for (int z = layers.first(); z <= layers.last(); ++z) near_layer[z].push_back(index);
  }
  Nearest nearest{extent};
#pragma omp parallel for schedule(dynamic)
  for (int z = 0; z < extent.points[2]; ++z) {
    for (const std::uint32_t index : near_layer[z]) measure_in_layer(facets[index], z, nearest);
  }
  return nearest;
}

// Along a line, the square of the distance to a spot is a parabola.
struct Parabola {
  Spot spot;
  float lowest_at;
  float at_zero;
  float wins_from = -kFar;
};

// Leaves those that are lowest somewhere, in order: Felzenszwalb and Huttenlocher's lower envelope.
void keep_lowest(std::vector<Parabola>& parabolas) {
  std::ranges::sort(parabolas, {}, &Parabola::lowest_at);
  std::size_t kept = 0;
  for (Parabola next : parabolas) {
    for (; kept > 0; --kept) {
      const Parabola& last = parabolas[kept - 1];
      const float rise = next.at_zero - last.at_zero;
      const float run = 2 * (next.lowest_at - last.lowest_at);
      next.wins_from = run > 0 ? rise / run : (rise < 0 ? -kFar : kFar);
      if (next.wins_from > last.wins_from) break;
    }
    if (next.wins_from < kFar) parabolas[kept++] = next;
  }
  parabolas.resize(kept);
}

// Gives each point the nearest of the spots that the points on its line along `axis` hold.
void spread_along(int axis, Nearest& nearest) {
  const Extent& extent = nearest.extent;
  const int inner_axis = axis == 0 ? 1 : 0;
  const int outer_axis = axis == 2 ? 1 : 2;
  const std::size_t stride = extent.stride(axis);
#pragma omp parallel for schedule(dynamic)
  for (int v = 0; v < extent.points[outer_axis]; ++v) {
    std::vector<Parabola> parabolas;
    for (int u = 0; u < extent.points[inner_axis]; ++u) {
      std::array<int, 3> start{};
      start[inner_axis] = u;
      start[outer_axis] = v;
      Spot* line = &nearest.spots[u * extent.stride(inner_axis) + v * extent.stride(outer_axis)];
      parabolas.clear();
      for (int step = 0; step < extent.points[axis]; ++step) {
        const Spot spot = line[step * stride];
        if (!spot.exists() || (!parabolas.empty() && spot == parabolas.back().spot)) continue;
        const Vec3 offset = spot.place() - point_at(start[0], start[1], start[2]);
        parabolas.push_back({spot, along(offset, axis), squared(offset)});
      }
      if (parabolas.empty()) continue;
      keep_lowest(parabolas);
      std::size_t best = 0;
      for (int step = 0; step < extent.points[axis]; ++step) {
        while (best + 1 < parabolas.size() && parabolas[best + 1].wins_from < static_cast<float>(step))
          ++best;
        line[step * stride] = parabolas[best].spot;
      }
    }
  }
}

std::vector<float> signed_distances(std::span<const Facet> facets, const Extent& extent, float cell) {
  Nearest nearest = measure_band(facets, extent);
  const std::vector<std::uint8_t> outside = reached_from_outside(facets, extent);
  // Faces that are buried, as where parts overlap, must not look like a way out.
  for (std::size_t index = 0; index < outside.size(); ++index) {
    if (outside[index] == 0) nearest.spots[index] = {};
  }
  for (int axis = 0; axis < 3; ++axis) spread_along(axis, nearest);

  std::vector<float> values = std::move(nearest.squares);
#pragma omp parallel for
  for (int z = 0; z < extent.points[2]; ++z) {
    std::size_t index = z * extent.stride(2);
    for (int y = 0; y < extent.points[1]; ++y) {
      for (int x = 0; x < extent.points[0]; ++x, ++index) {
        const float exact = std::sqrt(values[index]);
        const float spread = std::sqrt(squared(nearest.spots[index].place() - point_at(x, y, z)));
        const bool buried = spread > exact + 1;
        const float distance = exact == kFar || buried ? spread : exact;
        values[index] = distance * (outside[index] != 0 || distance < 4 * kHairline ? cell : -cell);
      }
    }
  }
  return values;
}

// The points of a cloud become facets with no size.
std::vector<Facet> facets_of(const Mesh& mesh, Vec3 origin, float cell) {
  const auto placed = [&](std::size_t vertex) {
    return (mesh.vertices[vertex].position - origin) * (1 / cell);
  };
  std::vector<Facet> facets(mesh.triangles.empty() ? mesh.vertices.size() : mesh.triangles.size());
  for (std::uint32_t index = 0; index < facets.size(); ++index) {
    const auto [a, b, c] =
        mesh.triangles.empty() ? std::array{index, index, index} : mesh.triangles[index].corners;
    facets[index] = {placed(a), placed(b), placed(c)};
  }
  return facets;
}

Grid<float> measure(const Mesh& mesh, int resolution) {
  const Vec3 sides = mesh.high - mesh.low;
  // A cell must span many floats, even if the mesh is a speck far from the origin.
  const float finest = greater((taxicab_length(mesh.low) + taxicab_length(mesh.high)) * 0x1p-21F, 1e-18F);
  const float cell =
      greater(greater(sides.x, greater(sides.y, sides.z)) / static_cast<float>(resolution), finest);
  Extent extent{};
  for (int axis = 0; axis < 3; ++axis) {
    const int cells = std::min(static_cast<int>(std::ceil(along(sides, axis) / cell)), resolution);
    extent.points[axis] = cells + 2 * kMargin + 1;
  }
  const auto [columns, rows, layers] = extent.points;
  const double bytes = kBytesPerPoint * columns * rows * layers;
  if (const auto available = static_cast<double>(free_host_bytes()); bytes > available) {
    throw Unavailable(
        fmt::format("a mesh collider of `resolution` {} needs {} of memory, and {} is available", resolution,
                    format_bytes(bytes), format_bytes(available)));
  }
  const Vec3 low = mesh.low - point_at(kMargin, kMargin, kMargin) * cell;
  const Vec3 high = low + point_at(columns - 1, rows - 1, layers - 1) * cell;
  return {{low, high, columns, rows, layers}, signed_distances(facets_of(mesh, low, cell), extent, cell)};
}

bool is_closed(const Grid<float>& distances, const Mesh& mesh) {
  const Lattice& lattice = distances.lattice;
  const float cell = lattice.cell_width();
  Vec3 first = lattice.cells();
  Vec3 last;
  const float* distance = distances.values.data();
  for (std::int32_t z = 0; z < lattice.layers; ++z) {
    for (std::int32_t y = 0; y < lattice.rows; ++y) {
      for (std::int32_t x = 0; x < lattice.columns; ++x) {
        if (*distance++ >= -cell) continue;
        const Vec3 at{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        first = clamped(first, {}, at);
        last = clamped(last, at, lattice.cells());
      }
    }
  }
  const auto volume = [](Vec3 sides) { return sides.x * sides.y * sides.z; };
  const Vec3 with_walls = last - first + Vec3{4, 4, 4};
  return first.x <= last.x && 2 * volume(with_walls) > volume((mesh.high - mesh.low) * (1 / cell));
}

}  // namespace

std::shared_ptr<const Distances> distances_to(const std::shared_ptr<const Mesh>& mesh, int resolution) {
  auto& recent = mesh->recent_distances;
  auto found = std::ranges::find(recent, resolution, [](const auto& entry) { return entry.first; });
  if (found == recent.end()) {
    if (recent.size() == kKept) recent.pop_back();
    Distances distances{measure(*mesh, resolution)};
    distances.is_closed = is_closed(distances, *mesh);
    found = recent.emplace(recent.end(), resolution, std::make_shared<Distances>(std::move(distances)));
  }
  std::rotate(recent.begin(), found, found + 1);
  return recent.front().second;
}

}  // namespace mote::sim
