// A fixture that runs `mote render` and `mote export` in a folder, also in the background.
#pragma once

#include <gmock/gmock.h>

#include <csignal>
#include <cstring>
#include <set>
#include <thread>

#include "app/output/process.h"
#include "tests/support/backends.h"
#include "tests/support/workspace.h"

namespace mote::test {

using Words = std::vector<std::string>;

// Sprites and points, both under way from the start.
constexpr const char* kSpray = R"(
[camera]
distance = 6
yaw = { times = [0, 2], values = [0, 60] }
[[emitter]]
name = 'a "b" <c> & \ @d@ 火'
rate = 300
start = -1
lifetime = [0.5, 1]
spread = 40
speed = [3, 5]
size = [0.1, 0.2]
color = "#ff8020"
[[emitter]]
name = "dust"
draw = "points"
rate = 500
start = -1
lifetime = 0.8
spread = 80
speed = 4
color_over_life = { times = [0, 1], values = ["#2060ff", "#ffffff"] }
size_over_life = { times = [0, 1], values = [1, 3] }
[[force]]
type = "gravity"
)";

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// False if it has not come true after a minute.
bool eventually(auto is_true) {
  for (int tries = 0; tries < 12'000; ++tries) {
    if (is_true()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

class Outputs : public OnBackend {
 protected:
  explicit Outputs(Words command) : command_(std::move(command)) { workspace.write("scene.toml", kSpray); }

  [[nodiscard]] Outcome attempt(const Words& options) const { return workspace.mote(arguments(options)); }

  void run(const Words& options) const {
    const Outcome outcome = attempt(options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  // `launcher` goes before the program's name.
  [[nodiscard]] std::unique_ptr<app::Process> start(const Words& options, const Words& launcher = {}) const {
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("mote");
    return std::make_unique<app::Process>(Words{"env", "-C", workspace.path("")} + launcher + Words{program} +
                                          arguments(options));
  }

  // Sends Ctrl-C once there is progress, and returns how many frames the job says it has written.
  [[nodiscard]] std::size_t interrupt(const Words& options) const {
    const auto job = start(options + Words{"--frames", "0-9999"});
    EXPECT_TRUE(eventually([&] { return job->messages().find(" left") != std::string::npos; }));
    job->send(SIGINT);
    EXPECT_EQ(job->wait(), 128 + SIGINT);
    const std::string said = job->messages();
    return std::stoul(said.substr(said.find("stopped with ") + std::strlen("stopped with ")));
  }

  // As on a disk that fills up.
  void expect_failure_with_small_files(const Words& options) const {
    const auto job = start(options, {"prlimit", "--fsize=3000"});
    EXPECT_EQ(job->wait(), 1);
    EXPECT_THAT(job->messages(), testing::HasSubstr("File too large"));
  }

  [[nodiscard]] std::string bytes(const std::string& name) const { return read_file(workspace.path(name)); }

  // Hidden ones too.
  [[nodiscard]] std::set<std::string> files_in(const std::string& folder) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(workspace.path(folder)))
      names.insert(entry.path().filename());
    return names;
  }

  // Runs frames 0 to 11 whole, and then in three processes at once.
  void expect_split_gives_same_files(const std::string& pattern) const {
    const Words rate{"--fps", "29.97"};
    run(rate + Words{"-o", "whole/" + pattern, "--frames", "0-11"});
    std::vector<std::unique_ptr<app::Process>> parts;
    for (const char* frames : {"0-4", "5", "6-11"})
      parts.push_back(start(rate + Words{"-o", "split/" + pattern, "--frames", frames}));
    for (const auto& part : parts) EXPECT_EQ(part->wait(), 0) << part->messages();
    ASSERT_EQ(files_in("split"), files_in("whole"));
    std::set<std::string> contents;
    for (const std::string& name : files_in("whole")) {
      EXPECT_TRUE(bytes("split/" + name) == bytes("whole/" + name)) << name;
      contents.insert(bytes("whole/" + name));
    }
    EXPECT_EQ(contents.size(), 12);
  }

  Workspace workspace;

 private:
  [[nodiscard]] Words arguments(const Words& options) const {
    return command_ + Words{"scene.toml", "--backend", backend().name()} + options;
  }

  Words command_;
};

}  // namespace mote::test
