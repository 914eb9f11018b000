

#include "runtime/sim/bodies/props.hpp"

#include "runtime/sim/bodies/carrying.hpp"
#include "runtime/sim/bodies/prop_collision.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/placement.hpp"
#include "runtime/sim/space/prop_loads.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

const PropParams& prop_params(const SimView& sim, uint32_t index) {
  return sim.model.objects.props[index].params;
}

void take_off(const SimView& sim, Prop& prop) {
  prop.velocity += object_velocity(sim, prop.ground);
  prop.ground = 0;
  prop.ground_normal = {};
}

void add_velocity(const Sim& sim, uint32_t index, Vec3 change) {
  Prop& prop = bodies::prop(sim, index);
  prop.velocity = shortened_to(prop.velocity + change, max_speed);
  prop.still_ticks = 0;
  if (prop.ground_normal != Vec3{} && dot(prop.velocity, prop.ground_normal) > 0.5F)
    take_off(sim, prop);
}

void destroy(const Sim& sim, uint32_t index, uint32_t attacker) {
  Prop& prop = bodies::prop(sim, index);
  take_prop_away(sim, index);
  prop = {.position = prop.position};
  sim.emit(FPS_EVENT_DEATH, 0, attacker, prop.position).object = index + 1;
}

bool has_room(const SimView& sim, uint32_t index) {
  const std::optional<Vec3> way_out = allowed_prop_move(sim, index, {}, index + 1);
  return way_out && length(*way_out) < 0.002F &&
         !is_buried(sim, prop_solid(sim, index).centre, prop_params(sim, index).collision_mask);
}

// To a side of the box, or on top of it and of whatever lies there. It stays if there is no room.
void move_out_of(const Sim& sim, uint32_t index, const Bounds& box) {
  Prop& prop = bodies::prop(sim, index);
  const Prop before = prop;
  const Bounds own = bounds_of(prop_solid(sim, index));
  const auto try_move = [&](Vec3 move) {
    const Ray way = ray_between(centre(own), centre(own) + move);
    prop = {.exists = 1, .health = before.health, .position = before.position + move};
    note_prop_move(sim, index);
    const uint32_t mask = prop_params(sim, index).collision_mask;
    return !sim.geometry().mesh.blocks(way.origin, way.direction, way.length, mask) &&
           has_room(sim, index);
  };
  const Vec3 ahead = box.high - own.low;
  const Vec3 back = box.low - own.high;
  std::optional<Vec3> best;
  for (const Vec3 move : {Vec3{ahead.x, 0, 0}, Vec3{back.x, 0, 0}, Vec3{0, ahead.y, 0},
                          Vec3{0, back.y, 0}, vertical(ahead.z)}) {
    if ((!best || length(move) < length(*best)) && try_move(move)) best = move;
  }
  for (size_t level = 1; !best && level < sim.model.objects.props.size(); ++level) {
    const Vec3 move = vertical(ahead.z + static_cast<float>(level) * extent(own).z);
    if (try_move(move)) best = move;
  }
  if (!best || !try_move(*best)) prop = before;
  note_prop_move(sim, index);
  wake_props(sim, own, index + 1);
}

class PropTick {
 public:
  PropTick(const Sim& sim, uint32_t index)
      : sim_(sim), index_(index), prop_(bodies::prop(sim, index)), dt_(sim.model.dt) {}

  void run() {
    const Vec3 start = prop_.position;
    if (prop_.ground_normal != Vec3{}) {
      slide();
    } else {
      fly();
    }
    const bool is_still = prop_.position == start && prop_.velocity == Vec3{} && !lies_on_actor_;
    prop_.still_ticks = is_still && prop_.ground_normal != Vec3{} ? prop_.still_ticks + 1 : 0;
    if (prop_.position.z < kill_height(sim_)) destroy(sim_, index_, 0);
  }

  // One that starts on the ground has friction, and is carried, from the first tick.
  void settle() {
    if (prop_.velocity.z <= 0) come_down(0.002F);
  }

 private:
  float gravity() const { return sim_.rules().gravity; }

  // Coulomb friction takes a fixed amount of speed in each second, and stops at zero.
  void slide() {
    const Vec3 n = prop_.ground_normal;
    const Vec3 before = prop_.velocity - n * dot(prop_.velocity, n);
    const Vec3 pulled = before + (n * n.z - unit_z) * (gravity() * dt_);
    const float speed = length(pulled);
    const float loss = prop_params(sim_, index_).friction * gravity() * n.z * dt_;
    prop_.velocity = speed > loss + 1e-6F ? pulled * (1 - loss / speed) : Vec3{};
    // A push arrives as velocity at the start of the tick, so half of it is taken back here.
    const Vec3 mean = (before - sim_.scratch.prop_pushes[index_] + prop_.velocity) * 0.5F;
    const Vec3 move = prop_.velocity == Vec3{} && before == sim_.scratch.prop_pushes[index_]
                          ? Vec3{}
                          : mean * dt_;
    if (move != Vec3{}) travel(move);
    if (!come_down(length(move) * 0.5F + 0.002F)) take_off(sim_, prop_);
  }

