// The lessons in which a kernel's arguments are packed into one buffer, by a format of Python's struct
// module.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "app/lessons/code/nan_from_int.h"
#include "app/lessons/code/packed_arguments.h"
#include "app/lessons/experiments.h"
#include "app/lessons/parcel.h"
#include "app/lessons/recorded.h"
#include "layout/explain.h"
#include "layout/python/pairing.h"
#include "layout/python/struct_format.h"

namespace mote::lessons {
namespace {

// As struct.pack() does.
template <class... Arguments>
Bytes pack(const layout::TypeLayout& format, const Arguments&... arguments) {
  Bytes bytes(format.size);
  std::size_t index = 0;
  (std::memcpy(&bytes.at(format.fields.at(index++).offset), &arguments, sizeof arguments), ...);
  return bytes;
}

template <class Word>
std::array<Word, 4> words_of(const Bytes& bytes) {
  std::array<Word, 4> words{};
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), sizeof words));
  return words;
}

std::uint64_t output_address(const Lab& lab) { return lab.gpu == nullptr ? 0 : lab.gpu->output_address(); }

}  // namespace

Outcome run_packed_arguments(const Lab& lab, Variant variant) {
  using namespace packed_arguments;
  const layout::TypeLayout format =
      layout::read_struct_format(variant == Variant::broken ? broken::kFormat : fixed::kFormat);
  const layout::TypeLayout kernel = recorded_layout("packed_arguments", variant, "device");
  constexpr std::array<std::int32_t, 4> kValue{1, 2, 3, 4};
  Parcel parcel{pack(format, output_address(lab), kValue), {}};
  for (std::size_t part = 0; part < kValue.size(); ++part) {
    parcel.values.push_back(
        {.name = fmt::format("value.{}", "xyzw"[part]), .sent = static_cast<double>(kValue.at(part))});
  }
  if (lab.gpu != nullptr) {
    const auto output =
        words_of<std::int32_t>(lab.gpu->launch_packed(PackedKernel::fill, variant, parcel.bytes));
    parcel.receive(Numbers(output.begin(), output.end()));
  } else {
    parcel.replay(kernel);
  }
  Outcome outcome = begin_outcome(lab, kernel);
  outcome.comparison = layout::compare_python(format, kernel);
  outcome.finding = layout::headline(*outcome.comparison);
  parcel.report(*outcome.comparison, outcome);
  return outcome;
}

Outcome run_nan_from_int(const Lab& lab, Variant variant) {
  using namespace nan_from_int;
  const layout::TypeLayout format = layout::read_struct_format(kFormat);
  const layout::TypeLayout kernel = recorded_layout("nan_from_int", variant, "device");
  constexpr std::int32_t kSign = -1;
  constexpr std::int32_t kCount = 64;
  Parcel parcel{pack(format, output_address(lab), output_address(lab), kSign, kCount),
                {{.name = "sign", .sent = kSign}, {.name = "count", .sent = kCount}}};
  float output = 0;
  if (lab.gpu != nullptr) {
    const auto dst = words_of<float>(lab.gpu->launch_packed(PackedKernel::shuffle, variant, parcel.bytes));
    output = dst[0];
    parcel.receive(Numbers{dst[1], dst[2]});
  } else {
    parcel.replay(kernel);
    const auto sign = static_cast<int>(parcel.arrived("sign"));
    output = variant == Variant::broken ? broken::to_output(sign) : fixed::to_output(sign);
  }
  Outcome outcome = begin_outcome(lab, kernel);
  for (const layout::Field* parameter : kernel.members())
    outcome.observed.push_back(static_cast<double>(parameter->offset));
  outcome.comparison = layout::compare_python(format, kernel);
  outcome.finding = fmt::format("the checker says {}: {}, at {}", outcome.comparison->verdict(),
                                layout::headline(*outcome.comparison), fmt::join(outcome.observed, ", "));
  parcel.report(*outcome.comparison, outcome);
  outcome.observed.push_back(std::bit_cast<std::uint32_t>(output));  // as bits, since JSON has no NaN
  outcome.rows.push_back({"dst[0]", number_text(kSign), number_text(output)});
  return outcome;
}

}  // namespace mote::lessons
