#include "layout/python/struct_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "layout/error.h"
#include "layout/python/scalars.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

struct Item {
  Kind kind;
  std::size_t size;
  std::size_t scalars = 1;
};

std::optional<Item> item_for(char code, bool is_native) {
  if (code == 'l' || code == 'L') code = (is_native ? "qQ" : "iI")[code == 'L' ? 1 : 0];
  if (is_native && (code == 'n' || code == 'N')) code = code == 'n' ? 'q' : 'Q';
  if (is_native && code == 'P') return Item{Kind::pointer, 8};
  if (code == 'x' || code == 's' || code == 'p') return Item{Kind::bytes, 1};
  if (code == 'c') return Item{Kind::integer, 1};
  if (code == 'F' || code == 'D') return Item{Kind::floating, code == 'F' ? 4U : 8U, 2};
  const auto scalar = std::ranges::find(kPythonScalars, code, &PythonScalar::code);
  return scalar == kPythonScalars.end() ? std::nullopt : std::optional(Item{scalar->kind, scalar->size});
}

}  // namespace

TypeLayout read_struct_format(std::string_view format) {
  if (format.size() > kMaxFormatLength)
    throw InputError(fmt::format("--packed is longer than {} characters", kMaxFormatLength));
  TypeLayout layout{
      "the format", {Source::python, fmt::format("Python's struct format {:?}", format)}, 0, 1, {}};
  const bool has_mode = format.find_first_of("@=<>!") == 0;
  const char mode = has_mode ? format[0] : '@';
  for (std::size_t at = has_mode ? 1 : 0; at < format.size(); ++at) {
    if (trim(format.substr(at, 1)).empty()) continue;
    const auto refuse = [&](std::string_view why) {
      return InputError(fmt::format("--packed, character {}: {}", at + 1, why));
    };
    std::size_t count = 1;
    const auto [after, error] = std::from_chars(&format[at], format.data() + format.size(), count);
    if (error == std::errc::result_out_of_range || count > kMaxPackedBytes)
      throw refuse("the count is too large");
    at = static_cast<std::size_t>(after - format.data());
    if (at == format.size()) throw refuse("a count needs a letter after it");
    const char code = format[at];
    const std::optional<Item> item = item_for(code, mode == '@');
    if (!item) {
      throw refuse(item_for(code, true)
                       ? fmt::format("Python allows {:?} only in native mode, and not after {:?}", code, mode)
                       : fmt::format("{:?} is not a letter of Python's struct module", code));
    }
    if (mode == '@') {
      layout.size = round_up(layout.size, item->size);
      layout.alignment = std::max(layout.alignment, item->size);
    }
    Field field{fmt::format("#{}", layout.fields.size() + 1), layout.size,
                item->size * item->scalars * count};
    field.kind = (mode == '>' || mode == '!') && item->size > 1 ? Kind::big_endian : item->kind;
    field.type = std::string(1, code);
    if (item->kind != Kind::bytes && count * item->scalars > 1) field.extents = {count * item->scalars};
    layout.size = field.end();
    if (layout.size > kMaxPackedBytes)
      throw refuse(fmt::format("the format packs more than {} bytes", kMaxPackedBytes));
    if (code != 'x' && count != 0) layout.fields.push_back(field);
  }
  return layout;
}

}  // namespace mote::layout
