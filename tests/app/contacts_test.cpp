// Spheres that touch, in scene files, commands and the window.
#include <gmock/gmock.h>

#include "app/scene/writer.h"
#include "tests/support/in_viewer.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr const char* kPile = R"([[emitter]]
burst = 30
lifetime = 1000
size = 0.2
position = [0, 1, 0]
contacts = { friction = 0.5 }
draw = "spheres"

[[force]]
type = "gravity"

[[collider]]
type = "plane"
friction = 1
)";

TEST(ContactsKey, IsATableOrAFlagAndIsWrittenBack) {
  const Workspace workspace;
  const auto load = [&](std::string_view text, std::vector<std::string> settings = {}) {
    return app::SceneSource({.name = workspace.write("s.toml", text), .settings = std::move(settings)})
        .load();
  };
  const auto contacts_with = [&](const char* setting) {
    return load(kPile, {setting}).world.emitters[0].contacts;
  };
  EXPECT_EQ(contacts_with("emitter.contacts.cohesion=3"), (sim::Contacts{0.2F, 0.5F, 3}));
  EXPECT_EQ(contacts_with("emitter.contacts=true"), sim::Contacts{});
  EXPECT_EQ(contacts_with("emitter.contacts=false"), std::nullopt);
  EXPECT_EQ(load(app::write_scene(load(kPile))), load(kPile));
  EXPECT_THAT(workspace.mote({"check", "s.toml", "--set", "emitter.contacts.fiction=1"}).err,
              HasSubstr("did you mean `friction`"));
  EXPECT_THAT(workspace.mote({"check", "s.toml", "--set", "emitter.contacts=0.5"}).err,
              HasSubstr("expected a table"));
}

class ContactsInUse : public InViewer {
 protected:
  ContactsInUse() : InViewer({320, 240}) {}

  Outcome mote(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--backend", backend().name()});
    return workspace.mote(std::move(arguments));
  }
};
MOTE_ON_BOTH_BACKENDS(ContactsInUse);

TEST_P(ContactsInUse, AnExportedFrameIsTheSameAloneAsInASequence) {
  workspace.write("s.toml", kPile);
  ASSERT_EQ(mote({"export", "s.toml", "-o", "%02d.ply", "--frames", "0-20", "--fps", "24"}).status, 0);
  ASSERT_EQ(mote({"export", "s.toml", "-o", "one.ply", "--frames", "19-19", "--fps", "24"}).status, 0);
  EXPECT_THAT(read_file(workspace.path("one.ply")), HasSubstr("element vertex 30\n"));
  EXPECT_EQ(read_file(workspace.path("one.ply")), read_file(workspace.path("19.ply")));
}

TEST_P(ContactsInUse, TheBenchmarkTimesAPileBesideItsBaseline) {
  const Outcome outcome =
      mote({"bench", "--filter", "contacts/pile", "--particles", "3000", "--json", "b.json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(read_file(workspace.path("b.json")), testing::ContainsRegex(R"("baseline_ms": ?[0-9])"));
}

TEST_P(ContactsInUse, ASeekOfDaysLeavesTheWindowLive) {
  open_text(kPile, {});
  viewer->catch_up().waits = false;
  viewer->playback().seek(1e6);
  frames(1);
  const double wanted = viewer->playback().seconds();
  frames(2);
  EXPECT_TRUE(viewer->catch_up().is_seeking());
  EXPECT_EQ(viewer->playback().seconds(), wanted) << "the clock waits for the spheres";
  viewer->playback().seek(0);
  frames(20);
  EXPECT_FALSE(viewer->catch_up().is_seeking());
  EXPECT_EQ(viewer->stage().count_alive(), 30U);
}

}  // namespace
}  // namespace mote::test
