#include "app/assets/load_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/assets/for_each_file.h"
#include "app/assets/readers.h"
#include "app/scene/scene.h"
#include "sim/error.h"
#include "sim/file.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

template <class Content>
Content read(Asset& asset) {
  if constexpr (std::is_same_v<Content, sim::Mesh>) {
    return read_mesh(asset);
  } else if constexpr (std::is_same_v<Content, sim::Texture>) {
    return read_texture(asset);
  } else {
    return read_field(asset);
  }
}

template <class Content>
void load(sim::File<Content>& file, const fs::path& folder) {
  const bool built_in = file.path.starts_with(kBuiltIn);
  const fs::path place = built_in ? fs::path(file.path) : folder / file.path;
  Asset asset;
  try {
    asset = built_in ? built_in_asset(file.path.substr(kBuiltIn.size())) : read_asset(place);
    file.content = std::make_shared<const Content>(read<Content>(asset));
    file.fingerprint = asset.fingerprint;
  } catch (const BadInput& error) {
    file.problem = fmt::format("{}: {}", place.string(), error.what());
  } catch (const std::bad_alloc&) {
    file.problem = fmt::format("{}: there is not enough memory to read it", place.string());
  }
  file.companions = std::move(asset.companions);
}

template <class Content>
void share_if_loaded(sim::File<Content>& file, const Scene& scene, const fs::path& folder) {
  for_each_file(scene, [&]<class Other>(const sim::File<Other>& other) {
    if constexpr (std::is_same_v<Other, Content>) {
      if (file.content || !other.content) return;
      std::error_code missing;
      if (other.path == file.path || fs::equivalent(folder / other.path, folder / file.path, missing)) {
        file.content = other.content;
        file.fingerprint = other.fingerprint;
        file.companions = other.companions;
      }
    }
  });
}

}  // namespace

void load_files(Scene& scene, const fs::path& folder) {
  for_each_file(scene, [&](auto& file) {
    if (file.content || !file.problem.empty()) return;
    share_if_loaded(file, scene, folder);
    if (!file.content) load(file, folder);
  });
}

std::vector<fs::path> files_on_disk(const Scene& scene, const fs::path& folder) {
  std::vector<fs::path> paths;
  const auto add = [&](const fs::path& place) {
    const auto same = [&](const fs::path& other) {
      return other.lexically_normal() == place.lexically_normal();
    };
    if (std::ranges::none_of(paths, same)) paths.push_back(place);
  };
  for_each_file(scene, [&](const auto& file) {
    if (file.path.starts_with(kBuiltIn)) return;
    const fs::path place = folder / file.path;
    add(place);
    for (const std::string& companion : file.companions) add(place.parent_path() / companion);
  });
  return paths;
}

}  // namespace mote::app
