// Which frames go to which files, and the order in which they are finished.
#include <gmock/gmock.h>

#include <latch>

#include "app/output/export_job.h"
#include "app/output/pipeline.h"
#include "app/output/render_job.h"
#include "sim/error.h"

namespace mote::app {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Plan, ADurationHasTheFramesThatStartInIt) {
  const auto frames = [](double seconds, const char* fps) {
    return plan_render({.name = "no/a.mp4", .duration = seconds, .fps = fps}, {}).frames().size();
  };
  EXPECT_EQ(frames(10, "30"), 300);
  EXPECT_EQ(frames(0.1, "30"), 3);
  EXPECT_EQ(frames(1.1, "50"), 55);
  EXPECT_EQ(frames(10, "29.97"), 300);
  EXPECT_EQ(frames(10.01, "30000/1001"), 300);
  EXPECT_EQ(frames(1e-6, "24"), 1);
}

TEST(Plan, OnlyAPlaceForANumberIsSpecialInAName) {
  EXPECT_EQ(NamePattern("out/%04d.png")(12), "out/0012.png");
  EXPECT_EQ(NamePattern("%d/a.png")(12345), "12345/a.png");
  EXPECT_EQ(NamePattern("100% {} %s%n.png")(1), "100% {} %s%n.png");
  EXPECT_EQ(NamePattern("50%%done %2d%")(1), "50%done 01%");
}

TEST(Plan, WhatCannotBeDoneIsRefusedWithItsCause) {
  const std::vector<std::pair<OutputOptions, const char*>> renders{
      {{.name = "a.avi"}, ".png, .exr, .mp4, .webm, .gif"},
      {{.name = "a.png", .frames = "0-9"}, "out/%04d.png"},
      {{.name = "%d-%d.png"}, "two places"},
      {{.name = "%d.mp4"}, "takes no number"},
      {{.name = "a.mp4", .seconds = 5}, "--duration"},
      {{.name = "a.mp4", .resume = true}, "a file for each frame"},
      {{.name = "a.mp4", .frames = "9-3"}, "rising range"},
      {{.name = "a.mp4", .frames = "-3"}, "rising range"},
      {{.name = "a.mp4", .frames = "0-9223372036854775807"}, "at most 1000000"},
      {{.name = "a.mp4", .frames = "9223372036854775807"}, "past the end"},
      {{.name = "a.mp4", .fps = "30/0"}, "--fps"},
      {{.name = "a.mp4", .fps = "nan"}, "--fps"},
      {{.name = "a.gif", .fps = "60"}, "at most 50"}};
  for (const auto& render : renders)
    EXPECT_THAT([&] { plan_render(render.first, {}); }, ThrowsMessage<BadInput>(HasSubstr(render.second)));
  EXPECT_THAT([] { plan_render({.name = "a.mp4"}, {.transparent = true}); },
              ThrowsMessage<BadInput>(HasSubstr("no alpha")));
  for (const char* name : {"a\x01.pvd", "caf\xe9.pvd"})
    EXPECT_THAT([&] { plan_export({.name = name}); }, ThrowsMessage<BadInput>(HasSubstr("UTF-8")));
}

TEST(Pipeline, TasksOverlapAndFinishInOrder) {
  std::latch together(3);
  std::vector<int> order;
  Pipeline pipeline(3);
  for (int task = 0; task < 3; ++task)
    pipeline.start([&] { together.arrive_and_wait(); }, [&order, task] { order.push_back(task); });
  pipeline.finish();
  EXPECT_THAT(order, testing::ElementsAre(0, 1, 2));
}

TEST(Pipeline, ItHoldsNoMoreTasksThanItHasSlots) {
  const auto held = std::make_shared<int>();
  Pipeline pipeline(3);
  for (int task = 0; task < 50; ++task) pipeline.start([held] {});
  pipeline.finish();
  EXPECT_LE(held.use_count(), 1 + 3);
}

TEST(Pipeline, AFailureStopsWhatFollows) {
  bool followed = false;
  Pipeline pipeline(3);
  pipeline.start([] { throw Unavailable("full"); });
  pipeline.start([&] { followed = true; });
  EXPECT_THROW(pipeline.finish(), Unavailable);
  EXPECT_FALSE(followed);
}

}  // namespace
}  // namespace mote::app
