#include "layout/read/type_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "layout/error.h"
#include "layout/read/record.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

// A direct member of a record, once bases and unnamed unions are flattened into it.
struct Member {
  Field field;
  Die type;
  std::string base;  // that it was inherited from, if any
};

Kind scalar_kind(const Die& type) {
  const std::string name = type.name();
  // The sign of these differs between hosts, and nvcc follows its host.
  if (name == "char" || name == "wchar_t") return Kind::integer;
  switch (type.number(DW_AT_encoding).value_or(0)) {
    case DW_ATE_boolean:
      return Kind::boolean;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
      return Kind::signed_integer;
    case DW_ATE_float:
    case DW_ATE_complex_float:
      // nvcc calls its long double `double`, and gives it 16 bytes.
      return contains(name, "long double") ||
                     (name == "double" && type.number(DW_AT_byte_size) > sizeof(double))
                 ? Kind::long_double
                 : Kind::floating;
    default:
      return Kind::unsigned_integer;
  }
}

bool is_windows_sized(const Die& type) {
  const std::string name = type.name();
  return name == "wchar_t" || (contains(name, "long") && !contains(name, "long long"));
}

std::size_t extent_of(const Die& subrange) {
  if (const auto count = subrange.number(DW_AT_count)) return *count;
  const auto last = subrange.number(DW_AT_upper_bound);
  return last ? *last + 1 : 0;
}

// From the start of the record. Before DWARF 4, bits were counted from the top of a storage unit.
std::size_t first_bit_of(const Die& member) {
  if (const auto direct = member.number(DW_AT_data_bit_offset)) return *direct;
  return (member.member_offset() + member.number(DW_AT_byte_size).value_or(0)) * 8 -
         member.number(DW_AT_bit_offset).value_or(0) - *member.number(DW_AT_bit_size);
}

// A member that a derived class hides, or that two bases share, is called `Base::x`, and then `Base::x#2`.
void make_names_unique(std::vector<Member>& members) {
  std::map<std::string, int> uses;
  for (const Member& member : members) ++uses[member.field.name];
  std::map<std::string, int> seen;
  for (auto& [field, type, base] : members) {
    if (uses[field.name] == 1 || base.empty()) continue;
    field.nameable = false;
    field.name = base + "::" + field.name;
    if (const int count = ++seen[field.name]; count > 1) field.name += fmt::format("#{}", count);
  }
}

class LayoutReader {
 public:
  LayoutReader(const ObjectFile& object, Origin origin) : object_(object) {
    layout.origin = std::move(origin);
  }

  Place place_of(const Die& die) {
    const std::string spelled = die.file();
    if (spelled.empty()) return {};
    auto [known, is_new] = real_paths_.try_emplace(spelled);
    std::error_code ignored;
    if (is_new) known->second = std::filesystem::weakly_canonical(spelled, ignored);
    return {known->second, die.number(DW_AT_decl_line).value_or(0)};
  }

  // `field` comes with its name and place. This adds what its type says, and then its members.
  void add_field(Field field, const Die& declared_type) {
    if (layout.fields.size() == kMaxFields) {
      throw InputError(fmt::format("a type has more than {} fields, counting nested ones", kMaxFields));
    }
    field.type = type_name(declared_type);
    Die type = declared_type.peeled();
    for (; type.tag() == DW_TAG_array_type; type = type.type().peeled()) {
      for (const Die& subrange : type.children()) field.extents.push_back(extent_of(subrange));
      field.type = type_name(type.type());
    }
    const std::size_t element_size = classify(field, type);
    field.size = field.bits != 0 ? (field.first_bit + field.bits + 7) / 8 : element_size * field.elements();
    if (field.bits != 0) field.unit_size = element_size;
    layout.fields.push_back(field);
    if (field.kind == Kind::record && field.size != 0) add_members(type, &field);
  }

