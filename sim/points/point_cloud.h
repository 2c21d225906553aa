// A world's emitters of points: their state in plain memory, and their light as a picture.
#pragma once

#include "sim/points/splat.h"
#include "sim/simulation.h"

namespace mote::sim {

class PointCloud {
 public:
  explicit PointCloud(Backend& backend) : backend_(backend) {}

  // `world` must be valid. If this throws Unavailable, the cloud is empty.
  void load(const World& world);
  // The first half of load(): it frees the memory, unless `world` needs just as much.
  void simulate(const World& world);

  [[nodiscard]] bool empty() const { return !memory_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

  // Brings the points to `time` and writes their linear light, a float4 for each pixel, rows from the
  // bottom up. If `echo` is given, each launch reports to it in turn, kEchoWords<PointPass> apart.
  // If `depths` is given, it has one for each pixel, and points that are further away are left out.
  void draw(Ticks time, const Lens& lens, float4* light, std::uint32_t* echo = nullptr,
            const float* depths = nullptr);
  // Says that `light` no longer holds the last picture, which draw() would only amend.
  void forget_picture() { image_pixels_ = 0; }
  [[nodiscard]] const std::vector<PointPass>& launched() const { return launched_; }

  // At the last whole step drawn. It waits for the back end.
  [[nodiscard]] std::uint64_t count_alive() const;

 private:
  struct Source {
    Range size;
    Range brightness;
    float slowest;
    float rows_per_speed;
    double slots;
    double usual_light;  // of one particle, times its area in square metres
    double most_light;
    float stretch = 0;
  };

  static Source source_of(double slots, const Look& look);
  [[nodiscard]] float unit_for(const Lens& lens) const;
  [[nodiscard]] bool prepare_state(Ticks time);

  Backend& backend_;
  Simulation simulation_{{}};
  std::optional<PlainPages> memory_;
  std::vector<Source> sources_;
  Buffer tables_{nullptr, nullptr};
  std::unique_ptr<PointImage> image_;
  std::uint32_t image_pixels_ = 0;
  std::vector<PointPass> launched_;
};

}  // namespace mote::sim
