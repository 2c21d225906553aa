// Other hosts: other targets, other compilers, nvcc's own host pass, and a project's flags.
#include "layout/compile/toolchain.h"
#include "tests/layout/checking.h"

namespace mote::test {
namespace {

using Hosts = Checking;

constexpr const char* kWin64 = "x86_64-pc-windows-msvc";
constexpr const char* kWin32 = "i686-pc-windows-msvc";

TEST_F(Hosts, EachTargetUsesItsOwnRulesAndItsOwnIntegers) {
  const char* source = R"(
    #include <array>
    #include <cstdint>
    #include <cuda_runtime.h>
    #include <glm/glm.hpp>
    struct Mixed { char a; std::int64_t b; std::size_t c; std::array<float4, 1> d; glm::vec3 e; };)";
  const std::vector<std::tuple<std::string, std::size_t, std::size_t, std::string>> expected{
      {kWin64, 8, 32, "match"},
      {kWin32, 8, 20, "mismatch"},
      {"i386-linux-gnu", 4, 16, "mismatch"},
      {"aarch64", 8, 32, "match"}};
  for (const auto& [target, b, d, verdict] : expected) {
    const Comparison result = check_one(source, {.type = "Mixed", .host_target = target});
    EXPECT_EQ(field(result.host, "b").size, 8) << target;
    EXPECT_EQ(field(result.host, "b").offset, b) << target;
    EXPECT_EQ(field(result.host, "d").offset, d) << target;
    EXPECT_EQ(result.verdict(), verdict) << target;
  }
}

TEST_F(Hosts, WhatCannotBeMeasuredForWindowsIsNeverAMatch) {
  const auto results = check_all(R"(
    struct A {}; struct B {}; struct Holder { int a; }; struct StartsWithA : A { int a; };
    struct Padded { Padded(); int a; char b; };
    struct OneEmptyBase : A, Holder {};
    struct SameBits { unsigned a : 3; int b : 5; int c; };
    struct AfterPadded : Padded { int c; };
    struct Virtual { virtual void f(); };
    struct MemberPointer { int Holder::*a; };
    struct TwoEmptyBases : A, B { int a; };
    struct RepeatedBase : A { StartsWithA a; };
    struct Long { long a; };
    struct Wide { wchar_t a; };
    struct MixedBits { char a : 3; int b : 5; };
    struct BitsAndByte { int a : 3; char b; };
    struct Overlapped { int a; [[no_unique_address]] A b; };
    struct Marked { [[no_unique_address]] Holder a; };
    struct InTheTail : Padded { char c; };
    struct Nested { Long a[2]; };)",
                                 {.host_target = kWin64});
  constexpr std::size_t kSafe = 8;
  ASSERT_EQ(results.size(), kSafe + 12);
  for (std::size_t index = 0; index < results.size(); ++index) {
    EXPECT_STREQ(results[index].verdict(), index < kSafe ? "match" : "unknown")
        << text_report(results[index]);
  }
}

TEST_F(Hosts, AWindowsLibraryTypeIsNotGivenALinuxLayout) {
  EXPECT_THAT(
      [] {
        check_one("#include <string>\nstruct S { std::string a; };", {.type = "S", .host_target = kWin64});
      },
      ThrowsMessage<CannotTell>(HasSubstr("no type named 'string'")));
}

TEST_F(Hosts, ACppFileAndNvccsHostPassAreDifferentHosts) {
  const char* source =
      "#ifdef __CUDACC__\n#define N 16\n#else\n#define N 4\n#endif\nstruct alignas(N) S { int a; };";
  EXPECT_EQ(check_one(source, {.type = "S"}).host.size, 4);
  EXPECT_EQ(check_one(source, {.type = "S", .host_compiler = "nvcc"}).host.size, 16);
  EXPECT_EQ(check_one(source, {.file = "kernels.cu", .type = "S"}).host.size, 16);
}

TEST_F(Hosts, AHeaderThatOnlyNvccCompilesSaysSo) {
  const Comparison result =
      check_one("struct S { int a; }; __global__ void k() {} void f() { k<<<1, 1>>>(); }", {.type = "S"});
  EXPECT_STREQ(result.verdict(), "match");
  EXPECT_THAT(result.notes, Contains(HasSubstr("a .cpp file cannot compile this")));
}

TEST_F(Hosts, ClangCanBeTheHostCompiler) {
  const Comparison result =
      check_one("struct S { virtual void f(); char a : 2; };", {.type = "S", .host_compiler = find_clang()});
  EXPECT_THAT(result.host.origin.detail, HasSubstr("clang"));
  EXPECT_STREQ(result.verdict(), "match");
}

TEST_F(Hosts, FlagsComeFromTheNearestCompileCommands) {
  write("my include/real.h", "typedef REAL real;");
  const std::string header = write("src/body.h", "#include <real.h>\nstruct Body { char a; real b; };");
  write("src/main.cpp", "#include \"body.h\"");
  write("build/includes.rsp", "-isystem=\"../my include\"");
  write("build/compile_commands.json", R"([
    {"directory": ".", "file": "../tools/far.cpp", "command": "c++ -DREAL=char -c far.cpp"},
    {"directory": ".", "file": "../src/main.cpp",
     "command": "c++ -I '../my include' \"-DREAL=unsigned short\" -fpack-struct -std=gnu++17 -o main.o -c main.cpp"},
    {"directory": ".", "file": "../src/step.cu", "arguments": ["nvcc", "--options-file", "includes.rsp", "-D", "REAL=double",
     "--generate-code=arch=compute_86,code=[sm_86]", "-Xcompiler=-Wall,-O2", "-c", "step.cu"]}])");
  const Comparison result =
      check({.file = header, .type = "Body", .compile_commands = folder.path() / "build", .find_fix = false})
          .at(0);
  EXPECT_EQ(result.host.size, 3);
  EXPECT_EQ(result.device->size, 16);
  EXPECT_THAT(result.device->origin.detail, HasSubstr("sm_86"));
}

}  // namespace
}  // namespace mote::test
