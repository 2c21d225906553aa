#include "app/panel/projection.h"

namespace mote::app {

using sim::Vec3;

Projection::Projection(const render::Camera& camera, const Area& picture)
    : picture_(picture),
      lens_(camera.lens(static_cast<int>(picture.max.x - picture.min.x),
                        static_cast<int>(picture.max.y - picture.min.y))) {}

Vec3 Projection::eye() const {
  return (lens_.right * lens_.origin.x + lens_.up * lens_.origin.y + lens_.forward * lens_.origin.z) * -1;
}

ImVec2 Projection::place_of(Vec3 point) const {
  const Vec3 seen = lens_.from_eye(point);
  const float scale = lens_.focal_pixels / seen.z;
  return {picture_.min.x + lens_.half_width + seen.x * scale,
          picture_.min.y + lens_.half_height - seen.y * scale};
}

std::optional<std::array<ImVec2, 2>> Projection::place_of(Stroke stroke) const {
  if (!is_in_front(stroke.from)) std::swap(stroke.from, stroke.to);
  if (!is_in_front(stroke.from)) return {};
  if (!is_in_front(stroke.to)) {
    const float depth = lens_.from_eye(stroke.from).z;
    stroke.to =
        sim::mix(stroke.from, stroke.to, (depth - lens_.near) / (depth - lens_.from_eye(stroke.to).z));
  }
  return std::array{place_of(stroke.from), place_of(stroke.to)};
}

Vec3 Projection::ray_through(ImVec2 place) const {
  const Vec3 aside = lens_.right * (place.x - picture_.min.x - lens_.half_width) +
                     lens_.up * (picture_.min.y + lens_.half_height - place.y);
  return lens_.forward + aside * (1 / lens_.focal_pixels);
}

}  // namespace mote::app
