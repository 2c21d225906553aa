// mote export, through the real program. plyfile, VTK and OpenUSD read its files back.
#include <map>
#include <nlohmann/json.hpp>

#include "sim/records/record.h"
#include "tests/output/outputs.h"

namespace mote::test {
namespace {

using nlohmann::json;
using sim::Record;
using testing::AllOf;
using testing::HasSubstr;

class Export : public Outputs {
 protected:
  Export() : Outputs({"export"}) {}

  [[nodiscard]] std::map<std::uint64_t, Record> by_id(const std::string& ply) const {
    const std::string file = bytes(ply);
    std::map<std::uint64_t, Record> records;
    for (std::size_t at = file.find("end_header\n") + std::strlen("end_header\n"); at < file.size();
         at += sizeof(Record)) {
      Record record{};
      std::memcpy(&record, &file[at], sizeof record);
      EXPECT_TRUE(records.emplace(record.id(), record).second) << "two particles have the id " << record.id();
    }
    EXPECT_THAT(file, HasSubstr("element vertex " + std::to_string(records.size()) + "\n"));
    return records;
  }
};
MOTE_ON_BOTH_BACKENDS(Export);

TEST_P(Export, AnIdFollowsItsParticleAtAnyFrameRate) {
  for (const std::string fps : {"24", "25", "29.97"}) {
    run({"-o", fps + "/%d.ply", "--fps", fps, "--frames", "0-2"});
    const double seconds = 1 / std::stod(fps);
    for (int frame = 0; frame < 2; ++frame) {
      const auto next = by_id(fps + "/" + std::to_string(frame + 1) + ".ply");
      const auto now = by_id(fps + "/" + std::to_string(frame) + ".ply");
      ASSERT_GT(now.size(), 500);
      for (const auto& [id, before] : now) {
        if (before.age + seconds > before.lifetime - 1e-6) continue;
        ASSERT_TRUE(next.contains(id));
        ASSERT_NEAR(next.at(id).age - before.age, seconds, 1e-6);
        ASSERT_NEAR(next.at(id).motion.position.x - before.motion.position.x,
                    before.motion.velocity.x * seconds, 1e-5);
      }
    }
  }
}

TEST_P(Export, SizeAndColourFollowTheEmittersCurves) {
  run({"-o", "a.ply"});
  for (const auto& [id, record] : by_id("a.ply")) {
    const float life = record.age / record.lifetime;
    ASSERT_NEAR(record.rgba[3], 255 * std::min((1 - life) / 0.3F, 1.0F), 0.6);
    if (record.emitter == 0) {
      ASSERT_THAT(record.rgba, testing::ElementsAre(0xff, 0x80, 0x20, testing::_));
      ASSERT_THAT(record.size, AllOf(testing::Ge(0.1F), testing::Le(0.2F)));
    } else {
      ASSERT_NEAR(record.rgba[0], std::lerp(0x20, 0xff, life), 0.6);
      ASSERT_NEAR(record.size, 0.02 * (1 + 2 * life), 1e-6);
    }
  }
}

TEST_P(Export, ColourIncludesTheTintAndTheSpeed) {
  workspace.write("scene.toml", R"(
    [[emitter]]
    rate = 200
    speed = [0, 4]
    palette = ["#08ffff", "#c0ffff"]
    color_by_speed = { times = [0, 1], values = ["#ff00ff", "#ffffff"] }
    speed_range = [1, 3])");
  run({"-o", "%d.ply", "--fps", "25", "--frames", "20-23"});
  std::set<int> reds;
  for (const auto& [id, record] : by_id("23.ply")) {
    reds.insert(record.rgba[0]);
    ASSERT_NEAR(record.rgba[1], 255 * std::clamp((record.motion.velocity.y - 1) / 2, 0.0F, 1.0F), 0.6);
  }
  EXPECT_THAT(reds, testing::ElementsAre(0x08, 0xc0));
}

TEST_P(Export, ChildrenAreEstimatedAndWrittenOnlyOnceBorn) {
  workspace.write("scene.toml",
                  "[[emitter]]\nname = 'a'\nburst = 50_000\nlifetime = 1.5\n"
                  "[[emitter]]\nname = 'b'\nchildren = 3\nparent = 'a'");
  EXPECT_THAT(attempt({"-o", "%d.ply", "--fps", "1", "--frames", "1-2"}).err, HasSubstr("about 9.92 MiB"));
  EXPECT_THAT(bytes("1.ply").substr(0, 200), HasSubstr("vertex 50000\n"));
  EXPECT_EQ(by_id("2.ply").size(), 150'000);
}

TEST_P(Export, KeepThinsTheSameParticlesInEveryFrame) {
  run({"-o", "all%d.ply", "--frames", "0-5", "--scale", "10"});
  run({"-o", "kept%d.ply", "--frames", "0-5", "--scale", "10", "--keep", "0.25"});
  const auto all = by_id("all0.ply");
  const auto kept = by_id("kept0.ply");
  const auto kept_later = by_id("kept5.ply");
  EXPECT_NEAR(static_cast<double>(kept.size()) / all.size(), 0.25, 0.02);
  for (const auto& [id, record] : by_id("all5.ply")) {
    if (all.contains(id)) {
      ASSERT_EQ(kept_later.contains(id), kept.contains(id));
    }
  }
  for (const auto& [id, record] : kept) ASSERT_EQ(record.motion.position, all.at(id).motion.position);
}

TEST_P(Export, SeveralProcessesGiveTheFilesOfOne) { expect_split_gives_same_files("%d.vtp"); }

TEST_P(Export, TheEstimateIsCloseToTheSize) {
  const Outcome outcome = attempt({"-o", "a.usd", "--frames", "0-2", "--scale", "100", "--keep", "0.5"});
  const std::size_t place = outcome.err.find("will take about ");
  ASSERT_THAT(outcome.err.substr(place), HasSubstr(" MiB"));
  EXPECT_NEAR(
      std::stod(outcome.err.substr(place + std::strlen("will take about "))) * 0x1p20 / bytes("a.usd").size(),
      1, 0.03);
}

TEST_P(Export, ACacheThatCannotFitIsRefusedBeforeAnythingIsWritten) {
  const Outcome outcome = attempt({"-o", "out/a.usd", "--frames", "0-999999", "--scale", "30000"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("PiB"), HasSubstr("--keep")));
  EXPECT_FALSE(files_in("").contains("out"));
}

TEST_P(Export, AFullDiskLeavesNoPartOfAFile) {
  for (const char* name : {"out/%d.ply", "out/%d.vtp", "out/a.usd"})
    expect_failure_with_small_files({"-o", name});
  EXPECT_THAT(files_in("out"), testing::IsEmpty());
}

// `./run test` sets MOTE_TEST_READERS to a Python that has the libraries.
class Readers : public Export {
 protected:
  void SetUp() override {
    Export::SetUp();
    if (python_ == nullptr) GTEST_SKIP() << "needs MOTE_TEST_READERS";
  }

  // One entry for each file.
  [[nodiscard]] json read(const Words& names) const {
    app::Process python(Words{"env", "-C", workspace.path(""), python_, MOTE_READ_CACHE, "read.json"} +
                        names);
    EXPECT_EQ(python.wait(), 0);
    EXPECT_EQ(python.messages(), "");  // VTK and OpenUSD only warn of much that is wrong
    return json::parse(bytes("read.json"));
  }

  static json without_time(json frame) {
    frame.erase("seconds");
    return frame;
  }

 private:
  const char* python_ = std::getenv("MOTE_TEST_READERS");
};
MOTE_ON_BOTH_BACKENDS(Readers);

TEST_P(Readers, EveryFormatHoldsTheSameValues) {
  const std::string name = "-a \"b\" <c> & 'd' 火";
  // So late that ids need more than 32 bits.
  for (const std::string& file : {name + ".pvd", name + ".usd", std::string("%d.ply")})
    run({"-o", file, "--fps", "24", "--frames", "2400000000-2400000001"});
  const json caches = read({name + ".pvd", name + ".usd", "2400000000.ply", "2400000001.ply"});
  for (const json& series : {caches[0], caches[1]}) {
    EXPECT_EQ(series["names"], json({R"(a "b" <c> & \ @d@ 火)", "dust"}));
    ASSERT_EQ(series["frames"].size(), 2);
    for (int frame = 0; frame < 2; ++frame) {
      EXPECT_EQ(series["frames"][frame]["seconds"], (2400000000.0 + frame) / 24);
      EXPECT_TRUE(without_time(series["frames"][frame]) == caches[2 + frame]["frames"][0]);
    }
  }
  EXPECT_EQ(caches[1]["fps"], 24);

  const json& ply = caches[2]["frames"][0];
  const auto records = by_id("2400000000.ply");
  ASSERT_EQ(ply["id"].size(), records.size());
  const Record& last = records.at(ply["id"].back());
  EXPECT_GT(last.id_high, 0);
  EXPECT_EQ(ply["position"].back()[1], last.motion.position.y);
  EXPECT_EQ(ply["velocity"].back()[2], last.motion.velocity.z);
  EXPECT_EQ(ply["color"].back(), json(last.rgba));
  EXPECT_EQ(ply["size"].back(), last.size);
}

TEST_P(Readers, FramesMayBeEmptyOrSpanManyChunks) {
  workspace.write("scene.toml",
                  "[[emitter]]\nburst = 300_001\nstart = 0.5\nspread = 180\n[[emitter]]\nname = 'b'\n"
                  "burst = 7\nstart = 0.5");
  for (const char* file : {"a.pvd", "a.usd", "%d.ply"}) run({"-o", file, "--fps", "1", "--frames", "0-1"});
  const json caches = read({"a.pvd", "a.usd", "0.ply", "1.ply", "+digest"});
  for (int frame = 0; frame < 2; ++frame) {
    const json& ply = caches[2 + frame]["frames"][0];
    EXPECT_EQ(ply["id"]["distinct"], frame * 300'008);
    EXPECT_EQ(without_time(caches[0]["frames"][frame]), ply);
    EXPECT_EQ(without_time(caches[1]["frames"][frame]), ply);
  }
}

TEST_P(Readers, CtrlCLeavesCachesOfTheFinishedFrames) {
  for (const char* file : {"a.usd", "a.pvd"}) {
    const std::size_t frames = interrupt({"-o", file, "--scale", "30", "--keep", "0.001"});
    EXPECT_EQ(read({file})[0]["frames"].size(), frames);
  }
}

TEST_P(Readers, ResumeIndexesTheFramesOfOtherRuns) {
  run({"-o", "a/a_%04d.vtp", "--frames", "1-2"});
  EXPECT_THAT(attempt({"-o", "a.pvd", "--frames", "0-3", "--resume"}).out, HasSubstr("beside 2 from before"));
  EXPECT_EQ(read({"a.pvd"})[0]["frames"].size(), 4);
}

}  // namespace
}  // namespace mote::test
