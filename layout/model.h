// A type's layout as one side sees it. The numbers always come from a compiler or a device, never from
// our own idea of the rules, and they carry their origin with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace mote::layout {

enum class Source : std::uint8_t { host_compiler, device_compiler, running_device };

struct Origin {
  Source source;
  std::string detail;  // which compiler or device

  [[nodiscard]] std::string describe() const {
    if (source == Source::running_device) return "measured on " + detail;
    return detail + (source == Source::device_compiler ? ", device pass at build time" : "");
  }
};

struct Field {
  std::string name;
  std::size_t offset = 0;
  std::size_t size = 0;
  std::size_t alignment = 0;
};

struct TypeLayout {
  std::string name;
  Origin origin;
  std::size_t size = 0;
  std::size_t alignment = 0;
  std::vector<Field> fields;

  [[nodiscard]] const Field* find(const std::string& field_name) const {
    for (const Field& field : fields) {
      if (field.name == field_name) return &field;
    }
    return nullptr;
  }
};

}  // namespace mote::layout
