#include "app/files/ply.h"

#include <fmt/format.h>

#include <bit>

#include "sim/look.h"

namespace mote::app {
namespace {

constexpr std::uint32_t kChunkSlots = 1U << 18U;

constexpr const char* kHeader = R"(ply
format binary_little_endian 1.0
comment Mote particles, in metres and seconds, y up
element vertex {}
property float x
property float y
property float z
property float vx
property float vy
property float vz
property float age
property float lifetime
property float size
property uchar red
property uchar green
property uchar blue
property uchar alpha
property uint emitter
end_header
)";

struct Vertex {
  sim::Motion motion;
  float age;
  float lifetime;
  float size;
  std::array<std::uint8_t, 4> rgba;
  std::uint32_t emitter;
};
static_assert(sizeof(Vertex) == 44 && std::endian::native == std::endian::little, "it must match the header");

std::uint8_t level(float value) { return static_cast<std::uint8_t>(std::lround(value * 255)); }

// Colours come from a table, as on screen, because the sRGB curve would cost more than all the rest.
class VertexMaker {
 public:
  VertexMaker(const sim::Emitter& emitter, std::size_t index) : emitter_(emitter), index_(index) {
    for (std::size_t sample = 0; sample < colors_.size(); ++sample) {
      const sim::Appearance look = sim::appearance_at(emitter, static_cast<float>(sample) / kLastSample);
      colors_.at(sample) = {level(sim::linear_to_srgb(look.linear.r)),
                            level(sim::linear_to_srgb(look.linear.g)),
                            level(sim::linear_to_srgb(look.linear.b)), level(look.opacity)};
    }
  }

  Vertex operator()(const sim::Particle& particle, const sim::Draws& draws) const {
    const float life = particle.age() / particle.lifetime();
    return {particle.motion(),
            particle.age(),
            particle.lifetime(),
            draws.within(emitter_.size, sim::Stream::size) * emitter_.size_over_life.at(life),
            colors_.at(std::lround(life * kLastSample)),
            static_cast<std::uint32_t>(index_)};
  }

 private:
  static constexpr int kLastSample = 1023;

  const sim::Emitter& emitter_;
  std::size_t index_;
  std::array<std::array<std::uint8_t, 4>, kLastSample + 1> colors_{};
};

}  // namespace

std::uint64_t write_ply(OutputFile& file, const sim::World& world, const sim::Simulation& simulation,
                        sim::Backend& backend, sim::Pages pages) {
  const std::uint64_t alive = simulation.count_alive(backend, pages);
  file.write(fmt::format(kHeader, alive));
  std::vector<Vertex> vertices;
  for (std::size_t index = 0; const sim::Segment& segment : simulation.segments()) {
    const sim::Step& step = simulation.launched()[index++];
    const VertexMaker make_vertex(world.emitters[segment.emitter], segment.emitter);
    for (std::uint32_t first = 0; first < segment.slots; first += kChunkSlots) {
      std::uint32_t slot = segment.first_slot + first;
      vertices.clear();
      for (const sim::Particle& particle :
           sim::download_particles(backend, step, first, std::min(kChunkSlots, segment.slots - first))) {
        const sim::Draws draws{step.spawn.key, step.ring.birth_number(step.ring.rank_of(slot++))};
        if (particle.alive()) vertices.push_back(make_vertex(particle, draws));
      }
      file.write(std::as_bytes(std::span(vertices)));
    }
  }
  return alive;
}

}  // namespace mote::app
