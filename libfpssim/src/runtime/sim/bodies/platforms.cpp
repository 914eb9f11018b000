

#include "runtime/sim/bodies/platforms.hpp"

#include <numbers>

#include "runtime/sim/bodies/carrying.hpp"
#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// In metres. It moves in pieces, so that it never gets past anybody's middle.
constexpr float longest_platform_piece = 0.04F;

class PlatformRun {
 public:
  PlatformRun(const Sim& sim, uint32_t index)
      : sim_(sim),
        index_(index),
        spec_(sim.objects().platforms[index]),
        platform_(bodies::platform(sim, index)) {}

  void tick() {
    const Vec3 start = platform_.offset;
    if (platform_.order == PlatformOrder::driven) {
      follow_target();
    } else {
      follow_waypoints();
    }
    platform_.velocity = (platform_.offset - start) * static_cast<float>(sim_.model.tick_rate);
  }

 private:
  // What a block or the top speed has held back is made up later.
  void follow_target() {
    const Vec3 start = platform_.offset;
    const Vec3 way = platform_.target - start;
    const uint32_t ticks = std::max(platform_.arrives_at, sim_.now()) - sim_.now() + 1;
    const Vec3 move =
        shortened_to(way * (1 / static_cast<float>(ticks)), max_platform_speed * sim_.model.dt);
    if (move == Vec3{}) return;
    const int pieces = 1 + static_cast<int>(length(move) / longest_platform_piece);
    for (int piece = 1; piece < pieces; ++piece) {
      if (!move_to(start + move * (static_cast<float>(piece) / static_cast<float>(pieces)))) return;
    }
    move_to(move == way ? platform_.target : start + move);
  }

  void follow_waypoints() {
    for (float left = spec_.params.speed * sim_.model.dt;
         left > 1e-7F && (platform_.moving != 0 || depart());) {
      const float piece = min(left, longest_platform_piece);
      const float way = way_to_waypoint();
      const bool arrives = way <= piece + 1e-5F;
      if (!advance(arrives ? std::nullopt : std::optional(piece / way))) break;
      left -= max(min(piece, way), 1e-4F);
      if (!arrives) continue;
      platform_.moving = 0;
      platform_.leaves_at = spec_.params.wait > 0 ? sim_.now() + spec_.params.wait + 1 : 0;
    }
  }

  uint32_t last() const { return static_cast<uint32_t>(spec_.waypoints.size() - 1); }

  bool is_triggered() const {
    const PlatformTrigger trigger = spec_.params.trigger;
    if (trigger == PlatformTrigger::always) return true;
    if (trigger >= PlatformTrigger::use) return platform_.order == PlatformOrder::one_round;
    if (trigger == PlatformTrigger::zone) return !actors_in_zone(sim_, spec_.zone).empty();
    const Bounds home = shifted(spec_.mesh.bounds(), sim_.local(spec_.position));
    for (const uint32_t slot : actors_in(
             sim_,
             grown(home, trigger == PlatformTrigger::near ? spec_.params.trigger_range : 0.1F))) {
      const bool counts = trigger == PlatformTrigger::near
                              ? sim_.params(slot).body.solid
                              : sim_.actor(slot).motion.ground == spec_.id;
      if (counts) return true;
    }
    return false;
  }

  bool depart() {
    const PlatformParams& params = spec_.params;
    uint32_t& waypoint = platform_.waypoint;
    PlatformOrder& order = platform_.order;
    if (order == PlatformOrder::close && waypoint == 0) order = PlatformOrder::none;
    if (order == PlatformOrder::open || order == PlatformOrder::close) return depart_as_ordered();
    if (params.trigger == PlatformTrigger::manual) return false;
    const bool holds_open =
        params.trigger == PlatformTrigger::near || params.trigger == PlatformTrigger::zone;
    if (waypoint == last() && holds_open && is_triggered())
      platform_.leaves_at = sim_.now() + params.wait + 1;
    if (sim_.now() < platform_.leaves_at || (waypoint == 0 && !is_triggered())) return false;
    order = PlatformOrder::none;
    if (params.path == PlatformPath::loop) {
      waypoint = waypoint == last() ? 0 : waypoint + 1;
    } else {
      if (waypoint == 0 || waypoint == last()) platform_.backward = waypoint == 0 ? 0 : 1;
      waypoint = platform_.backward != 0 ? waypoint - 1 : waypoint + 1;
    }
    platform_.moving = 1;
    return true;
  }

  bool depart_as_ordered() {
    const bool closes = platform_.order == PlatformOrder::close;
    if (!closes && platform_.waypoint == last()) return false;
    platform_.backward = closes ? 1 : 0;
    platform_.waypoint += closes ? -1 : 1;
    platform_.moving = 1;
    return true;
  }

