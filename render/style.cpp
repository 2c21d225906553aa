#include "render/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "sim/random.h"

namespace mote::render {
namespace {

static_assert(offsetof(Style, picture) == 6 * sizeof(float4) &&
                  offsetof(Style, over_life) == 16 * sizeof(float4),
              "shaders/particle.glsl counts the rows");

sim::Range in_turns(sim::Range degrees) { return {degrees.low / 360, degrees.high / 360}; }

// A sphere is solid, however its opacity fades.
sim::EmitterLook as_drawn(sim::EmitterLook emitter) {
  if (emitter.draw != sim::Draw::spheres) return emitter;
  emitter.opacity = 1;
  emitter.opacity_over_life = {{0}, {1}};
  return emitter;
}

}  // namespace

Style::Style(const sim::EmitterLook& emitter, const sim::Segment& segment, float own_picture)
    : positions(segment.positions),
      velocities(segment.velocities),
      tints(segment.tints),
      slots(segment.slots),
      size(emitter.size),
      brightness(emitter.brightness),
      angle(in_turns(emitter.angle)),
      spin(in_turns(emitter.spin)),
      stretch(emitter.stretch),
      covers(is_blended(emitter) ? 1 : 0),
      picture(own_picture) {
  const sim::Look look(as_drawn(emitter));
  slowest = look.slowest;
  rows_per_speed = look.rows_per_speed;
  largest_size = look.largest_size;
  over_life = look.over_life;
  by_speed = look.by_speed;
  for (int sample = 0; sample < kSamples; ++sample)
    opacities.at(sample) =
        covers * appearance_at(emitter, static_cast<float>(sample) / (kSamples - 1)).opacity;
  if (const auto& texture = emitter.texture.content) {
    const auto longer = static_cast<float>(std::max(texture->width, texture->height));
    width = static_cast<float>(texture->width) / longer;
    height = static_cast<float>(texture->height) / longer;
  }
}

void Style::follow(const sim::Ring& ring, std::uint32_t first_slot) {
  const std::int64_t last = std::int64_t{ring.head} - first_slot;
  this_lap = ring.newest - static_cast<std::uint64_t>(last);
  last_lap = this_lap - ring.capacity;
  last_of_this_lap = std::clamp<std::int64_t>(last, -1, slots);
}

std::string Style::defines() {
  const auto stream = [](const char* name, sim::Stream value) {
    return fmt::format("#define STREAM_{} {}U\n", name, static_cast<int>(value));
  };
  return fmt::format(
             "#define LOOK_SAMPLES {}\n#define STYLE_ROWS {}\n#define DISC ({:.1f})\n#define PUFF ({:.1f})\n",
             kSamples, sizeof(Style) / sizeof(float4), kDisc, kPuff) +
         stream("SIZE", sim::Stream::size) + stream("BRIGHTNESS", sim::Stream::brightness) +
         stream("ANGLE", sim::Stream::angle) + stream("SPIN", sim::Stream::spin) +
         stream("PUFF", sim::Stream::puff);
}

}  // namespace mote::render
