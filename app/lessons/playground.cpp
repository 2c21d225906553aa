#include "app/lessons/playground.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::lessons {

void Playground::add_member() {
  char name = 'a';
  while (std::ranges::count(members, name, &Member::name) != 0) ++name;
  members.push_back({name, "float"});
}

std::string Playground::source() const {
  const auto definition = [this](int Alignments::* side) {
    std::string text = fmt::format(
        "struct {}{} {{\n", whole.*side == 0 ? "" : fmt::format("__attribute__((aligned({}))) ", whole.*side),
        kTypeName);
    for (const Member& member : members) {
      // `aligned` alone could only raise the alignment.
      const int alignment = member.alignments.*side;
      text +=
          fmt::format("  {} {}{};\n", member.type, member.name,
                      alignment == 0 ? "" : fmt::format(" __attribute__((packed, aligned({})))", alignment));
    }
    return text + "};\n";
  };
  return fmt::format("#include <vector_types.h>\n#ifdef __CUDACC__\n{}#else\n{}#endif\n",
                     definition(&Alignments::device), definition(&Alignments::host));
}

}  // namespace mote::lessons