  void fly() {
    const float before = prop_.velocity.z;
    prop_.velocity.z = max(before - gravity() * dt_, -max_speed);
    const float rise = (before + prop_.velocity.z) * 0.5F * dt_;
    // One direction at a time, so that a fall never catches on a seam in the floor.
    if (horizontal(prop_.velocity) != Vec3{}) travel(horizontal(prop_.velocity) * dt_);
    travel(vertical(rise));
    if (rise > 0 || !come_down(0.002F)) return;
    prop_.velocity -= horizontal(object_velocity(sim_, prop_.ground));
  }

  // Lowers it onto ground within reach, if there is any.
  bool come_down(float reach) {
    const std::optional<Vec3> allowed =
        allowed_prop_move(sim_, index_, vertical(-reach), index_ + 1);
    if (!allowed) return true;
    const PropContact* best = nullptr;
    for (const PropContact& contact : sim_.scratch.prop_contacts) {
      if (contact.normal.z > (best != nullptr ? best->normal.z + 1e-6F : 0.05F)) best = &contact;
    }
    if (best == nullptr) return false;
    const PropContact ground = *best;
    const bool is_wedged = length_squared(*allowed) < square(0.05F * reach);
    prop_.ground_normal = is_wedged && ground.normal.z < 0.9F ? unit_z : ground.normal;
    prop_.ground = ground.owner.object;
    lies_on_actor_ = ground.owner.actor != 0;
    prop_.velocity -= prop_.ground_normal * dot(prop_.velocity, prop_.ground_normal);
    // Straight down, or a prop that friction holds on a slope would creep.
    const float drop = -dot(*allowed, ground.normal) / ground.normal.z;
    const Vec3 move = is_wedged ? *allowed : vertical(-drop);
    if (length(move) <= sim_.geometry().slop) return true;
    if (const auto checked = allowed_prop_move(sim_, index_, move, index_ + 1)) shift(*checked);
    return true;
  }

  void travel(Vec3 move) {
    const std::optional<Vec3> allowed = allowed_prop_move(sim_, index_, move, index_ + 1);
    if (allowed) collide();
    if (!allowed || !shift(*allowed)) prop_.velocity = {};
  }

  bool shift(Vec3 move) {
    if (move == Vec3{}) return true;
    const Vec3 before = std::exchange(prop_.position, prop_.position + move);
    note_prop_move(sim_, index_);
    if (make_way(sim_, index_ + 1, bounds_of(prop_solid(sim_, index_)), move)) return true;
    prop_.position = before;
    note_prop_move(sim_, index_);
    return false;
  }

  // Nothing bounces: a prop that is struck from the side shares the momentum, and the rest is lost.
  void collide() {
    Limits& limits = sim_.scratch.motion.limits;
    limits.clear();
    for (const PropContact& contact : sim_.scratch.prop_contacts) {
      const Vec3 n = contact.normal;
      const uint32_t other = contact.owner.object;
      float least = other == prop_.ground ? 0 : min(dot(contact.owner.velocity, n), 0);
      const float closing = least - dot(prop_.velocity, n);
      if (closing > 0 && sim_.model.objects.is_prop(other) && std::fabs(n.z) < 0.5F) {
        const float own = laden_mass(sim_, index_);
        const float shared = closing * own / (own + laden_mass(sim_, other - 1));
        add_velocity(sim_, other - 1, horizontal(n) * -shared);
        least -= shared;
      }
      limits.push({n, least});
    }
    prop_.velocity = nearest_allowed(prop_.velocity, limits.items()).value_or(Vec3{});
  }

  const Sim& sim_;
  uint32_t index_;
  Prop& prop_;
  float dt_;
  bool lies_on_actor_ = false;
};

}  // namespace

bool is_asleep(const SimView& sim, const Prop& prop) {
  return prop.still_ticks >= static_cast<uint32_t>(sim.model.tick_rate) / 4;
}

void put_prop(const Sim& sim, uint32_t index, Vec3 position, std::optional<float> health) {
  const PropParams& params = prop_params(sim, index);
  const float full = params.health == unlimited ? 0 : params.health;
  bodies::prop(sim, index) = {.exists = 1, .health = health.value_or(full), .position = position};
  note_prop_move(sim, index);
}

