#include <fmt/format.h>

#include <cstdint>
#include <cstring>

#include "app/assets/tidy.h"
#include "app/assets/words.h"
#include "sim/error.h"

namespace mote::app {

std::string tidy_gltf(std::string_view bytes) {
  const std::string_view text = without_mark(bytes);
  if (text[text.find_first_not_of(kBlanks)] != '{') throw BadInput("is not JSON, as a glTF file is");
  if (text[text.find_last_not_of(kBlanks)] != '}') throw BadInput("is cut off: it does not end with `}`");
  return std::string(text);
}

std::string tidy_glb(std::string_view bytes) {
  struct {
    std::uint32_t magic, version, size;
  } header{};
  if (bytes.size() < sizeof header) throw BadInput("is cut off in its header");
  if (!bytes.starts_with("glTF")) throw BadInput("does not start with `glTF`, as a GLB file does");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (bytes.size() < header.size) {
    throw BadInput(fmt::format("is cut off: it has {} of its {} bytes", bytes.size(), header.size));
  }
  return std::string(bytes);
}

}  // namespace mote::app
