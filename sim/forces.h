// A force as the user describes it: a functor, with its animations and the emitters that it acts on.
#pragma once

#include "sim/file.h"
#include "sim/functors.h"
#include "sim/keyed.h"
#include "sim/own_force.h"

namespace mote::sim {

struct VectorField {
  File<Grid<Vec3>> file;
  Vec3 position;
  float scale = 1;
  float strength = 1;
  bool tile = false;

  bool operator==(const VectorField&) const = default;
  static constexpr const char* kName = "vector_field";
  static void describe(auto field) {
    field(&VectorField::file, Param{.key = "file", .help = "An .fga file, relative to the scene file."});
    field(&VectorField::position, position_param("Where the file's origin lies."));
    field(&VectorField::scale,
          Param{.key = "scale",
                .valid = {1e-6, 1e6},
                .slider = {0.01, 10},
                .help = "Metres for each unit of the file's bounds: 0.01 for centimetres."});
    field(&VectorField::strength, Param{.key = "strength",
                                        .unit = "m/s²",
                                        .valid = {-1e6, 1e6},
                                        .slider = {0, 20},
                                        .help = "The acceleration that a vector of length 1 gives."});
    field(&VectorField::tile,
          Param{.key = "tile", .help = "Repeats the field. Otherwise it ends at its bounds."});
  }
};

template <class Functor>
struct Applied : Keyed<Functor> {
  Values<std::string> emitters;

  Applied() = default;
  Applied(const Functor& still) : Keyed<Functor>(still) {}

  template <class Self, class Visit>
  static void visit_params(Self& self, Visit& visit) {
    Keyed<Functor>::visit_params(self, visit);
    visit(self.emitters, kEmittersParam);
  }

  bool operator==(const Applied&) const = default;
};

template <class... Functors>
std::variant<Applied<Functors>..., OwnForce> each_applied(std::variant<Functors...>);

using Force = decltype(each_applied(Joined<UniformForce, FieldForce, std::variant<VectorField>>{}));

inline const Values<std::string>& emitters_of(const Force& force) {
  return std::visit([](const auto& held) -> const Values<std::string>& { return held.emitters; }, force);
}

}  // namespace mote::sim
