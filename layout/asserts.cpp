#include "layout/asserts.h"

#include <fmt/format.h>

#include "layout/text.h"

namespace mote::layout {
namespace {

constexpr const char* kParameterType = R"(#include <tuple>

template <std::size_t N, class... Ts>
typename std::tuple_element<N, std::tuple<Ts...>>::type kernel_parameter(void (*)(Ts...));
)";

class AssertWriter {
 public:
  // The asserts stand in a struct, so that the alias that offsetof needs for a template stays local.
  void add_type(const TypeLayout& layout, const std::string& spelling, const Field* parameter) {
    const std::string label = parameter == nullptr ? layout.name : parameter->name;
    std::string holder = "layout_of_" + layout.name + (parameter == nullptr ? "" : "_" + label);
    for (char& character : holder) character = is_word_character(character) ? character : '_';
    text += fmt::format("\n// {}, as laid out by {}\nstruct {} {{\n  using Checked = {};\n", label,
                        layout.origin.detail, holder, spelling);
    add("sizeof(Checked)", parameter == nullptr ? layout.size : parameter->size, label);
    add("alignof(Checked)", parameter == nullptr ? layout.alignment : parameter->alignment, label);
    add_members(layout, parameter, parameter);
    text += "};\n";
  }

  std::string text;

 private:
  void add(const std::string& expression, std::size_t value, const std::string& label) {
    text +=
        fmt::format("  static_assert({} == {}, \"{} differs from the device\");\n", expression, value, label);
  }

  void add_members(const TypeLayout& layout, const Field* record, const Field* parameter) {
    for (const Field* field : layout.members(record)) {
      // Members with reserved names belong to one compiler or library, and another may not have them.
      if (!field->nameable || field->bits != 0 || field->member_name().starts_with("__") ||
          field->member_name().starts_with("_M_") || field->type.ends_with('&') || field->size == 0) {
        continue;
      }
      const std::string path = field->name.substr(parameter == nullptr ? 0 : parameter->name.size() + 1);
      add(fmt::format("offsetof(Checked, {})", path),
          field->offset - (parameter == nullptr ? 0 : parameter->offset), field->name);
      add(fmt::format("sizeof(static_cast<Checked*>(nullptr)->{})", path), field->size, field->name);
      add_members(layout, field, parameter);
    }
  }
};

}  // namespace

std::string static_asserts(std::span<const Comparison> comparisons) {
  AssertWriter writer{"#include <cstddef>\n"};
  for (const Comparison& comparison : comparisons) {
    if (!comparison.device) continue;
    TypeLayout device = *comparison.device;
    for (Field& field : device.fields) {
      const Field* on_host = comparison.host.find(field.name);
      field.nameable = on_host != nullptr && on_host->nameable;
    }
    if (!device.is_kernel) {
      writer.add_type(device, device.name, nullptr);
      continue;
    }
    writer.text += kParameterType;
    for (std::size_t index = 0; const Field* parameter : device.members()) {
      writer.add_type(device, fmt::format("decltype(kernel_parameter<{}>(&{}))", index++, device.name),
                      parameter);
    }
  }
  return writer.text;
}

}  // namespace mote::layout
