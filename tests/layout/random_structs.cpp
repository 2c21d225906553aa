#include "tests/layout/random_structs.h"

#include <fmt/format.h>

#include <array>
#include <random>

namespace mote::test {
namespace {

constexpr const char* kPreamble = R"(#include <vector_types.h>
#ifdef __CUDA_ARCH__
#define WIDE alignas(16)
typedef float real;
#else
#define WIDE
typedef double real;
#endif
)";

constexpr std::array kTypes{"char",      "unsigned char", "short",  "int",    "unsigned",
                            "long long", "float",         "double", "float*", "float2",
                            "float3",    "float4",        "uchar3", "short4", "double2"};
constexpr std::size_t kMostPathsToNest = 12;

class Generator {
 public:
  Generator(unsigned seed, bool two_faced) : engine_(seed), two_faced_(two_faced) {}

  void add_struct() {
    RandomStruct made{fmt::format("S{}", header.structs.size()), {}, {}};
    std::string head = "struct " + made.name;
    if (const RandomStruct* base = earlier(); base != nullptr && one_in(4)) {
      head += " : " + base->name;
      made.paths = base->paths;
      made.bit_fields = base->bit_fields;
    }
    std::string body;
    for (std::size_t count = 1 + below(6); count > 0; --count) body += "  " + member(made) + "\n";
    const bool packed = two_faced_ && one_in(8);
    header.source += fmt::format("{}{} {{\n{}}};\n{}", packed ? "#pragma pack(push, 2)\n" : "", head, body,
                                 packed ? "#pragma pack(pop)\n" : "");
    header.structs.push_back(made);
  }

  RandomHeader header{kPreamble, {}};

 private:
  // Not a distribution, whose results differ between standard libraries.
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  std::string fresh_name() { return fmt::format("m{}", names_++); }

  const RandomStruct* earlier() {
    if (header.structs.empty()) return nullptr;
    const RandomStruct& chosen = header.structs[below(header.structs.size())];
    return chosen.paths.size() <= kMostPathsToNest ? &chosen : nullptr;
  }

  std::string plain_member(RandomStruct& made) {
    const char* type = two_faced_ && one_in(20) ? "real" : kTypes.at(below(kTypes.size()));
    const std::string name = made.paths.emplace_back(fresh_name());
    return fmt::format("{} {}{};", type, name, one_in(4) ? fmt::format("[{}]", 1 + below(4)) : "");
  }

  std::string member(RandomStruct& made) {
    if (one_in(7)) {
      const std::string name = made.bit_fields.emplace_back(fresh_name());
      return fmt::format("unsigned {} : {};", name, 1 + below(20));
    }
    if (one_in(8)) {
      const std::string first = plain_member(made);
      return fmt::format("union {{ {} {} }};", first, plain_member(made));
    }
    if (const RandomStruct* inner = earlier(); inner != nullptr && one_in(4)) {
      const std::string name = made.paths.emplace_back(fresh_name());
      const bool is_array = one_in(3);
      const std::string prefix = name + (is_array ? "[0]." : ".");
      for (const std::string& path : inner->paths) made.paths.push_back(prefix + path);
      for (const std::string& path : inner->bit_fields) made.bit_fields.push_back(prefix + path);
      return fmt::format("{} {}{};", inner->name, name, is_array ? "[2]" : "");
    }
    const char* attribute = two_faced_ && one_in(20) ? "WIDE " : "";
    return attribute + plain_member(made);
  }

  std::mt19937 engine_;
  bool two_faced_;
  int names_ = 0;
};

}  // namespace

RandomHeader random_header(unsigned seed, int count, bool two_faced) {
  Generator generator(seed, two_faced);
  for (int index = 0; index < count; ++index) generator.add_struct();
  return generator.header;
}

}  // namespace mote::test
