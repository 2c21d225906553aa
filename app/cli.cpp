#include "app/cli.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "app/commands/bench.h"
#include "app/commands/check.h"
#include "app/commands/doctor.h"
#include "app/commands/export.h"
#include "app/commands/layout.h"
#include "app/commands/lesson.h"
#include "app/commands/render.h"
#include "app/commands/view.h"
#include "app/lessons/experiments.h"
#include "app/usage/usage.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr int kLargestSide = 16384;

// CLI::Range lets NaN through.
CLI::Validator between(double low, double high) {
  const auto check = [low, high](const std::string& text) {
    double value = NAN;
    const bool good = CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
    return good ? std::string() : fmt::format("{:?} must be a number from {:g} to {:g}", text, low, high);
  };
  return {check, ""};
}

// An unset shell variable must not pass for an option that was left out.
CLI::Validator not_empty() {
  return {[](const std::string& text) { return text.empty() ? "must not be empty" : ""; }, ""};
}

// An option that takes one of `names`, which are in the order of the enum's values.
template <class Enum>
void add_choice(CLI::App& command, const std::string& option, Enum& value,
                const std::vector<std::string>& names, const std::string& help) {
  const auto choose = [&value, names, option](const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      throw BadInput(fmt::format("{}: {:?} is not one of {}", option, name, fmt::join(names, ", ")));
    value = static_cast<Enum>(found - names.begin());
  };
  command.add_option_function<std::string>(option, choose, help)
      ->type_name(fmt::to_string(fmt::join(names, "|")));
}

void add_backend(CLI::App& command, sim::BackendChoice& backend) {
  add_choice(command, "--backend", backend, {"auto", "cuda", "cpu"},
             "Where functors run. Only auto falls back");
}

void add_simulation(CLI::App& command, SimulationOptions& options) {
  add_backend(command, options.backend);
  command
      .add_option("--set", options.scene.settings, "Change a key of the scene, as in emitter.jet.rate=5000")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--scale", options.scene.scale, "F times as many particles, equally bright")
      ->type_name("F")
      ->check(between(1e-9, 1e9));
}

CLI::Option* add_scene(CLI::App& command, SimulationOptions& options) {
  add_simulation(command, options);
  return command.add_option("SCENE", options.scene.name,
                            fmt::format("A file, or one of: {}", fmt::join(built_in_scenes(), ", ")));
}

void add_time(CLI::App& command, double& seconds, const std::string& help) {
  command.add_option("--time", seconds, help)->type_name("SECONDS")->check(between(0, sim::kMaxSeconds));
}

void add_size(CLI::App& command, render::Size& size) {
  const auto set = [&size](std::pair<int, int> sides) { size = {sides.first, sides.second}; };
  command
      .add_option_function<std::pair<int, int>>("--size", set,
                                                fmt::format("In pixels ({}x{})", size.width, size.height))
      ->delimiter('x')
      ->type_name("WxH")
      ->check(between(1, kLargestSide));
}

// What to check in `file`, and how to compile it.
void add_layout_request(CLI::App& command, layout::Request& request, CLI::Option* file) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)
        ->type_name(type)
        ->needs(file)
        ->allow_extra_args(false)
        ->check(not_empty())
        ->group("Layout check");
  };
  add("--type", request.type, "T",
      "The type to check; with neither this nor --kernel, every struct in the file");
  add("--kernel", request.kernel, "K", "The kernel whose parameters to check");
  add("-I", request.include_dirs, "DIR", "An include folder, for both sides");
  add("-D", request.defines, "X[=VALUE]", "A macro, for both sides");
  add("--arch", request.arch, "sm_NN", "The GPU architecture (sm_90)");
  add("--host-flag", request.host_flags, "F", "A flag for the host compiler alone, as in --host-flag=-DX");
  add("--device-flag", request.device_flags, "F", "A flag for nvcc alone");
  add("--host-compiler", request.host_compiler, "CXX",
      "Another g++ or clang++, or nvcc for its own host pass");
  add("--host-target", request.host_target, "TRIPLE",
      "Another host, such as i686-pc-windows-msvc or aarch64-linux-gnu");
  add("-p,--compile-commands", request.compile_commands, "PATH",
      "Take flags from this compile_commands.json, or its folder");
  add("--packed", request.packed, "FORMAT", "The host is this format of Python's struct module");
  add("--dtype", request.dtype, "TEXT", "The host is this NumPy dtype");
  command.add_flag("--align", request.align_dtype, "The dtype has align=True")
      ->needs(file)
      ->group("Layout check");
  add("--time-limit", request.time_limit_seconds, "SECONDS", "For each run of a compiler (120)")
      ->check(between(0.001, 1e6));
}

CLI::Option* add_predict(CLI::App& command, std::optional<bool>& predict) {
  return command.add_flag("--predict,!--reveal", predict,
                          "Ask the lesson's question first, or show all at once");
}

