// A struct that the learner builds. It is only ever written as source: the compilers say where things lie.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace mote::lessons {

struct Playground {
  static constexpr std::array kTypes{"char",   "short",  "int",    "float", "double",  "void*",
                                     "float2", "float3", "float4", "int4",  "double2", "long double"};
  static constexpr std::array kAlignments{0, 1, 2, 4, 8, 16, 32};  // 0 leaves it to the compiler
  static constexpr std::size_t kMaxMembers = 12;
  static constexpr const char* kTypeName = "Particle";

  struct Alignments {
    int host = 0;
    int device = 0;

    bool operator==(const Alignments&) const = default;
  };

  struct Member {
    char name;
    std::string type;
    Alignments alignments{};  // exact, so it can be less than the type's own

    bool operator==(const Member&) const = default;
  };

  std::vector<Member> members{{'a', "float"}, {'b', "float4", {.host = 4}}, {'c', "int"}};
  Alignments whole;  // at least

  // With the first name that is free. There must be fewer than kMaxMembers.
  void add_member();
  [[nodiscard]] std::string source() const;

  bool operator==(const Playground&) const = default;
};

}  // namespace mote::lessons