  float wanted_angle() const { return platform_.waypoint == 0 ? 0 : spec_.params.swing; }
  // In metres of its far edge for each degree.
  float arc() const { return spec_.reach * (std::numbers::pi_v<float> / 180); }

  float way_to_waypoint() const {
    if (!spec_.poses.empty()) return std::fabs(wanted_angle() - platform_.angle) * arc();
    return distance(spec_.waypoints[platform_.waypoint], platform_.offset);
  }

  // By that share of the way, or else all of it. Returns false if it is blocked.
  bool advance(std::optional<float> share) {
    const auto toward = [&](auto from, auto goal) {
      return share ? from + (goal - from) * *share : goal;
    };
    if (!spec_.poses.empty()) return turn_to(toward(platform_.angle, wanted_angle()));
    return move_to(toward(platform_.offset, spec_.waypoints[platform_.waypoint]));
  }

  // What is in its way is pushed as its middle moves.
  bool turn_to(float angle) {
    const MovingMesh before = platform_mesh(sim_, index_);
    const float old_angle = std::exchange(platform_.angle, angle);
    const MovingMesh after = platform_mesh(sim_, index_);
    note_move();
    const Vec3 move = centre(bounds_of(after)) - centre(bounds_of(before));
    if (after.mesh == before.mesh || make_way(sim_, spec_.id, bounds_of(after), move)) return true;
    platform_.angle = old_angle;
    note_move();
    return false;
  }

  bool move_to(Vec3 offset) {
    const Vec3 before = std::exchange(platform_.offset, offset);
    note_move();
    if (make_way(sim_, spec_.id, bounds_of(platform_mesh(sim_, index_)), offset - before))
      return true;
    platform_.offset = before;
    note_move();
    return false;
  }

  void note_move() const {
    sim_.scratch.platform_grid.note_move(index_,
                                         [&] { return bounds_of(platform_mesh(sim_, index_)); });
  }

  const Sim& sim_;
  uint32_t index_;
  const PlatformSpec& spec_;
  Platform& platform_;
};

}  // namespace

void move_platforms(const Sim& sim) {
  const std::span<const PlatformSpec> specs = sim.objects().platforms;
  for (uint32_t index = 0; index < specs.size(); ++index) {
    // Thousands outgrow the cache, and each one's waypoints lie elsewhere.
    if (index + 8 < specs.size()) __builtin_prefetch(specs[index + 8].waypoints.data());
    if (sim.is_enabled(specs[index])) PlatformRun(sim, index).tick();
  }
}

void order_platform(const Sim& sim, uint32_t index, PlatformOrder order) {
  const PlatformSpec& spec = sim.objects().platforms[index];
  Platform& platform = bodies::platform(sim, index);
  const bool is_home = platform.waypoint == 0 && platform.moving == 0;
  if (order == PlatformOrder::one_round) {
    if (is_home && platform.order == PlatformOrder::none) platform.order = order;
    return;
  }
  const auto last = static_cast<uint32_t>(spec.waypoints.size() - 1);
  if (std::exchange(platform.order, order) == PlatformOrder::driven) {
    const bool closes = order == PlatformOrder::close;
    platform = {.offset = platform.offset,
                .velocity = platform.velocity,
                .waypoint = closes ? 0 : last,
                .order = order,
                .moving = 1,
                .backward = closes};
    return;
  }
  if (platform.moving == 0) return;
  // One that is under way turns back at once. The last leg of a loop also leads home.
  const bool is_homeward = platform.backward != 0 || platform.waypoint == 0;
  if (is_homeward == (order == PlatformOrder::close)) return;
  platform.waypoint = !is_homeward             ? platform.waypoint - 1
                      : platform.backward != 0 ? std::min(platform.waypoint + 1, last)
                                               : last;
  platform.backward = is_homeward ? 0 : 1;
}

void drive_platform(const Sim& sim, uint32_t index, Vec3 offset, Ticks duration) {
  Platform& platform = bodies::platform(sim, index);
  platform.order = PlatformOrder::driven;
  platform.target = offset;
  platform.arrives_at = sim.now() + std::max(duration, 1);
}

void reset_platform(const Sim& sim, uint32_t index) {
  bodies::platform(sim, index) = {};
  sim.scratch.platform_grid.forget();
}

void halt_platform(const Sim& sim, uint32_t index) {
  bodies::platform(sim, index).velocity = {};
  wake_props(sim, bounds_of(platform_mesh(sim, index)), sim.objects().platforms[index].id);
}

}  // namespace fpssim
