#include "layout/python/dtype.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <set>

#include "layout/error.h"
#include "layout/python/literal.h"
#include "layout/python/scalars.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

using Form = Literal::Form;

struct Dtype {
  Field field{""};  // with its offset from the record that holds it, and NumPy's alignment
  std::vector<Dtype> members{};
};

// A member as it was written.
struct Entry {
  std::string name;
  const Literal* format;
  const Literal* shape = nullptr;
  const Literal* offset = nullptr;
};

void require(bool condition, std::string_view why) {
  if (!condition) throw InputError(fmt::format("--dtype: {}", why));
}

std::size_t number_in(const Literal& literal, std::string_view what) {
  require(literal.form == Form::number, fmt::format("{} must be a whole number", what));
  return literal.number;
}

bool is_true(const Literal* flag) { return flag != nullptr && (flag->text == "True" || flag->number != 0); }

std::string_view without_module(std::string_view name) {
  for (const std::string_view module : {"np.", "numpy.", "cp.", "cupy."}) {
    if (name.starts_with(module)) return name.substr(module.size());
  }
  return name;
}

// NumPy's many names for a scalar, as a kind's letter and a size.
std::string_view canonical_scalar(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 33> kAliases{
      {{"l", "i8"},          {"L", "u8"},           {"p", "i8"},         {"P", "u8"},
       {"n", "i8"},          {"N", "u8"},           {"g", "f16"},        {"F", "c8"},
       {"D", "c16"},         {"c", "S1"},           {"bool_", "b1"},     {"byte", "i1"},
       {"ubyte", "u1"},      {"short", "i2"},       {"ushort", "u2"},    {"intc", "i4"},
       {"uintc", "u4"},      {"int", "i8"},         {"int_", "i8"},      {"uint", "u8"},
       {"intp", "i8"},       {"long", "i8"},        {"ulong", "u8"},     {"longlong", "i8"},
       {"ulonglong", "u8"},  {"half", "f2"},        {"single", "f4"},    {"float", "f8"},
       {"double", "f8"},     {"longdouble", "f16"}, {"float128", "f16"}, {"complex64", "c8"},
       {"complex128", "c16"}}};
  for (const auto& [alias, meaning] : kAliases) {
    if (name == alias) return meaning;
  }
  for (const PythonScalar& scalar : kPythonScalars) {
    if (name == scalar.numpy_name || name == std::string_view(&scalar.code, 1)) return scalar.numpy;
  }
  if (name == "complex") return "c16";
  const auto starts = [name](std::string_view prefix) { return name.starts_with(prefix); };
  return std::ranges::any_of(std::array{"M8", "m8", "datetime64", "timedelta64"}, starts) ? "i8" : name;
}

Dtype scalar(std::string_view text) {
  const bool has_order = text.find_first_of("<>=|") == 0;
  const std::string_view name = canonical_scalar(text.substr(has_order ? 1 : 0));
  std::size_t width = 0;
  const bool is_sized = name.size() > 1 && std::from_chars(&name[1], name.data() + name.size(), width).ptr ==
                                               name.data() + name.size();
  const auto known = std::ranges::find(kPythonScalars, name, &PythonScalar::numpy);
  Field field{"", 0, width, width};
  field.type = text;
  if (known != kPythonScalars.end()) {
    field.kind = known->kind;
  } else if (name == "f16") {
    field.kind = Kind::long_double;
  } else if (name == "c8" || name == "c16") {
    field.kind = Kind::floating;
    field.alignment = width / 2;
    field.extents = {2};
  } else {
    require(is_sized && name.find_first_of("SVU") == 0 && width <= kMaxPackedBytes,
            fmt::format("{:?} is not a NumPy type that a GPU can read", text));
    field.alignment = name[0] == 'U' ? 4 : 1;
    field.size = width * field.alignment;
  }
  if (text.starts_with('>') && field.alignment > 1) field.kind = Kind::big_endian;
  return {field};
}

