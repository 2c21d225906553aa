// The lessons in which a struct that the host compiler laid out goes to a kernel that nvcc compiled.
#include <fmt/format.h>

#include <bit>

#include "app/lessons/code/arch_only_member.h"
#include "app/lessons/code/array_stride.h"
#include "app/lessons/code/functor_shift.h"
#include "app/lessons/code/struct_size.h"
#include "app/lessons/experiments.h"
#include "app/lessons/fountain.h"
#include "app/lessons/parcel.h"
#include "app/lessons/recorded.h"
#include "layout/explain.h"

namespace mote::lessons {
namespace {

// The fields of `count` elements, each a size after the last.
layout::TypeLayout array_of(const layout::TypeLayout& element, std::size_t count) {
  layout::TypeLayout array = element;
  array.size *= count;
  array.fields.clear();
  for (std::size_t index = 0; index < count; ++index) {
    for (layout::Field field : element.fields) {
      field.name = element_prefix(index, count) + field.name;
      field.offset += index * element.size;
      array.fields.push_back(std::move(field));
    }
  }
  return array;
}

struct Delivery {
  Parcel parcel;
  Outcome outcome;  // `observed` has the size on the host and on the device, and then the values
};

Delivery deliver(const Lab& lab, Variant variant, Specimen specimen, const char* code, Parcel parcel,
                 std::size_t count) {
  const layout::TypeLayout host = recorded_layout(code, variant, "host");
  const layout::TypeLayout device = recorded_layout(code, variant, "device");
  const layout::Comparison all = layout::compare(array_of(host, count), array_of(device, count));
  const std::size_t host_size = parcel.bytes.size() / count;
  if (host_size != host.size) throw std::logic_error("the recorded layout is not that of the compiled type");

  Outcome outcome = begin_outcome(lab, device);
  auto device_size = static_cast<double>(device.size);
  if (lab.gpu != nullptr) {
    const Numbers found = lab.gpu->read_fields(specimen, variant, parcel.bytes);
    device_size = found.at(0);
    parcel.receive(std::span(found).subspan(1));
  } else {
    parcel.replay(*all.device);
  }
  outcome.observed = {static_cast<double>(host_size), device_size};
  outcome.rows = {
      {fmt::format("sizeof({})", host.name), std::to_string(host_size), number_text(device_size)}};
  parcel.report(all, outcome);
  outcome.comparison = layout::compare(host, device);
  outcome.finding = layout::headline(*outcome.comparison);
  return {std::move(parcel), std::move(outcome)};
}

template <class Broken, class Fixed, class Fields>
Delivery send(const Lab& lab, Variant variant, Specimen specimen, const char* code, std::size_t count,
              auto fill) {
  return deliver(lab, variant, specimen, code,
                 variant == Variant::broken ? parcel_of<Broken, Fields>(count, fill)
                                            : parcel_of<Fixed, Fields>(count, fill),
                 count);
}

// It looks like a device address, and nothing follows it.
float* made_up_pointer(std::uintptr_t offset) { return std::bit_cast<float*>(0x7F00'0000'0000 + offset); }

}  // namespace

Outcome run_functor_shift(const Lab& lab, Variant variant) {
  using namespace functor_shift;
  const auto fill = [](auto& closure, std::size_t /*index*/) {
    closure.positions = 0x200000;
    closure.velocities = 0x210000;
    closure.count = 4096;
    closure.step.z = 1;
  };
  auto [parcel, outcome] = send<broken::Closure, fixed::Closure, Fields>(
      lab, variant, Specimen::functor_shift, "functor_shift", 1, fill);
  std::ranges::rotate(outcome.observed, outcome.observed.begin() + 2);  // x, y and z come first
  const sim::Vec3 aim = parcel.arrived_vector("step");
  outcome.world = fountain_of({{.position = {-1.5F, 0.6F, 0},
                                .velocity = sim::Vec3{aim.y, aim.z, aim.x} * 8,  // the lesson's z is up
                                .count = parcel.arrived("count")}});
  return outcome;
}

Outcome run_struct_size(const Lab& lab, Variant variant) {
  using namespace struct_size;
  const auto fill = [](auto& emitter, std::size_t /*index*/) {
    emitter.axis = {0, 8, 0};
    emitter.tint = {0.25F, 0.75F, 1, 1};
    emitter.ages = made_up_pointer(0);
    emitter.count = 4000;
    emitter.sizes = made_up_pointer(0x8000);
    emitter.masses = made_up_pointer(0x10000);
    emitter.flags = 3;
  };
  auto [parcel, outcome] = send<broken::Emitter, fixed::Emitter, Fields>(lab, variant, Specimen::struct_size,
                                                                         "struct_size", 1, fill);
  outcome.trace.begin = 2 * sizeof(::float4);
  outcome.world = fountain_of({{.velocity = parcel.arrived_vector("axis"),
                                .color = parcel.arrived_vector("tint"),
                                .count = parcel.arrived("count")}});
  return outcome;
}

Outcome run_array_stride(const Lab& lab, Variant variant) {
  using namespace array_stride;
  const auto fill = [](auto& emitter, std::size_t index) {
    emitter.position = {3 * (static_cast<float>(index) - 1), 0.5F, 0, 2};
    emitter.velocity = {0, 7, 0, 2};
    emitter.color = {1, 0.7F, 0.3F, 1};
  };
  auto [parcel, outcome] = send<broken::Emitter, fixed::Emitter, Fields>(lab, variant, Specimen::array_stride,
                                                                         "array_stride", kEmitters, fill);
  // From the end of element 0 into element 1.
  outcome.trace.begin = sizeof(fixed::Emitter) - sizeof(::float4);
  outcome.trace.end = sizeof(fixed::Emitter) + 2 * sizeof(::float4);
  std::vector<Jet> jets;
  for (std::size_t index = 0; index < kEmitters; ++index) {
    const std::string element = element_prefix(index, kEmitters);
    jets.push_back({.position = parcel.arrived_vector(element + "position"),
                    .velocity = parcel.arrived_vector(element + "velocity"),
                    .spread = 6,
                    .color = parcel.arrived_vector(element + "color"),
                    .count = 2000});
  }
  outcome.world = fountain_of(jets);
  return outcome;
}

Outcome run_arch_only_member(const Lab& lab, Variant variant) {
  using namespace arch_only_member;
  const auto fill = [](auto& jet, std::size_t /*index*/) {
    jet.speed = 7;
    jet.spread = 20;
  };
  auto [parcel, outcome] = send<broken::Jet, fixed::Jet, Fields>(lab, variant, Specimen::arch_only_member,
                                                                 "arch_only_member", 1, fill);
  outcome.world =
      fountain_of({{.velocity = {0, parcel.arrived("speed"), 0}, .spread = parcel.arrived("spread")}});
  return outcome;
}

}  // namespace mote::lessons
