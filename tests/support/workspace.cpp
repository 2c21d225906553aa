#include "tests/support/workspace.h"

#include <fcntl.h>
#include <png.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace mote::test {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

render::Image read_png(const fs::path& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0) throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGB;
  render::Image image{{static_cast<int>(png.width), static_cast<int>(png.height)}, {}};
  image.rgb.resize(std::size_t{3} * png.width * png.height);
  if (png_image_finish_read(&png, nullptr, image.rgb.data(), 0, nullptr) == 0)
    throw std::runtime_error(png.message);
  return image;
}

Workspace::Workspace() {
  std::string name = fs::temp_directory_path() / "mote test XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("could not make " + name);
  folder_ = name;
}

Workspace::~Workspace() { fs::remove_all(folder_); }

std::string Workspace::write(const std::string& name, std::string_view text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

Outcome Workspace::mote(std::vector<std::string> arguments, const std::vector<std::string>& launcher) const {
  const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / "mote";
  arguments.insert(arguments.begin(),
                   {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", program});
  arguments.insert(arguments.begin(), launcher.begin(), launcher.end());
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) argv[index] = arguments[index].data();

  const pid_t child = fork();
  if (child == 0) {
    if (chdir(folder_.c_str()) == 0 && dup2(creat(".out", 0600), 1) == 1 &&
        dup2(creat(".err", 0600), 2) == 2) {
      execvp(argv[0], argv.data());
    }
    _exit(127);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(path(".out")),
          read_file(path(".err"))};
}

}  // namespace mote::test
