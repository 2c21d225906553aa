// Finds the files that a scene names.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "sim/file.h"
#include "sim/param.h"

namespace mote::app {

template <class T, template <class...> class Template>
concept Instance = requires(T& object) { []<class... Ts>(const Template<Ts...>&) {}(object); };

// Calls visit(file) for each sim::File with a path, at any depth.
template <class T, class Visit>
void for_each_file(T& object, const Visit& visit) {
  if constexpr (Instance<T, sim::File>) {
    if (!object.path.empty()) visit(object);
  } else if constexpr (Instance<T, std::variant>) {
    std::visit([&](auto& held) { for_each_file(held, visit); }, object);
  } else if constexpr (Instance<T, std::vector>) {
    for (auto& item : object) for_each_file(item, visit);
  } else if constexpr (Instance<T, std::optional>) {
    if (object) for_each_file(*object, visit);
  } else if constexpr (sim::Described<T>) {
    sim::for_each_param(object,
                        [&](auto& member, const sim::Param& /*param*/) { for_each_file(member, visit); });
  }
}

}  // namespace mote::app
