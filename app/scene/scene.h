// Everything that a scene file holds.
#pragma once

#include <cstdint>

#include "render/camera.h"
#include "render/film.h"
#include "sim/world.h"

namespace mote::app {

constexpr std::int64_t kSceneVersion = 1;

struct Scene {
  std::int64_t version = kSceneVersion;
  sim::World world;
  sim::Keyed<render::Camera> camera;
  render::Film film;

  bool operator==(const Scene&) const = default;
  static constexpr const char* kName = "scene";
  static void describe(auto field) {
    using sim::Param;
    field(&Scene::version,
          Param{.key = "version", .valid = {1, kSceneVersion}, .help = "The version of the file format."});
    field(&Scene::world, Param{});  // its keys stand at the top level
    field(&Scene::camera, Param{.key = "camera", .help = "Where the scene is seen from."});
    field(&Scene::film, Param{.key = "film", .help = "How light becomes a picture."});
  }
};

}  // namespace mote::app
