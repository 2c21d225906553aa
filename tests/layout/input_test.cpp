// Odd files, hostile text, and compilers that fail.
#include <thread>

#include "tests/layout/checking.h"

namespace mote::test {
namespace {

namespace fs = std::filesystem;

class Input : public Checking {
 protected:
  std::string script(const std::string& name, const std::string& text) {
    const std::string path = write(name, "#!/bin/sh\n" + text);
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  const std::string header = write("s.h", "struct S { int a; }; void not_a_kernel();");
};

TEST_F(Input, OddPathsAndTextGiveTheSameResultAndRunNothing) {
  const std::string marker = folder.path() / "ran";
  const std::string attack = "$(touch " + marker + ")`touch " + marker + "`";
  const std::string odd = "a b,é'\";$HOME`false`";
  write(odd + "/near.h", "struct Near { char a; };");
  write(odd + "/lib $(false)/far.h", "struct Far { short a; };");
  const std::string file = write(odd + "/" + odd + ".h",
                                 "\xEF\xBB\xBF#include \"near.h\"\r\n#include <far.h>\r\nstruct S { Near a; "
                                 "Far b; char text[sizeof TEXT]; };\r\n");
  for (const char* host : {"", "nvcc"}) {
    const Comparison result = check({.file = file,
                                     .type = "S",
                                     .include_dirs = {folder.path() / odd / "lib $(false)"},
                                     .defines = {"TEXT=\"" + attack + ", \\\\\""},
                                     .host_compiler = host})
                                  .at(0);
    EXPECT_STREQ(result.verdict(), "match");
    EXPECT_EQ(field(*result.device, "text").size, attack.size() + 4);
  }
  EXPECT_THROW(check({.file = header, .device_flags = {"-Xcompiler=" + attack}}), InputError);
  EXPECT_FALSE(fs::exists(marker));
}

TEST_F(Input, TheUsersCodeIsNeverRun) {
  const std::string marker = folder.path() / "ran";
  const std::string source =
      "#include <cstdio>\nstruct S { S() { std::fopen(\"" + marker + "\", \"w\"); } int a; } global;";
  EXPECT_STREQ(check_one(source, {.type = "S"}).verdict(), "match");
  EXPECT_FALSE(fs::exists(marker));
}

TEST_F(Input, BadInputNamesItsCause) {
  const std::string huge = write("huge.h", "");
  fs::resize_file(huge, kMaxFileBytes + 1);
  const std::vector<std::pair<Request, std::string>> cases{
      {{.file = folder.path() / "absent.h"}, "No such file"},
      {{.file = folder.path()}, "it is a folder"},
      {{.file = huge}, "larger than 64 MiB"},
      {{.file = write("wide.h", "\xFF\xFE")}, "UTF-16"},
      {{.file = write("none.h", "int f();")}, "defines no struct"},
      {{.file = write("broken.h", "\nstruct S { flaot a; };"), .type = "S"}, "broken.h(2): error"},
      {{.file = write("host.h", "#ifndef __CUDA_ARCH__\n#error no host\n#endif\nstruct S {};"), .type = "S"},
       "no host"},
      {{.file = write("abstract.h", "struct S { virtual void f() = 0; };"), .type = "S"}, "abstract"},
      {{.file = header, .type = "Absent"}, "\"Absent\" is undefined"},
      {{.file = header, .type = "S; int x"}, "one C++ name"},
      {{.file = header, .type = "S", .kernel = "k"}, "not both"},
      {{.file = header, .kernel = "not_a_kernel"}, "not_a_kernel"},
      {{.file = header, .arch = "hopper"}, "such as sm_90"},
      {{.file = header, .type = "S", .arch = "sm_11"}, "sm_11"},
      {{.file = header, .host_compiler = "absent++"}, "absent++"},
      {{.file = header, .host_target = "arm64-apple-macos"}, "Linux or MSVC"},
      {{.file = header, .packed = "i"}, "need a --type"},
      {{.file = header, .type = "S", .align_dtype = true}, "goes with --dtype"},
      {{.file = header, .compile_commands = write("bad.json", "[{}]")}, "not a list of compile commands"}};
  for (const auto& [request, message] : cases) {
    EXPECT_THAT([&] { check(request); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST_F(Input, AMissingCompilerIsNamed) {
  setenv("MOTE_NVCC", "absent-nvcc", 1);
  EXPECT_THAT([&] { check({.file = header, .type = "S"}); },
              ThrowsMessage<CannotTell>(HasSubstr("cannot find nvcc")));
  unsetenv("MOTE_NVCC");
}

TEST_F(Input, ACompilerThatHangsIsStoppedWithItsChildren) {
  const std::string child_id = folder.path() / "child";
  const std::string compiler = script("hang", "sleep 600 &\necho $! > " + child_id + "\nwait");
  EXPECT_THAT([&] { run_process({compiler}, folder.path(), std::chrono::seconds(2)); },
              ThrowsMessage<CannotTell>(HasSubstr("time limit")));
  // It may linger as a zombie, which has no program.
  const fs::path program = fs::path("/proc") / trim(read_text(child_id)) / "exe";
  for (int tries = 0; tries < 500 && fs::exists(program); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_FALSE(fs::exists(program));
}

TEST_F(Input, ACheckCanBeCancelled) {
  std::stop_source stop;
  stop.request_stop();
  const Request request{.file = header, .type = "S", .host_compiler = script("hang", "sleep 600")};
  EXPECT_THAT([&] { check(request, stop.get_token()); }, ThrowsMessage<CannotTell>(HasSubstr("cancelled")));
}

TEST_F(Input, OutputThatIsNoObjectIsNotRead) {
  const std::string compiler = script("junk", "echo junk > \"$TMPDIR/probe.o\"");
  EXPECT_THAT([&] { check({.file = header, .type = "S", .host_compiler = compiler}); },
              ThrowsMessage<CannotTell>(HasSubstr("not an ELF object")));
}

}  // namespace
}  // namespace mote::test
