// Drops, jumps, and walks along what is too narrow for the navmesh.
#include <algorithm>

#include "compiler/navbake/link_builder.hpp"
#include "runtime/navigation/link_pilot.hpp"

namespace fpssim {
namespace {

class Ledge {
 public:
  Ledge(LinkBuilder& builder, const BorderPoint& border, LinkKind kind)
      : builder_(builder),
        body_(builder.body),
        gait_(builder.source.gait),
        brink_(border),
        kind_(kind),
        upward_(kind == LinkKind::jump ? gait_.jump_speed : 0),
        margin_(body_.radius + 2 * builder.navmesh.cell_size),
        rise_(min(square(upward_) / (2 * max(gait_.gravity, 0.01F)), 10 * body_.height)) {}

  void add_links() {
    if (!is_open()) return;
    int failures = 0;
    for (const Foothold& rough : landings()) {
      const float cost = cost_of({.start = brink_.position, .end = rough.position});
      if (!builder_.is_short_cut(brink_, rough, cost)) continue;
      const std::optional<Foothold> landing = builder_.on_floor(rough);
      const std::optional<Link> link = landing ? link_to(*landing) : std::nullopt;
      if (link && !builder_.try_link(*link) && ++failures == 2) return;
    }
  }

 private:
  // The height above the feet at which the way must be free of walls.
  float clearance() const { return max(rise_, body_.max_step_height) + body_.radius; }

  bool is_open() const {
    const auto is_open_at = [&](float height) {
      const Vec3 from = brink_.position + vertical(height);
      return builder_.is_clear(from, from + brink_.outward * (margin_ + body_.radius));
    };
    return is_open_at(clearance()) || (rise_ > 0 && is_open_at(0.5F * body_.height));
  }

  // From above, how far from the brink it can come down on a floor that is this much higher.
  float range(float rise) const {
    const float flight = gait_.speed * flight_time(upward_, rise, gait_.gravity);
    return min(flight + (kind_ == LinkKind::walk ? 4 : 2) * margin_, 8 * body_.height);
  }

  // Rays along the middle of the body rule out most of what a trial would.
  bool seems_free(Vec3 end) const {
    const Vec3 start = brink_.position;
    const Vec3 waist = vertical(0.5F * body_.height);
    const Vec3 way = horizontal(end - start);
    const float top = max(start.z + clearance(), end.z + body_.radius);
    const Vec3 first = horizontal(start) + vertical(top);
    const Vec3 over =
        first + (end.z < start.z ? shortened_to(way, max(2 * margin_, length(way) / 2)) : way);
    return builder_.is_clear(over, end + waist) && builder_.is_clear(first, over) &&
           builder_.is_clear(start + waist, first);
  }

  // The nearest first.
  std::vector<Foothold> landings() const {
    const Vec3 start = brink_.position;
    const float highest = rise_ + 2 * body_.max_step_height;
    std::vector<Foothold> found;
    const float reach = range(-2 * body_.height);
    const Vec3 ahead = start + brink_.outward * (0.5F * reach);
    for (const uint32_t polygon : builder_.polygons_near(ahead, 0.7F * reach)) {
      if (polygon == brink_.polygon) continue;
      const Foothold landing = builder_.nearest_on(polygon, start + brink_.outward * (2 * margin_));
      const Vec3 way = landing.position - start;
      const float across = length(horizontal(way));
      if (way.z > highest || across > range(way.z) ||
          dot(way, brink_.outward) < max(0.6F * across, body_.radius) ||
          !seems_free(landing.position))
        continue;
      found.push_back(landing);
    }
    std::ranges::stable_sort(found, {}, [&](const Foothold& landing) {
      return length_squared(landing.position - start);
    });
    return found;
  }

  // How far the floor goes on from the brink, up to `limit`.
  float floor_length(Vec3 direction, float limit) const {
    const float stride = 0.5F * body_.radius;
    Vec3 at = brink_.position;
    int strides = 0;
    for (; static_cast<float>(strides) * stride < limit; ++strides) {
      const auto next = builder_.floor_at(at + direction * stride, body_.max_step_height + stride);
      if (!next) break;
      at = *next;
    }
    return static_cast<float>(strides) * stride;
  }

  // Where to begin, to have this much room for gathering speed.
  Foothold start_behind(Vec3 direction, float room) const {
    const Navmesh& navmesh = builder_.navmesh;
    for (const float share : {1.0F, 0.5F}) {
      if (room * share < body_.radius) break;
      const auto spot =
          navmesh.locate(navmesh.to_cells(brink_.position - direction * room * share));
      if (!spot || !navmesh.is_in_sight(builder_.spot_of(brink_), *spot)) continue;
      if (const auto start = builder_.on_floor({spot->polygon, navmesh.from_cells(spot->point)}))
        return *start;
    }
    return {brink_.polygon, brink_.position};
  }

  std::optional<Link> link_to(const Foothold& landing) const {
    const Vec3 way = landing.position - brink_.position;
    const Vec3 direction = normalized(horizontal(way));
    const float across = length(horizontal(way));
    const float time = max(flight_time(upward_, way.z, gait_.gravity), 0.01F);
    float floor = floor_length(direction, across);
    // Up a ledge or over a fence, it has to leave the ground before it gets there.
    const Vec3 knee = brink_.position + vertical(body_.max_step_height + 0.1F * body_.radius);
    if (kind_ == LinkKind::jump &&
        (floor >= across || !builder_.is_clear(knee, knee + direction * (floor + margin_))))
      floor = 0;
    const float gap = across - floor;
    if (gap - 1.5F * margin_ > gait_.speed * time) return std::nullopt;
    const float speed = clamp(1.2F * gap / time, min(gait_.speed, 2), gait_.speed);
    const float run_up = gap > 3 * margin_ ? square(speed) / (2 * max(gait_.acceleration, 1)) : 0;
    const Foothold start = start_behind(direction, run_up - floor);
    const float takeoff = length(horizontal(brink_.position - start.position)) + floor;
    return Link{.kind = kind_,
                .from = start.polygon,
                .to = landing.polygon,
                .start = start.position,
                .via = landing.position,
                .end = landing.position,
                .speed = speed,
                .takeoff = kind_ == LinkKind::walk ? unlimited
                           : takeoff > 0           ? takeoff
                                                   : -unlimited};
  }

  LinkBuilder& builder_;
  const NavBody& body_;
  const Gait& gait_;
  const BorderPoint& brink_;
  LinkKind kind_;
  float upward_;
  float margin_;  // at most, between the navmesh and the true edge
  float rise_;    // of a jump
};

}  // namespace

void add_ledge_links(LinkBuilder& builder, const BorderPoint& border, LinkKind kind) {
  Ledge(builder, border, kind).add_links();
}

}  // namespace fpssim
