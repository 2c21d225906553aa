// Suggested fixes: each is applied here to the real files, which must then match.
#include "tests/layout/checking.h"

namespace mote::test {
namespace {

class Fixes : public Checking {
 protected:
  // Returns the lines that the fix writes.
  std::vector<std::string> apply_fix(const std::string& source, Request request = {.type = "S"}) {
    request.file = write("src/s.cuh", source);
    const Comparison broken = check(request).at(0);
    EXPECT_EQ(read_text(request.file), source);
    std::vector<std::string> written;
    for (const auto& [place, before, after] : broken.fix.value().edits) {
      std::vector<std::string> lines = split_lines(read_text(place.file));
      EXPECT_EQ(std::exchange(lines.at(place.line - 1), after), before);
      std::string text;
      for (const std::string& line : lines) text += line + "\n";
      write_text(place.file, text);
      written.push_back(after);
    }
    EXPECT_STREQ(check(request).at(0).verdict(), "match");
    return written;
  }
};

constexpr const char* kVec = "#include <vector_types.h>\n";

TEST_F(Fixes, AMemberIsAligned) {
  EXPECT_THAT(apply_fix(std::string(kVec) + "struct S {\r\n  int a; float4 b;\r\n};",
                        {.type = "S", .host_target = "i686-pc-windows-msvc"}),
              ElementsAre("  int a; alignas(16) float4 b;"));
}

TEST_F(Fixes, AFunctorIsAlignedInsteadOfItsClosure) {
  write("shared/push.h", std::string(kVec) + "struct Push { float4 force; };");
  EXPECT_THAT(apply_fix("#include \"../shared/push.h\"\nstruct S { int count; Push push; };",
                        {.type = "S", .host_target = "i686-pc-windows-msvc"}),
              ElementsAre("struct alignas(16) Push { float4 force; };"));
}

TEST_F(Fixes, SeveralFaultsAreCuredTogether) {
  EXPECT_THAT(apply_fix("struct S {\n#ifdef __CUDA_ARCH__\n  int lane;\n#endif\n  long double sum;\n};"),
              ElementsAre("", "", "  double sum;"));
}

TEST_F(Fixes, AOneSidedPragmaIsGivenToBoth) {
  EXPECT_THAT(apply_fix("#ifndef __CUDACC__\n#pragma pack(1)\n#endif\nstruct S { char a; int b; };"),
              ElementsAre("", ""));
}

TEST_F(Fixes, AOneSidedFlagIsNamed) {
  const Comparison result =
      check_source("enum E { e }; struct S { E a; };", {.type = "S", .host_flags = {"-fshort-enums"}}).at(0);
  EXPECT_THAT(result.fix.value().steps, ElementsAre(HasSubstr("without -fshort-enums")));
}

TEST_F(Fixes, NoneIsOfferedIfNoneMatches) {
  const Comparison result =
      check_source("#define MEMBERS long double a;\nstruct S { MEMBERS };", {.type = "S"}).at(0);
  EXPECT_STREQ(result.verdict(), "mismatch");
  EXPECT_FALSE(result.fix.has_value());
  EXPECT_THAT(result.notes, Contains(HasSubstr("no fix")));
}

}  // namespace
}  // namespace mote::test