  void add_members(const Die& record, const Field* outer) {
    Field start{"", outer == nullptr ? 0 : outer->offset};
    std::string prefix;
    if (outer != nullptr) {
      start.depth = outer->depth + 1;
      start.nameable = outer->nameable;
      prefix = outer->name;
      for (std::size_t rank = 0; rank < outer->extents.size(); ++rank) prefix += "[0]";
      prefix += '.';
    }
    std::vector<Member> members;
    gather(record, start, "", members);
    // The compilers list bases in different orders.
    std::ranges::stable_sort(members, {}, [](const Member& member) { return member.field.offset; });
    make_names_unique(members);
    for (Member& member : members) {
      member.field.name.insert(0, prefix);
      add_field(member.field, member.type);
    }
  }

  TypeLayout layout;

 private:
  void note(Feature feature) {
    if (!layout.has(feature)) layout.features.push_back(feature);
  }

  // Sets the kind, and gives the size of one element.
  std::size_t classify(Field& field, const Die& type) {
    const std::size_t word = object_.pointer_size();
    const std::size_t size = type.number(DW_AT_byte_size).value_or(word);
    const auto as_pair = [&field](std::size_t half) {
      field.extents.push_back(2);
      return half;
    };
    if (type.is_record()) {
      // CUDA's half is a struct around its bits.
      field.kind = type.name() == "__half" ? Kind::floating : Kind::record;
      field.type_defined = place_of(type);
      return size;
    }
    switch (type.tag()) {
      case DW_TAG_base_type:
        if (is_windows_sized(type)) note(Feature::windows_sized_scalar);
        field.kind = scalar_kind(type);
        return type.number(DW_AT_encoding) == DW_ATE_complex_float ? as_pair(size / 2) : size;
      case DW_TAG_enumeration_type:
        if (type.has(DW_AT_type) && is_windows_sized(type.type().peeled()))
          note(Feature::windows_sized_scalar);
        field.kind = Kind::integer;
        return size;
      case DW_TAG_ptr_to_member_type:
        note(Feature::member_pointer);
        field.kind = Kind::integer;
        return type.type().peeled().tag() == DW_TAG_subroutine_type && !type.has(DW_AT_byte_size)
                   ? as_pair(word)
                   : size;
      default:
        field.kind = Kind::pointer;
        if (const auto target = type.reference(DW_AT_type); target && target->peeled().is_record()) {
          field.points_to = type_name(*target);
        }
        return size;
    }
  }

  void gather(const Die& record, const Field& start, const std::string& base, std::vector<Member>& members) {
    if (record.has(DW_AT_declaration)) {
      throw CannotTell(fmt::format("the compiler left '{}' out of its debug information", record.name()));
    }
    for (const Feature feature : inheritance_features(record)) note(feature);
    std::vector<Part> parts = parts_of(record);
    // Only the running program knows where a virtual base lies.
    std::erase_if(parts, [](const Part& part) { return part.role == Role::virtual_base; });
    for (const Part& part : parts) {
      Field field = start;
      field.in_union = start.in_union || record.tag() == DW_TAG_union_type;
      field.nameable = start.nameable && part.die.is_public_in(record) && part.role != Role::vtable_pointer;
      field.bits = part.die.number(DW_AT_bit_size).value_or(0);
      field.offset += field.bits != 0 ? first_bit_of(part.die) / 8 : part.die.member_offset();
      field.first_bit = field.bits != 0 ? first_bit_of(part.die) % 8 : 0;
      if (part.role == Role::base) add_base(part, parts);
      if (part.role == Role::base || part.role == Role::unnamed_member) {
        gather(part.die.type().peeled(), field, part.role == Role::base ? part.name : base, members);
      } else {
        field.name = part.name;
        field.declared = place_of(part.die);
        members.push_back({field, part.die.type(), base});
      }
    }
  }

