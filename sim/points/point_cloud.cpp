#include "sim/points/point_cloud.h"

#include <utility>

namespace mote::sim {
namespace {

constexpr double kUnitsInUsualDeposit = 64;
constexpr double kCoarsestUnit = 0x1p-13;  // of white: below the darkest level of a screen
constexpr double kRoomForNearness = 0x1p10;

double disc_area(double diameter) { return std::numbers::pi / 4 * diameter * diameter; }

}  // namespace

PointCloud::Source PointCloud::source_of(double slots, const Look& look) {
  Source source{look.size, look.brightness, look.slowest, look.rows_per_speed, slots, 0, 0};
  for (const float4& row : look.over_life) {
    const double light =
        std::max({row.x, row.y, row.z}) * disc_area(double{look.size.high} * row.w) * look.brightness.high;
    source.usual_light += light / Look::kSamples;
    source.most_light = std::max(source.most_light, light);
  }
  return source;
}

void PointCloud::simulate(const World& world) {
  const Selection points = emitters_where(world, is_points);
  if (simulation_.simulates(world, points)) return;
  Simulation wanted(world, kPlainMemory, points);
  if (wanted.page_bytes() != simulation_.page_bytes()) memory_.reset();
  simulation_ = std::move(wanted);
  launched_.clear();
}

void PointCloud::load(const World& world) {
  simulate(world);
  if (simulation_.segments().empty()) return;
  if (!memory_) memory_.emplace(backend_, simulation_.page_bytes());
  launched_.clear();

  std::vector<float4> tables;
  std::vector<Source> sources;
  for (const Emitter& emitter : world.emitters) {
    const Look look(emitter);
    tables.insert(tables.end(), look.over_life.begin(), look.over_life.end());
    tables.insert(tables.end(), look.by_speed.begin(), look.by_speed.end());
    sources.push_back(source_of(is_points(emitter) ? slots_needed(world, emitter) : 0, look));
    sources.back().stretch = emitter.stretch;
  }
  if (sources.size() != sources_.size()) tables_ = backend_.allocate(tables.size() * sizeof(float4));
  backend_.upload(tables_.get(), tables.data(), tables.size() * sizeof(float4));
  sources_ = std::move(sources);
}

// The light that 1 stands for in the image. A finer unit has less rounding noise, and more carries to book.
float PointCloud::unit_for(const Lens& lens) const {
  double slots = 0;
  double total = 0;
  double most = 0;
  for (const Source& source : sources_) {
    slots += source.slots;
    total += source.slots * source.usual_light;
    if (source.slots > 0) most = std::max(most, source.most_light);
  }
  const double pixels_per_square_metre = std::pow(double{lens.sharp_pixels_per_metre}, 2);
  const double fine = std::min(total / slots * pixels_per_square_metre / kUnitsInUsualDeposit, kCoarsestUnit);
  const double unclipped = most * pixels_per_square_metre * kRoomForNearness / Splat::kLargestDeposit;
  // A power of two, so that scaling by it is exact.
  return std::ldexp(1.0F, std::ilogb(std::clamp(std::max(fine, 2 * unclipped), 0x1p-100, 0x1p60)));
}

// Returns whether the pass is to store the particles. Memory holds whole steps only, so that play can go on.
bool PointCloud::prepare_state(Ticks time) {
  if (simulation_.steps_behind(time) == 0U) return false;
  if (is_whole_step(time)) return true;
  simulation_.advance(backend_, memory_->pages(), ticks_at_step(whole_steps(time)));
  return false;
}

void PointCloud::draw(Ticks time, const Lens& lens, float4* light, std::uint32_t* echo, const float* depths) {
  if (image_pixels_ != lens.pixels()) {
    image_.reset();
    image_pixels_ = 0;
    image_ = backend_.make_point_image(lens.pixels());
    image_pixels_ = lens.pixels();
  }
  const bool stores = prepare_state(time);
  const float unit = unit_for(lens);
  launched_.clear();
  for (const Step& step : simulation_.plan(backend_, memory_->pages(), time)) {
    const std::size_t emitter = simulation_.segments()[launched_.size()].emitter;
    const Source& source = sources_[emitter];
    const float4* table = static_cast<const float4*>(tables_.get()) + emitter * 2 * Look::kSamples;
    Splat splat{table, source.size,    source.brightness,     static_cast<float>(disc_area(1) / unit),
                lens,  source.slowest, source.rows_per_speed, depths};
    splat.lens.shutter_seconds += source.stretch;
    PointPass& pass = launched_.emplace_back(step, splat, stores ? 1 : 0);
    if (source.rows_per_speed != 0 || depths != nullptr) pass.step.tier = std::max(step.tier, Tier::fields);
    if (echo != nullptr) pass.step.echo = std::exchange(echo, echo + kEchoWords<PointPass>);
  }
  image_->add(launched_);
  if (stores) simulation_.note_stored(time);
  image_->resolve(light, unit);
}

std::uint64_t PointCloud::count_alive() const {
  return empty() ? 0 : simulation_.count_alive(backend_, memory_->pages());
}

}  // namespace mote::sim