void describe(CLI::App& command, ViewOptions& options) {
  add_scene(command, options.simulation);
  command.add_flag("--offscreen", options.offscreen, "Draw with no window, through EGL");
  command.add_option("--frames", options.frames, "Stop after N frames, each a sixtieth of a second")
      ->type_name("N")
      ->check(between(1, 1e9));
  command.add_option("--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
  add_time(command, options.seconds, "Start at this time");
  command.add_flag("--paused", options.paused, "Start paused");
  command.add_flag("--gizmos,!--no-gizmos", options.gizmos, "Draw the handles that move things");
  add_size(command, options.size);
  command.add_option("--ui-scale", options.interface_scale, "Enlarge the panel")
      ->type_name("F")
      ->check(between(0.5, 8));
  add_choice(command, "--panel", options.tab, {"scene", "layout", "status", "lessons", "output", "none"},
             "The tab to open");
  CLI::Option* lesson = command.add_option("--lesson", options.lesson, "Open this lesson, or the playground");
  add_predict(command, options.predict)->needs(lesson->type_name("NAME|playground")->check(not_empty()));
  command.add_flag("--fixed", options.fixed, "Open the lesson on its fix")->needs(lesson);
  CLI::Option* header =
      command.add_option("--header", options.header.file, "Open this header in the Layout tab");
  add_layout_request(command, options.header, header->type_name("FILE"));
}

void describe(CLI::App& command, CheckOptions& options) {
  add_simulation(command, options.simulation);
  CLI::Option* scenes = command.add_option("SCENE", options.scenes, "Files or built-in scenes");
  command.add_flag("--print", options.print, "Print each scene whole, with its defaults and settings");
  command.add_flag("--reference", options.reference, "Print every key, as Markdown")->excludes(scenes);
}

void add_output(CLI::App& command, OutputOptions& options, const std::string& formats) {
  command.add_option("-o,--output", options.name, formats + ". A name like out/%04d.EXT gives a sequence")
      ->type_name("FILE")
      ->required();
  CLI::Option* time = command.add_option("--time", options.seconds, "One moment (0, for a single file)")
                          ->type_name("SECONDS")
                          ->check(between(0, sim::kMaxSeconds));
  CLI::Option* frames =
      command.add_option("--frames", options.frames, "Frame n is at n/fps; both ends count")
          ->type_name("A-B")
          ->check(not_empty())
          ->excludes(time);
  command.add_option("--duration", options.duration, fmt::format("From the start ({})", kDefaultClipSeconds))
      ->type_name("SECONDS")
      ->check(between(1e-6, sim::kMaxSeconds))
      ->excludes(time, frames);
  command.add_option("--fps", options.fps, fmt::format("Frames a second, or a ratio ({})", kDefaultFps))
      ->type_name("N")
      ->check(not_empty());
  command.add_flag("--resume", options.resume, "Skip the frames whose files exist")
      ->excludes(command.add_flag("--overwrite", options.overwrite, "Replace files that exist"));
}

void describe(CLI::App& command, RenderOptions& options) {
  add_scene(command, options.simulation)->required();
  add_output(command, options.output, "A .png, .exr, .mp4, .webm or .gif");
  add_size(command, options.picture.size);
  command.add_flag("--transparent", options.picture.transparent, "Write alpha in place of the background");
}

void describe(CLI::App& command, ExportOptions& options) {
  add_scene(command, options.simulation)->required();
  add_output(command, options.output, "A .ply, .vtp, .pvd or .usd");
  command
      .add_option("--keep", options.keep, "Write this share of the particles, the same ones in every frame")
      ->type_name("F")
      ->check(between(1e-9, 1));
}

void describe(CLI::App& command, BenchOptions& options) {
  add_scene(command, options.simulation)->each([&options](const std::string&) {
    options.scene_given = true;
  });
  command.add_option("--filter", options.filter, "Only cases whose name has this in it; $ is the end")
      ->type_name("TEXT");
  command.add_option("--particles", options.particles, "Live particles in the fountain cases")
      ->type_name("N")
      ->allow_extra_args(false)
      ->check(between(1, 3e9));
  command.add_option("--emitters", options.emitters, "Share them between N emitters")
      ->type_name("N")
      ->check(between(1, sim::kMaxEmitters));
  add_size(command, options.size);
  command.add_option("--json", options.json, "Also write the results to this file")->type_name("FILE");
}

void describe(CLI::App& command, LayoutOptions& options) {
  CLI::Option* file = command.add_option("FILE", options.request.file,
                                         "A header or a .cu file; with none, Mote's own functors");
  file->type_name("")->check(not_empty());
  add_layout_request(command, options.request, file);
  add_choice(command, "--emit", options.emit, {"numpy", "ctypes", "struct", "asserts"},
             "Write the device's layout in this form, and compare nothing");
  command.add_flag("--json", options.json, "Print JSON")->excludes(command.get_option("--emit")->needs(file));
  add_backend(command, options.backend);
}

void describe(CLI::App& command, LessonOptions& options) {
  CLI::Option* name = command.add_option("NAME", options.name, "The lesson to run; with none, list them");
  CLI::Option* json = command.add_flag("--json", options.json, "Print JSON");
  add_predict(command, options.predict)->needs(name->check(not_empty()));
  command.add_option("--decode", options.decode, "Show a 32-bit value as a float, an int and bytes")
      ->type_name("VALUE")
      ->excludes(json);
  command.add_flag("--guide", options.guide, "Print the teacher's guide, as Markdown")->excludes(name, json);
  command.add_flag(lessons::kFaultOption, options.fault_this_process)->needs(name)->group("");
  add_backend(command, options.backend);
}

void describe(CLI::App& command, DoctorOptions& options) { add_backend(command, options.backend); }

template <class Options>
void add_command(CLI::App& app, const char* name, const char* help, Platform& platform, int& status) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name, help);
  describe(command, *options);
  command.callback([options, &platform, &status] { status = run_command(*options, platform); });
}

