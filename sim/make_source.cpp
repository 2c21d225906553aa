#include "sim/make_source.h"

#include <numbers>

#include "sim/births.h"

namespace mote::sim {
namespace {

Spawn make_spawn(const Emitter& emitter, std::int64_t seed) {
  Spawn spawn{.key = emitter_key(seed, emitter.name),
              .position = emitter.position.at(0),
              .direction = normalized(emitter.direction),
              .cone_depth = static_cast<float>(1 - std::cos(emitter.spread * std::numbers::pi / 180)),
              .speed = emitter.speed,
              .lifetime = emitter.lifetime,
              .shape = {}};
  std::visit(
      [&]<class Held>(const Held& shape) {
        if constexpr (!std::is_same_v<Held, MeshShape>) spawn.shape.add(prepared(shape));
      },
      emitter.shape);
  return spawn;
}

MeshSampler make_sampler(const MeshShape& shape, Tables& tables) {
  const std::shared_ptr<const Mesh>& mesh = shape.file.content;
  const Fit fit = mesh->fitted(shape.fit);
  return {tables.share(mesh->vertices, mesh), tables.share(mesh->triangles, mesh), fit.scale, fit.offset};
}

Track<Vec3> make_track(const Animated<Vec3>& setting, Tables& tables) {
  return {tables.keep(setting.times), tables.keep(setting.values), setting.value, setting.interpolation,
          setting.loop};
}

Track<RateKey> make_track(const Animated<double>& rate, Tables& tables) {
  std::vector<RateKey> keys{{rate.values.front(), 0}};
  for (std::size_t key = 1; key < rate.times.size(); ++key) {
    const double before = rate.values[key - 1];
    const double mean = rate.interpolation == Interpolation::hold ? before : (before + rate.values[key]) / 2;
    keys.push_back(
        {rate.values[key], keys.back().births + mean * (double{rate.times[key]} - rate.times[key - 1])});
  }
  return {tables.keep(rate.times), tables.keep(std::move(keys)), {}, rate.interpolation, rate.loop};
}

const Animated<double>* animated_rate(const Emitter& emitter) {
  const auto* rate = std::get_if<Rate>(&emitter.emission);
  return rate == nullptr || rate->amount.is_still() ? nullptr : &rate->amount;
}

}  // namespace

bool spawn_is_enough(const Emitter& emitter) {
  return emitter.position.is_still() && emitter.rotation == Animated<Vec3>{} && emitter.outward == Range{} &&
         animated_rate(emitter) == nullptr && !std::holds_alternative<MeshShape>(emitter.shape) &&
         !is_tinted(emitter);
}

Source make_source(const World& world, const Emitter& emitter, Tables& tables) {
  Source source;
  source.spawn = make_spawn(emitter, world.seed);
  if (const auto* mesh = std::get_if<MeshShape>(&emitter.shape)) source.mesh = make_sampler(*mesh, tables);
  source.position = make_track(emitter.position, tables);
  source.rotation = make_track(emitter.rotation, tables);
  if (const Animated<double>* rate = animated_rate(emitter)) source.rate = make_track(*rate, tables);

  std::vector<Tint> palette;
  palette.reserve(emitter.palette.items.size());
  for (const Color color : emitter.palette.items) palette.push_back(tint_of({color.r, color.g, color.b}));
  source.palette = tables.keep(std::move(palette));

  const Ring ring = BirthSchedule(world, emitter).ring_at(0, {});
  source.start = emitter.start;
  source.interval = ring.interval_seconds;
  source.group = ring.group;
  if (const auto* children = std::get_if<Children>(&emitter.emission))
    source.siblings = static_cast<std::uint32_t>(children->amount);
  source.outward = emitter.outward;
  source.inherit_velocity = emitter.inherit_velocity;
  return source;
}

}  // namespace mote::sim
