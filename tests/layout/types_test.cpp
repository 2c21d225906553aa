// What the checker makes of the things that real headers hold.
#include "layout/byte_map.h"
#include "tests/layout/checking.h"

namespace mote::test {
namespace {

using Types = Checking;

TEST_F(Types, NestedPrivateInheritedAndOverlaidMembersAreAllListed) {
  const Comparison result = check_one(R"(
    namespace lab {
    struct Tagged { short tag; int größe; };
    template <class T, int N> class Probe : public Tagged {
      struct Sample { char flag; T value; };
      Sample samples[N];
      union { int count; float weight; };
      unsigned low : 3, high : 9;
      short tag;
     public:
      explicit Probe(int);
      ~Probe();
    };
    })",
                                      {.type = "lab::Probe<double, 3>"});
  ASSERT_STREQ(result.verdict(), "match") << text_report(result);
  for (const TypeLayout& side : {result.host, *result.device}) {
    EXPECT_EQ(side.size, 64);
    EXPECT_EQ(side.alignment, 8);
    EXPECT_EQ(field(side, "Tagged::tag").offset, 0);
    EXPECT_EQ(field(side, "größe").offset, 4);
    EXPECT_EQ(field(side, "samples").size, 48);
    EXPECT_EQ(field(side, "samples[0].value").offset, 16);
    EXPECT_EQ(field(side, "weight").offset, field(side, "count").offset);
    EXPECT_EQ(extent_text(side.find("high")), "60.3 +9b");
    EXPECT_EQ(field(side, "tag").offset, 62);
  }
}

TEST_F(Types, LibraryTypesMatch) {
  EXPECT_THAT(verdicts(check_all(R"(
    #include <array>
    #include <complex>
    #include <optional>
    #include <tuple>
    #include <cuda_fp16.h>
    #include <thrust/complex.h>
    #include <thrust/device_ptr.h>
    #include <glm/glm.hpp>
    #include <Eigen/Core>
    struct Standard { std::array<char, 3> a; std::complex<double> b; std::tuple<char, int, int> c; std::optional<int> d; };
    struct Functor {
      thrust::complex<float> a; thrust::device_ptr<float> b; __half2 c;
      __host__ __device__ float operator()(float x) const { return x; }
    };
    struct Maths { glm::vec3 a; glm::mat4 b; Eigen::Vector4f c; Eigen::Matrix3d d; };)")),
              ElementsAre("Standard: match", "Functor: match", "Maths: match"));
}

TEST_F(Types, AWholeFileMeansEveryStructThatItDefinesAndNoOther) {
  write("other.h", "struct Included { int a; };");
  const std::string file = write("all.cuh", R"(
    #include "other.h"
    namespace outer { struct Named { struct Inner { int a; }; Included b; }; }
    namespace { union Local { int a; }; }
    typedef struct { int a; } Aliased;
    struct clock_like { int a; }; int clock_like(int);
    template <class T> struct Box { T a; };
    using FloatBox = Box<float>;
    class Owner { struct Secret { int a; }; Box<Secret> b; };
    struct Interface { virtual void run() = 0; };
    #ifndef __CUDA_ARCH__
    struct NotOnDevice { int a; };
    #endif
    #ifdef __CUDACC__
    struct OnlyInCuda { char a[sizeof(__CUDA_ARCH_LIST__)]; long double b; };
    #else
    struct OnlyOnHost { int a; };
    #endif)");
  EXPECT_THAT(verdicts(check({.file = file, .find_fix = false})),
              testing::UnorderedElementsAre("outer::Named: match", "outer::Named::Inner: match",
                                            "Local: match", "Aliased: match", "clock_like: match",
                                            "FloatBox: match", "Owner: match", "OnlyInCuda: mismatch"));
}

TEST_F(Types, EachKindOfDifferenceIsFoundAndExplained) {
  const std::vector<Comparison> results = check_all(R"(
    #ifdef __CUDA_ARCH__
    #define PICK(host, device) device
    #else
    #define PICK(host, device) host
    #endif
    struct Extra { PICK(, short lane;) short gain; };
    struct Shifted { int id; alignas(PICK(4, 8)) float x; float y; };
    struct Wider { PICK(double, float) mass; };
    struct Retyped { PICK(int, float) mass; };
    struct Stride { int a; char b; } PICK(__attribute__((packed)), );
    struct alignas(PICK(4, 16)) Aligned { float a[4]; };
    struct Bits { unsigned a : PICK(3, 4), b : 2; };
    struct Extended { long double sum; };
    struct Swapped { int PICK(a, b), PICK(b, a); };
    struct Reshaped { PICK(short a[4], int a[2]); };)");
  const std::vector<std::tuple<Aspect, std::string, std::string>> expected{
      {Aspect::presence, "`lane` reads the host's `gain`", "Only the device's compiler sees `lane`"},
      {Aspect::offset, "`x` reads the host's `y`", "the device pads up to 8"},
      {Aspect::width, "`mass` reads bytes 0-3 of the host's `mass`", "8 bytes on the host and 4"},
      {Aspect::kind, "which are a signed integer, for floating point", "different meanings"},
      {Aspect::size, "element 1 is read 3 bytes late", "stride"},
      {Aspect::alignment, "", "closure"},
      {Aspect::width, "`b` reads bits 4-5, and the host wrote bits 3-4", "different declarations"},
      {Aspect::kind, "as a double", "no long double"},
      {Aspect::offset, "`a` reads the host's `b`", "different orders"},
      {Aspect::width, "", "different declarations"}};
  ASSERT_EQ(results.size(), expected.size());
  for (std::size_t index = 0; const auto& [aspect, read, why] : expected) {
    const Comparison& result = results[index++];
    ASSERT_STREQ(result.verdict(), "mismatch") << result.host.name;
    EXPECT_EQ(result.root_difference()->aspect, aspect) << result.host.name;
    EXPECT_THAT(text_report(result), HasSubstr(read));
    EXPECT_THAT(cause(result), HasSubstr(why));
  }
}

TEST_F(Types, AnotherSpellingOfTheSameBytesMatches) {
  EXPECT_THAT(verdicts(check_all(R"(
    #ifdef __CUDA_ARCH__
    struct Same { float4 a; float* b; };
    struct Other { float4 a; };
    #else
    struct Same { alignas(16) float a[4]; unsigned long long b; };
    struct Other { alignas(16) int a[4]; };
    #endif)")),
              ElementsAre("Same: match", "Other: mismatch"));
}

TEST_F(Types, VirtualsAreNeverPassedInSilence) {
  const auto results =
      check_all("struct Shape { virtual void f(); int a; }; struct Part : virtual Shape { int b; };");
  EXPECT_THAT(verdicts(results), ElementsAre("Shape: match", "Part: unknown"));
  EXPECT_THAT(results[0].notes, Contains(HasSubstr("vtable")));
}

TEST_F(Types, AKernelsParametersComeFromTheCubin) {
  const char* source = R"(
    struct Big { char bytes[5000]; };
    namespace lab { template <class T> __global__ void run(char, const __grid_constant__ T value, Big* out, Big) {} })";
  for (const char* arch : {"sm_75", "sm_120"}) {
    const Comparison result = check_one(source, {.kernel = "lab::run<float4>", .arch = arch});
    ASSERT_STREQ(result.verdict(), "match") << text_report(result);
    EXPECT_THAT(result.device->origin.detail, HasSubstr(arch));
    EXPECT_EQ(field(*result.device, "value.y").offset, 20);
    EXPECT_EQ(field(*result.device, "out").offset, 32);
    EXPECT_EQ(field(*result.device, "arg3").offset, 40);
    EXPECT_EQ(result.device->size, 5040);
    EXPECT_THAT(not_ruled_out(result), Contains(HasSubstr("check `Big` too")));
  }
}

TEST_F(Types, AFaultInsideAParameterIsFound) {
  const Comparison result = check_one(R"(
    struct Options { char mode; long double scale; };
    __global__ void run(int count, Options options) {})",
                                      {.kernel = "run"});
  ASSERT_STREQ(result.verdict(), "mismatch");
  EXPECT_EQ(result.root_difference()->field, "options.scale");
}

TEST_F(Types, AHugeArrayFoldsIntoOneRowOfTheMap) {
  const ByteMap map = byte_map(check_one("struct Grid { int id; float cells[1 << 28]; };", {.type = "Grid"}));
  ASSERT_EQ(map.rows.size(), 3);
  EXPECT_EQ(map.rows[1].lines, (std::size_t{1} << 26) - 1);
  EXPECT_THAT(map.owners, ElementsAre("id", "cells"));
}

}  // namespace
}  // namespace mote::test