Dtype with_shape(Dtype element, const Literal& shape) {
  const std::vector<Literal> extents = shape.is_sequence() ? shape.items : std::vector{shape};
  Field& field = element.field;
  for (const Literal& extent : std::views::reverse(extents)) {
    field.extents.insert(field.extents.begin(), number_in(extent, "a shape"));
    field.size *= extent.number;
    require(field.size <= kMaxPackedBytes, fmt::format("it has more than {} bytes", kMaxPackedBytes));
  }
  return element;
}

Dtype read(const Literal& literal, bool align);

void mark_overlaps(std::vector<Dtype>& members) {
  std::ranges::stable_sort(members, {}, [](const Dtype& member) { return member.field.offset; });
  std::size_t end = 0;
  for (Dtype& member : members) {
    member.field.in_union = member.field.offset < end;
    end = std::max(end, member.field.end());
  }
}

Dtype record(const std::vector<Entry>& entries, const Literal* itemsize, bool align) {
  Dtype whole{{"", 0, 0, 1, Kind::record, "record"}};
  std::set<std::string> names;
  for (const Entry& entry : entries) {
    Dtype member = entry.shape == nullptr ? read(*entry.format, align)
                                          : with_shape(read(*entry.format, align), *entry.shape);
    Field& field = member.field;
    const std::size_t alignment = align ? field.alignment : 1;
    field.name = entry.name.empty() ? fmt::format("f{}", names.size()) : entry.name;
    field.offset = entry.offset == nullptr ? round_up(whole.field.size, alignment)
                                           : number_in(*entry.offset, "an offset");
    require(names.insert(field.name).second, fmt::format("two fields are called {:?}", field.name));
    require(field.offset % alignment == 0,
            fmt::format("the offset of {:?} is not aligned, and NumPy refuses that with align", field.name));
    require(field.end() <= kMaxPackedBytes, fmt::format("it has more than {} bytes", kMaxPackedBytes));
    whole.field.size = std::max(whole.field.size, field.end());
    whole.field.alignment = std::max(whole.field.alignment, alignment);
    // This is how dtype.descr prints padding.
    if (!entry.name.empty() || !contains(field.type, "V")) whole.members.push_back(std::move(member));
  }
  whole.field.size = round_up(whole.field.size, whole.field.alignment);
  if (itemsize != nullptr) {
    require(number_in(*itemsize, "'itemsize'") >= whole.field.size,
            fmt::format("'itemsize' is less than the {} bytes of the fields", whole.field.size));
    whole.field.size = itemsize->number;
  }
  mark_overlaps(whole.members);
  return whole;
}

std::string field_name(const Literal& literal) {
  const Literal& name =
      literal.form == Form::tuple && literal.items.size() == 2 ? literal.items[1] : literal;  // (title, name)
  require(name.form == Form::string, "a field's name must be a string");
  return name.text;
}

Dtype from_list(const Literal& list, bool align) {
  std::vector<Entry> entries;
  for (const Literal& item : list.items) {
    const std::size_t count = item.items.size();
    require(item.is_sequence() && (count == 2 || count == 3),
            "each field must be (name, type) or (name, type, shape)");
    entries.push_back({field_name(item.items[0]), &item.items[1], count == 3 ? &item.items[2] : nullptr});
  }
  return record(entries, nullptr, align);
}

Dtype from_dict(const Literal& dict, bool align) {
  std::vector<Entry> entries;
  const Literal* names = dict.find("names");
  const Literal* formats = dict.find("formats");
  if (names == nullptr || formats == nullptr) {
    for (const Literal& item : dict.items) {
      require(item.form == Form::tuple && item.items.size() >= 2,
              "a dict needs 'names' and 'formats', or (type, offset) for each name");
      entries.push_back({item.key, item.items.data(), nullptr, &item.items[1]});
    }
    return record(entries, nullptr, align);
  }
  const Literal* offsets = dict.find("offsets");
  const std::size_t count = names->items.size();
  require(names->is_sequence() && formats->items.size() == count &&
              (offsets == nullptr || offsets->items.size() == count),
          "'names', 'formats' and 'offsets' must be lists of one length");
  entries.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    entries.push_back({field_name(names->items[index]), &formats->items[index], nullptr,
                       offsets == nullptr ? nullptr : &offsets->items[index]});
  }
  return record(entries, dict.find("itemsize"), align || is_true(dict.find("aligned")));
}