  void add_base(const Part& base, const std::vector<Part>& siblings) {
    const Die type = base.die.type().peeled();
    if (is_empty_class(type)) return;
    const std::size_t start = base.die.member_offset();
    std::size_t room = 0;
    for (const Part& other : siblings) {
      const std::size_t offset =
          other.die.has(DW_AT_bit_size) ? first_bit_of(other.die) / 8 : other.die.member_offset();
      if (offset > start && (room == 0 || offset - start < room)) room = offset - start;
    }
    layout.bases.push_back({base.name, type.number(DW_AT_byte_size).value_or(0), room});
  }

  const ObjectFile& object_;
  std::map<std::string, std::string> real_paths_;
};

// What compile/probe.cpp wrote.
class Probe {
 public:
  explicit Probe(const ObjectFile& object) : unit_(object.unit()), list_(member(unit_, "mote_probe")) {
    for (const Die& parameter : member(list_, "mote_slots").type().children()) {
      const Die slot = parameter.type().peeled();
      // nvcc passes a class with a copy constructor by address.
      slots.push_back(slot.is_record() ? slot : slot.type().peeled());
    }
  }

  static Die member(const Die& scope, const char* name) {
    if (const auto found = scope.child(name)) return found->type().peeled();
    throw CannotTell("the compiler left the probe out of its debug information");
  }

  static std::size_t length(const Die& scope, const char* array) {
    return extent_of(member(scope, array).children().at(0));
  }

  [[nodiscard]] Origin origin() const {
    if (list_.child("mote_arch")) {
      const std::size_t version = length(list_, "mote_version");
      return {Source::device_compiler,
              fmt::format("nvcc {}.{} for sm_{}", version / 100, version % 100, length(list_, "mote_arch"))};
    }
    // "GNU C++20 14.4.0 -mtune=generic", or "clang version 20.1.8 (where from)"
    const std::string producer = unit_.text(DW_AT_producer);
    const std::string named = producer.substr(0, std::min(producer.find(" -"), producer.find(" (")));
    return {Source::host_compiler,
            (contains(named, "clang") ? "clang" : "g++") + named.substr(named.rfind(' '))};
  }

  std::vector<Die> slots;

 private:
  Die unit_;
  Die list_;
};

}  // namespace

std::vector<std::optional<TypeLayout>> read_types(const ObjectFile& object) {
  const Probe probe(object);
  std::vector<std::optional<TypeLayout>> layouts;
  for (const Die& slot : probe.slots) {
    if (slot.child("mote_abstract")) {
      layouts.emplace_back();
      continue;
    }
    LayoutReader reader(object, probe.origin());
    const Die type = Probe::member(slot, "mote_value");
    if (type.is_record()) {
      reader.add_members(type, nullptr);
      reader.layout.size = type.number(DW_AT_byte_size).value_or(0);
      reader.layout.defined = reader.place_of(type);
    } else {
      Field value{"value"};
      value.nameable = false;
      reader.add_field(value, type);
      reader.layout.size = reader.layout.fields.front().size;
    }
    reader.layout.alignment = Probe::length(slot, "mote_alignment");
    layouts.emplace_back(std::move(reader.layout));
  }
  return layouts;
}

TypeLayout read_kernel(const ObjectFile& object, const std::vector<Parameter>& parameters) {
  const Probe probe(object);
  if (probe.slots.size() != parameters.size()) {
    throw CannotTell(fmt::format("the kernel has {} parameters for {}, and {} in the cubin",
                                 probe.slots.size(), probe.origin().describe(), parameters.size()));
  }
  LayoutReader reader(object, probe.origin());
  TypeLayout& layout = reader.layout;
  layout.is_kernel = true;
  layout.alignment = 1;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Die& slot = probe.slots[index];
    const std::size_t alignment = Probe::length(slot, "mote_alignment");
    const std::size_t first = layout.fields.size();
    reader.add_field({parameters[index].name, parameters[index].offset, 0, alignment},
                     slot.child("mote_value")->type());
    // A parameter block has no tail padding.
    layout.size = std::max(layout.size, layout.fields[first].end());
    layout.alignment = std::max(layout.alignment, alignment);
  }
  return std::move(layout);
}

}  // namespace mote::layout
