// Draws a scene's frames, and writes them as pictures or as a clip.
#pragma once

#include "app/output/plan.h"
#include "app/scene/scene.h"
#include "render/gl.h"

namespace mote::app {

class Stage;
struct Viewport;

// A GIF counts time in hundredths of a second, so the usual rate would be uneven.
constexpr double kGifFps = 25;

struct PictureOptions {
  render::Size size{1920, 1080};
  bool transparent = false;
};

// Throws BadInput.
Plan plan_render(const OutputOptions& output, const PictureOptions& picture);

// In these, `stage` must hold the scene's world.
void draw_frame(Stage& stage, const Scene& scene, double seconds, const Viewport& viewport);
// Returns the number of frames that it finished.
std::size_t render_frames(const Plan& plan, const PictureOptions& picture, const Scene& scene, Stage& stage,
                          const Watcher& watcher);

}  // namespace mote::app
