#include "app/lessons/recorded.h"

#include "app/lessons/layout_json.h"
#include "sim/error.h"

namespace mote::lessons {

layout::TypeLayout recorded_layout(const char* code, Variant variant, const char* side) {
  static const nlohmann::json layouts = nlohmann::json::parse(
#include "lesson_layouts.inc"
  );
  if (layouts.contains("error")) {
    throw Unavailable("this build has no layouts from nvcc to replay through: " +
                      layouts["error"].get<std::string>());
  }
  return layouts.at(code).at(name_of(variant)).at(side);
}

}  // namespace mote::lessons
