// Particles as one UsdGeomPoints prim, with a time sample for each frame.
#include <algorithm>
#include <array>
#include <optional>

#include "app/files/columns.h"
#include "app/files/usd_crate.h"
#include "sim/curve.h"

namespace mote::app {
namespace {

using sim::Record;
using Type = UsdCrate::Type;

constexpr const char* kPrim = "particles";

auto linear_color() {
  std::array<float, 256> linear{};
  for (std::size_t level = 0; level < linear.size(); ++level)
    linear.at(level) = sim::srgb_to_linear(static_cast<float>(level) / 255);
  return [linear](const Record& record) {
    return sim::Vec3{linear[record.rgba[0]], linear[record.rgba[1]], linear[record.rgba[2]]};
  };
}

std::span<const Column> columns() {
  const auto opacity = [](const Record& record) { return static_cast<float>(record.rgba[3]) / 255; };
  static const std::vector all{column("points", "point3f[]", kPosition),
                               column("velocities", "vector3f[]", kVelocity),
                               column("ids", "int64[]", kId),
                               column("widths", "float[]", &Record::size),
                               column("primvars:displayColor", "color3f[]", linear_color()),
                               column("primvars:displayOpacity", "float[]", opacity),
                               column("primvars:age", "float[]", &Record::age),
                               column("primvars:lifetime", "float[]", &Record::lifetime),
                               column("primvars:emitter", "int[]", &Record::emitter)};
  return all;
}

Type element_type(std::string_view type_name) {
  if (type_name.ends_with("3f[]")) return Type::float3;
  if (type_name == "float[]") return Type::float32;
  return type_name == "int[]" ? Type::int32 : Type::int64;
}

// The box around the particles, their widths included.
struct Extent {
  sim::Vec3 low{INFINITY, INFINITY, INFINITY};
  sim::Vec3 high{-INFINITY, -INFINITY, -INFINITY};

  void include(const Record& record) {
    const auto [x, y, z] = record.motion.position;
    const float radius = record.size / 2;
    low = {std::min(low.x, x - radius), std::min(low.y, y - radius), std::min(low.z, z - radius)};
    high = {std::max(high.x, x + radius), std::max(high.y, y + radius), std::max(high.z, z + radius)};
  }
};

class UsdWriter final : public CacheWriter {
 public:
  UsdWriter(OutputFile& file, const CacheFacts& facts) : file_(file), facts_(facts), crate_(file) {}

  void begin_frame(const CacheFrame& frame) override {
    frame_ = frame;
    extent_ = frame.particles > 0 ? Extent{} : Extent{{}, {}};
    block_.emplace(columns(), frame.particles);
    block_start_ = crate_.reserve(block_->size());
    block_->begin(file_, block_start_, ColumnBlock::Length::in_values);
  }

  void add(Records records) override {
    block_->add(file_, records);
    for (const Record& record : records) extent_.include(record);
  }

  void end_frame() override {
    time_codes_.push_back(frame_.time_code);
    extents_.push_back(crate_.array(Type::float3, 2, bytes_of(extent_)));
    for (std::size_t index = 0; index < columns().size(); ++index) {
      samples_[index].push_back(
          UsdCrate::array_at(element_type(columns()[index].type), block_start_ + block_->offset(index)));
    }
  }

  void finish() override {
    crate_.finish({{"defaultPrim", crate_.token(kPrim)},
                   {"upAxis", crate_.token("Y")},
                   {"metersPerUnit", crate_.number(1)},
                   {"framesPerSecond", crate_.number(facts_.frames_per_second)},
                   {"timeCodesPerSecond", crate_.number(facts_.frames_per_second)},
                   {"startTimeCode", crate_.number(time_codes_.front())},
                   {"endTimeCode", crate_.number(time_codes_.back())}},
                  kPrim, {{"specifier", UsdCrate::define()}, {"typeName", crate_.token("Points")}},
                  attributes());
  }

 private:
  std::vector<UsdCrate::Attribute> attributes() {
    const UsdCrate::Value times = crate_.times(time_codes_);
    const auto sampled = [&](const char* type, std::span<const UsdCrate::Value> values) {
      return UsdCrate::Fields{{"typeName", crate_.token(type)},
                              {"timeSamples", crate_.time_samples(times, values)}};
    };
    std::vector<UsdCrate::Attribute> all{
        {"extent", sampled("float3[]", extents_)},
        {"mote:emitterNames",
         {{"typeName", crate_.token("string[]")}, {"default", crate_.strings(facts_.emitter_names)}}}};
    for (std::size_t index = 0; index < columns().size(); ++index) {
      const std::string name = columns()[index].name;
      UsdCrate::Fields fields = sampled(columns()[index].type, samples_[index]);
      if (name == "widths" || name.starts_with("primvars:"))
        fields.emplace_back("interpolation", crate_.token("vertex"));
      all.push_back({name, fields});
    }
    return all;
  }

  OutputFile& file_;
  const CacheFacts& facts_;
  UsdCrate crate_;

  CacheFrame frame_{};
  Extent extent_;
  std::optional<ColumnBlock> block_;
  std::uint64_t block_start_ = 0;

  std::vector<double> time_codes_;
  std::vector<UsdCrate::Value> extents_;
  std::vector<std::vector<UsdCrate::Value>> samples_{columns().size()};
};

}  // namespace

CacheFormat usd_format() {
  return {bytes_per_particle(columns()),
          [](OutputFile& file, const CacheFacts& facts) -> std::unique_ptr<CacheWriter> {
            return std::make_unique<UsdWriter>(file, facts);
          }};
}

}  // namespace mote::app
