// `mote layout FILE` and the CMake function, through the real program.
#include <nlohmann/json.hpp>

#include "tests/layout/checking.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using nlohmann::json;
using testing::Not;
using testing::StartsWith;

class LayoutCommand : public testing::Test {
 protected:
  LayoutCommand() {
    workspace.write("wind.cuh", R"(
      #include <vector_types.h>
      struct Wind { float4 gust; float x, y; };
      struct Task { int count; Wind wind; };
      template <class T, int N> struct Many { T all[N]; };
      struct Sized { COUNT count; };)");
  }

  [[nodiscard]] Outcome layout(std::vector<std::string> options) const {
    options.insert(options.begin(), {"layout", "wind.cuh", "-DCOUNT=long"});
    return workspace.mote(options);
  }

  Workspace workspace;
};

TEST_F(LayoutCommand, TheReportLeadsWithTheVerdictAndEndsInStatusOne) {
  const Outcome outcome = layout({"--type", "Task", "--host-target", "i686-pc-windows-msvc"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, StartsWith("Task: mismatch: `wind` goes wrong first"));
  for (const char* part :
       {"`wind.gust.x` reads the host's `wind.gust.w`", "Cause", "+       struct alignas(16) Wind",
        "aaaabbbbccccdddd  aaaa............", "On 32-bit MSVC"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  EXPECT_THAT(outcome.out, Not(HasSubstr("\x1b")));
}

TEST_F(LayoutCommand, JsonHasBothSides) {
  const Outcome outcome = layout({"--type", "Task", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["verdict"], "match");
  for (const char* side : {"host", "device"}) {
    EXPECT_EQ(report[side]["size"], 48);
    EXPECT_EQ(report[side]["align"], 16);
    EXPECT_EQ(report[side]["fields"][1]["name"], "wind");
    EXPECT_EQ(report[side]["fields"][1]["size"], 32);
    EXPECT_EQ(report[side]["fields"].back()["name"], "wind.y");
    EXPECT_EQ(report[side]["fields"].back()["offset"], 36);
  }
}

TEST_F(LayoutCommand, AWholeFileGetsItsWorstVerdict) {
  const Outcome outcome = layout({"--host-target=x86_64-pc-windows-msvc", "--json"});
  EXPECT_EQ(outcome.status, 3) << outcome.err;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["name"], "Sized");
  EXPECT_EQ(report["verdict"], "unknown");
  EXPECT_EQ(report["types"].size(), 3);
}

TEST_F(LayoutCommand, BadInputIsTwoAndATimeLimitIsThree) {
  const Outcome bad = layout({"--type", "Wnid", "--json"});
  EXPECT_EQ(bad.status, 2);
  EXPECT_THAT(bad.err, HasSubstr("\"Wnid\" is undefined"));
  EXPECT_EQ(layout({"--type", ""}).status, 2);
  EXPECT_EQ(workspace.mote({"layout", "--type", "Task"}).status, 2);

  const Outcome late = layout({"--type", "Task", "--time-limit", "0.001", "--json"});
  EXPECT_EQ(late.status, 3);
  EXPECT_EQ(json::parse(late.out)["verdict"], "unknown");
}

TEST_F(LayoutCommand, AnEmittedFormatPassesItsOwnCheck) {
  const Outcome emitted = layout({"--type", "Task", "--emit", "struct"});
  ASSERT_EQ(emitted.out, "=i12x6f8x\n") << emitted.err;
  EXPECT_EQ(layout({"--type", "Task", "--packed", std::string(trim(emitted.out))}).status, 0);
  const std::vector<std::string> dtype{"--type", "Many<double, 2>", "--dtype", "[('all', 'f8', (2,))]",
                                       "--align"};
  EXPECT_EQ(layout(dtype).status, 0);
  EXPECT_THAT(layout({"--type", "Task", "--emit", "numpy"}).out, HasSubstr("Task = np.dtype("));
  EXPECT_THAT(layout({"--type", "Task", "--emit", "ctypes"}).out, HasSubstr("class Task(ctypes.Structure)"));
  EXPECT_THAT(layout({"--type", "Task", "--emit", "asserts"}).out,
              HasSubstr("offsetof(Checked, wind.x) == 32"));
}

TEST_F(LayoutCommand, TheInstalledCMakeFunctionAddsTestsThatCanFail) {
  workspace.write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.20)
    project(User LANGUAGES NONE)
    enable_testing()
    find_package(Mote 0.1 REQUIRED)
    add_library(types INTERFACE)
    target_include_directories(types INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/a b")
    target_compile_definitions(types INTERFACE "COUNT=long double" UNUSED)
    mote_add_layout_test(wind HEADER wind.cuh TARGET types TYPES Task "Many<int, 2>" Sized)
    mote_add_layout_test(all HEADER wind.cuh OPTIONS -DCOUNT=int --arch sm_80))");
  const auto run = [this](const std::vector<std::string>& command) {
    return run_process(command, workspace.path(""), std::chrono::minutes(5));
  };
  ASSERT_EQ(run({MOTE_CMAKE, "--install", MOTE_BUILD_DIR, "--prefix", workspace.path("prefix")}).status, 0);
  const Exit configured = run({MOTE_CMAKE, "-S", workspace.path(""), "-B", workspace.path("build"), "-G",
                               MOTE_GENERATOR, std::string("-DCMAKE_MAKE_PROGRAM=") + MOTE_MAKE,
                               "-DCMAKE_PREFIX_PATH=" + workspace.path("prefix")});
  ASSERT_EQ(configured.status, 0) << configured.output;
  const std::string output =
      run({MOTE_CTEST, "--test-dir", workspace.path("build"), "--output-on-failure"}).output;
  EXPECT_THAT(output, HasSubstr("1 tests failed out of 4"));
  EXPECT_THAT(output, HasSubstr("Sized: mismatch"));
}

}  // namespace
}  // namespace mote::test