OptionUsage usage_of(const CLI::Option& option) {
  OptionUsage usage{.names = {},
                    .value = option.get_positional() ? option.get_single_name() : option.get_type_name(),
                    .help = option.get_description(),
                    .required = option.get_required(),
                    .repeats = option.get_expected_max() > 1};
  for (const std::string& name : option.get_snames()) usage.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) usage.names.push_back("--" + name);
  if (option.get_expected() == 0) usage.value.clear();
  return usage;
}

CommandUsage usage_of(const CLI::App& command) {
  CommandUsage usage{command.get_name(), command.get_description(), {}, {}};
  for (const CLI::Option* option : command.get_options()) {
    // Every command has --help, which is enough to say once.
    const bool is_said_above = command.get_parent() != nullptr && option == command.get_help_ptr();
    if (!option->get_group().empty() && !is_said_above) usage.options.push_back(usage_of(*option));
  }
  std::ranges::stable_partition(usage.options,
                                [](const OptionUsage& option) { return option.names.empty(); });
  for (const CLI::App* part : command.get_subcommands({})) usage.commands.push_back(usage_of(*part));
  return usage;
}

int parse_and_run(std::vector<std::string> arguments, Platform& platform) {
  int status = kSuccess;
  CLI::App app("Mote, a GPU particle animator. `mote [SCENE]` is short for `mote view [SCENE]`.", "mote");
  app.set_version_flag("--version", "mote " MOTE_VERSION);
  const auto print_reference = [&app] {
    fmt::print("{}", command_reference(usage_of(app)));
    throw CLI::Success();
  };
  app.add_flag_callback("--reference", print_reference, "Print every command and option, as Markdown")
      ->trigger_on_parse();
  app.require_subcommand(1);
  add_command<ViewOptions>(app, "view", "Show a scene and edit it live", platform, status);
  add_command<RenderOptions>(app, "render", "Draw a scene to pictures or a clip", platform, status);
  add_command<ExportOptions>(app, "export", "Write a scene's particles as a point cache", platform, status);
  add_command<BenchOptions>(app, "bench", "Time Mote beside the usual way and the memory limit", platform,
                            status);
  add_command<CheckOptions>(app, "check", "List everything that is wrong in scene files", platform, status);
  add_command<LayoutOptions>(app, "layout", "Compare layouts on the host and the device", platform, status);
  add_command<LessonOptions>(app, "lesson", "Run a classic host/device fault, and explain it", platform,
                             status);
  add_command<DoctorOptions>(app, "doctor", "Say what works on this machine, and why not", platform, status);

  // A shell's words are half typed, so they must not reach the parser.
  if (!arguments.empty() && arguments.front() == "--complete") {
    fmt::print("{}", completions(usage_of(app), std::span(arguments).subspan(1)));
    return kSuccess;
  }
  const auto is_first = [&](const CLI::App* command) { return command->get_name() == arguments.front(); };
  const auto is_about_mote = [&app](const std::string& word) {
    return app.get_option_no_throw(word) != nullptr;
  };
  if (arguments.empty() || (!is_about_mote(arguments.front()) && app.get_subcommands(is_first).empty())) {
    arguments.insert(arguments.begin(), "view");
  }
  std::ranges::reverse(arguments);  // as CLI11 takes them
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  return status;
}

}  // namespace

int run(std::vector<std::string> arguments, Platform& platform) {
  try {
    const int status = parse_and_run(std::move(arguments), platform);
    if (std::fflush(stdout) != 0)
      throw Unavailable(fmt::format("could not write to stdout: {}", std::strerror(errno)));
    return status;
  } catch (const BadInput& error) {
    fmt::print(stderr, "{}\n", error.what());
    return kBadInput;
  } catch (const std::exception& error) {
    tell(error.what());
    return kFailure;
  }
}

}  // namespace mote::app