// "f4", "3f4", "(2,3)f4", or several with commas between.
Dtype from_string(std::string_view text, bool align) {
  Literal fields{Form::list};
  const bool is_record =
      contains(text.substr(text.starts_with('(') ? std::min(text.find(')'), text.size()) : 0), ",");
  do {
    text = trim(text);
    const std::size_t shape_end = text.starts_with('(')
                                      ? text.find(')') + 1
                                      : std::min(text.find_first_not_of("0123456789"), text.size());
    const std::size_t end = std::min(text.find(',', shape_end), text.size());
    const Literal shape = shape_end == 0 ? Literal{Form::tuple} : parse_literal(text.substr(0, shape_end));
    const std::string format(trim(text.substr(shape_end, end - shape_end)));
    if (!is_record) return with_shape(scalar(format), shape);
    fields.items.push_back(
        {Form::tuple,
         "",
         0,
         {{Form::string, fmt::format("f{}", fields.items.size())}, {Form::name, format}, shape}});
    text.remove_prefix(std::min(end + 1, text.size()));
  } while (!trim(text).empty());
  return from_list(fields, align);
}

Dtype read(const Literal& literal, bool align) {
  const std::vector<Literal>& items = literal.items;
  switch (literal.form) {
    case Form::string:
      return from_string(literal.text, align);
    case Form::name:
      return scalar(without_module(literal.text));
    case Form::list:
      return from_list(literal, align);
    case Form::dict:
      return from_dict(literal, align);
    case Form::tuple:
      require(items.size() == 2, "a tuple must be (type, shape)");
      if (without_module(items[0].text) == "record") return read(items[1], align);
      return with_shape(read(items[0], align), items[1]);
    case Form::call:
      require(without_module(literal.text) == "dtype" && !items.empty(),
              fmt::format("it is read as a literal, so `{}(...)` cannot be called", literal.text));
      return read(items[0], align || is_true(literal.find("align")) ||
                                (items.size() > 1 && items[1].key.empty() && is_true(&items[1])));
    case Form::number:
      break;
  }
  throw InputError("--dtype: a number is not a type");
}

void flatten(const Dtype& member, const Field* outer, std::vector<Field>& fields) {
  Field field = member.field;
  if (outer != nullptr) {
    field.name = outer->name + "." + field.name;
    field.offset += outer->offset;
    field.depth = outer->depth + 1;
  }
  fields.push_back(field);
  for (const Dtype& inner : member.members) flatten(inner, &field, fields);
}

}  // namespace

TypeLayout read_dtype(std::string_view text, bool align) {
  require(text.size() <= kMaxFormatLength, fmt::format("it is longer than {} characters", kMaxFormatLength));
  text = trim(text);
  // print() shows a simple dtype with no quotes.
  const bool is_bare = text.find_first_of("'\"[{") == std::string_view::npos && !contains(text, "dtype(") &&
                       without_module(text) == text;
  Dtype whole = is_bare ? from_string(text, align) : read(parse_literal(text), align);
  TypeLayout layout{"the dtype",
                    {Source::python, align ? "a NumPy dtype with align=True" : "a NumPy dtype"},
                    whole.field.size,
                    whole.field.alignment,
                    {}};
  if (whole.field.kind == Kind::record && whole.field.extents.empty()) {
    for (const Dtype& member : whole.members) flatten(member, nullptr, layout.fields);
  } else {
    whole.field.name = "f0";
    flatten(whole, nullptr, layout.fields);
  }
  return layout;
}

}  // namespace mote::layout