void take_prop_away(const Sim& sim, uint32_t index) {
  Prop& prop = bodies::prop(sim, index);
  prop = {.health = prop.health, .position = prop.position};
  wake_props(sim, bounds_of(prop_solid(sim, index)), index + 1);
}

void wake_props(const Sim& sim, const Bounds& box, uint32_t gone) {
  for_each_prop(sim, grown(box, 0.01F), all_layers, [&](uint32_t index) {
    Prop& prop = bodies::prop(sim, index);
    prop.still_ticks = 0;
    if (prop.ground == gone) take_off(sim, prop);
  });
}

void clear_props_out(const Sim& sim, const Bounds& box, uint32_t come) {
  for_each_prop(sim, grown(box, -0.002F), all_layers, [&](uint32_t index) {
    if (index + 1 != come && !has_room(sim, index)) move_out_of(sim, index, box);
  });
}

void push_prop(const Sim& sim, uint32_t index, Vec3 change) { add_velocity(sim, index, change); }

std::optional<StartFailure> start_props(const Sim& sim) {
  const std::span<const PropSpec> specs = sim.model.objects.props;
  for (uint32_t index = 0; index < specs.size(); ++index) {
    const PropSpec& spec = specs[index];
    put_prop(sim, index, sim.local(spec.position));
    bodies::prop(sim, index).exists = sim.is_enabled(spec) ? 1 : 0;
    if (!sim.is_enabled(spec)) continue;
    bodies::prop(sim, index).velocity = spec.params.velocity;
    if (is_buried(sim, prop_solid(sim, index).centre, spec.params.collision_mask))
      return StartFailure{StartFailure::Subject::prop, index, Refusal::buried};
  }
  forget_places_of_objects(sim);
  for (uint32_t index = 0; index < specs.size(); ++index) {
    if (sim.is_enabled(specs[index])) PropTick(sim, index).settle();
  }
  return std::nullopt;
}

void push_props(const Sim& sim, uint32_t slot, Vec3 velocity, Vec3 wish) {
  const ActorParams& params = sim.params(slot);
  if (!params.movement.push_props || !params.body.solid) return;
  constexpr float reach = 0.005F;
  const Capsule body = body_of(sim, slot);
  for_each_prop(
      sim, grown(bounds_of(body), reach), params.body.collision_mask, [&](uint32_t index) {
        const Separation apart = separation(body, prop_solid(sim, index));
        if (apart.gap > reach || std::fabs(apart.normal.z) > 0.9F ||
            sim.actor(slot).motion.ground == index + 1)
          return;
        const Vec3 inward = -normalized(horizontal(apart.normal));
        const float speed = dot(prop_at(sim, index).velocity, inward);
        const float mass = laden_mass(sim, index);
        // Only speed above a walk lands as a blow; a walk is a steady push, up to the wished speed.
        const float excess = max(dot(velocity, inward) - max(speed, params.movement.walk_speed), 0);
        const float blow = excess * params.body.mass / (params.body.mass + mass);
        const float wished = max(dot(wish, inward), 0);
        const float grip = prop_params(sim, index).friction * sim.rules().gravity * sim.model.dt;
        const float push = clamp(wished + grip - speed, 0,
                                 params.movement.push_force * min(wished, 1) / mass * sim.model.dt);
        if (blow + push <= 0) return;
        const Ray across = ray_between(nearest_in(core_of(sim, slot), apart.point),
                                       apart.point - apart.normal * prop_lead(sim));
        if (is_covered(sim, across, params.body.collision_mask, index + 1)) return;
        add_velocity(sim, index, inward * (blow + push));
        sim.scratch.prop_pushes[index] += inward * push;
      });
}

void move_props(const Sim& sim) {
  for (uint32_t index = 0; index < sim.model.objects.props.size(); ++index) {
    const Prop& prop = prop_at(sim, index);
    if (prop.exists != 0 && !is_asleep(sim, prop)) PropTick(sim, index).run();
    sim.scratch.prop_pushes[index] = {};
  }
}

void hit_prop(const Sim& sim, uint32_t index, const Attack& attack, Vec3 direction, Vec3 point) {
  Prop& prop = bodies::prop(sim, index);
  if (attack.impulse > 0)
    add_velocity(sim, index, direction * (attack.impulse / laden_mass(sim, index)));
  const float lost = lose_health(prop.health, attack.damage);
  if (lost <= 0) return;
  sim.emit(FPS_EVENT_DAMAGE, 0, attack.attacker, point, direction, lost).object = index + 1;
  if (prop.health == 0) destroy(sim, index, attack.attacker);
}

void set_prop_health(const Sim& sim, uint32_t index, float health) {
  bodies::prop(sim, index).health = health;
}

}  // namespace fpssim
