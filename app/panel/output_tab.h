// Renders or exports the scene as it is edited, while the window goes on playing.
#pragma once

#include "app/output/background_job.h"
#include "app/output/render_job.h"
#include "sim/backend.h"

namespace mote::app {

// What the user has filled in.
struct OutputForm {
  std::size_t product = 0;  // which of the tab's formats
  std::string name;         // with no extension
  std::int64_t first_frame = 0;
  std::int64_t last_frame = 299;
  double fps = kDefaultFps;
  std::int64_t width = PictureOptions().size.width;
  std::int64_t height = PictureOptions().size.height;
  bool transparent = false;
  double keep = 1;
  std::size_t if_there = 0;  // stop, overwrite or resume

  // A frame rate that the user has not set follows the format, and the clip keeps its length.
  void change_product(std::size_t chosen);

  // As the command line names it.
  [[nodiscard]] std::string file() const;
  // The command and its options. A still is of the moment `seconds`.
  [[nodiscard]] std::vector<std::string> arguments(double seconds) const;
};

class OutputTab {
 public:
  // Only this very program knows every force that its scenes can have.
  OutputTab(OutputForm form, const sim::Backend& backend, std::string program = "/proc/self/exe")
      : program_(std::move(program)), backend_(backend.name()), form_(std::move(form)) {}

  void draw(const Scene& scene, double seconds);
  // Files are named after the scene that is open, until the user types a name.
  void follow_title(const std::string& title) {
    if (std::exchange(title_, title) == form_.name) form_.name = title;
  }

 private:
  void draw_form(double seconds);
  void draw_job();
  void start(const Scene& scene, double seconds);

  std::string program_;
  const char* backend_;
  OutputForm form_;
  std::string title_ = form_.name;
  std::unique_ptr<BackgroundJob> job_;
  std::string refusal_;  // why the last job did not start
};

}  // namespace mote::app
