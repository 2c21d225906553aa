// Random structs against offsetof, sizeof and alignof, as the compilers themselves evaluate them.
#include <fmt/format.h>

#include "layout/asserts.h"
#include "layout/compile/toolchain.h"
#include "tests/layout/checking.h"
#include "tests/layout/random_structs.h"

namespace mote::test {
namespace {

constexpr int kStructs = 80;

// What one side was reported to be, for that side's compiler to confirm.
std::string claims(const RandomStruct& made, const TypeLayout& side) {
  std::string text = fmt::format("static_assert(sizeof({0}) == {1} && alignof({0}) == {2});\n", made.name,
                                 side.size, side.alignment);
  for (const std::string& path : made.paths) {
    text += fmt::format("static_assert(offsetof({0}, {1}) == {2} && sizeof((({0}*)0)->{1}) == {3});\n",
                        made.name, path, field(side, path).offset, field(side, path).size);
  }
  return text;
}

std::string bit_places(const RandomStruct& made, const TypeLayout& side) {
  std::string text;
  for (const std::string& path : made.bit_fields)
    text += fmt::format("{}.{} ", field(side, path).offset, field(side, path).first_bit);
  return text;
}

class RandomStructs : public Checking, public testing::WithParamInterface<unsigned> {
 protected:
  Exit compile_for_host(const std::string& source, const std::string& target = "") {
    std::vector<std::string> command{target.empty() ? find_host_compiler() : find_clang(),
                                     "-std=c++20",
                                     "-w",
                                     "-fsyntax-only",
                                     "-I" + cuda_include_dirs().at(0).string(),
                                     write("host.cpp", source)};
    if (!target.empty()) command.push_back("--target=" + target);
    return run(command);
  }

  Exit compile_for_device(const std::string& source) {
    return run({find_nvcc(), "-ccbin", find_host_compiler(), "-std=c++20", "-w", "-cubin",
                write("device.cu", source), "-o", folder.path() / "device.cubin"});
  }

  const RandomHeader header = random_header(GetParam(), kStructs, true);
  const std::string prelude = "#include <stddef.h>\n" + header.source;
};
INSTANTIATE_TEST_SUITE_P(, RandomStructs, testing::Values(1, 2, 3));

TEST_P(RandomStructs, BothCompilersConfirmEveryNumberAndTheVerdictFollows) {
  const std::vector<Comparison> results = check_all(header.source);
  ASSERT_EQ(results.size(), kStructs);
  std::string on_host;
  std::string on_device;
  int matches = 0;
  for (std::size_t index = 0; const RandomStruct& made : header.structs) {
    const Comparison& result = results[index++];
    on_host += claims(made, result.host);
    on_device += claims(made, *result.device);
    const bool same = claims(made, result.host) == claims(made, *result.device) &&
                      bit_places(made, result.host) == bit_places(made, *result.device);
    EXPECT_STREQ(result.verdict(), same ? "match" : "mismatch") << text_report(result);
    EXPECT_EQ(cause(result).empty(), same);
    matches += same ? 1 : 0;
  }
  EXPECT_THAT(matches, testing::AllOf(testing::Gt(10), testing::Lt(kStructs - 10)));
  for (const Exit& exit : {compile_for_host(prelude + on_host), compile_for_device(prelude + on_device)}) {
    EXPECT_EQ(exit.status, 0) << exit.output;
  }
  EXPECT_NE(compile_for_device(prelude + on_host).status, 0);
}

TEST_P(RandomStructs, ClangConfirmsEveryNumberForOtherHosts) {
  for (const char* target :
       {"x86_64-pc-windows-msvc", "i686-pc-windows-msvc", "i386-linux-gnu", "aarch64-linux-gnu"}) {
    const std::vector<Comparison> results = check_all(header.source, {.host_target = target});
    std::string text = prelude;
    for (std::size_t index = 0; const RandomStruct& made : header.structs)
      text += claims(made, results.at(index++).host);
    const Exit exit = compile_for_host(text, target);
    EXPECT_EQ(exit.status, 0) << target << exit.output;
  }
}

TEST_P(RandomStructs, EmittedAssertsHoldOnTheDeviceAndStopAHostThatDiffers) {
  const std::string source = prelude + "template <class, int> class Box { int hidden; public: S0 shown; };\n";
  const std::string file =
      write("random.cuh", source + "using Boxed = Box<int, 2>;\n__global__ void run(char a, S1 b) {}");
  const std::string asserts = static_asserts(check({.file = file, .find_fix = false}));
  const Exit on_device =
      compile_for_device(read_text(file) + "\n" + asserts +
                         static_asserts(check({.file = file, .kernel = "run", .find_fix = false})));
  EXPECT_EQ(on_device.status, 0) << on_device.output;
  EXPECT_THAT(compile_for_host(source + asserts).output, HasSubstr("differs from the device"));
}

}  // namespace
}  // namespace mote::test
