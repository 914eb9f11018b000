#include "sim/sim.hpp"

#include <algorithm>

#include "math/sorting.hpp"
#include "model/overridden.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

constexpr size_t few_actors = 24;

}  // namespace

Sim::Sim(const Model& its_model, std::byte* data, Scratch& its_scratch)
    : model(its_model),
      state(its_model.layout, data),
      scratch(its_scratch),
      actors_(state.rows<Actor>()) {
  scratch.grid.deactivate();
  if (game().override_count != 0) apply_overrides();
}

void Sim::apply_overrides() const {
  scratch.widest_overridden = 0;
  for (const Override& change : state.overrides())
    scratch.overridden[change.slot] = profile(change.slot).params;
  for_each_override(
      state.overrides(), [](const Override& change) { return change.weapon == 0; },
      [&](const Override& change, const Setting& setting) {
        ActorParams& params = scratch.overridden[change.slot];
        apply_override(change, setting, profile(change.slot), params);
        scratch.widest_overridden = max(scratch.widest_overridden, params.body.radius);
      });
}

const WeaponParams& Sim::unchanged_weapon(uint32_t slot, uint32_t weapon) const {
  const uint32_t carried = state.rows_of<Weapon>(slot)[weapon].carried;
  return carried >= 2 ? objects().pickups[carried - 2].weapon : profile(slot).weapons[weapon];
}

WeaponParams Sim::weapon_params(uint32_t slot, uint32_t weapon) const {
  const WeaponParams& params = unchanged_weapon(slot, weapon);
  if (actor(slot).has_overrides == 0) return params;
  return overridden_weapon(params, state.overrides(), slot, weapon + 1);
}

uint32_t Sim::slot_of(uint32_t id) const {
  const auto listed = static_cast<uint32_t>(model.actors.size());
  if (id <= listed) return id == 0 ? no_slot : id - 1;
  for (uint32_t slot = listed; slot < slot_count(); ++slot) {
    if (actor(slot).id == id) return slot;
  }
  return no_slot;
}

uint32_t Sim::slot_of_player(uint32_t player) const {
  for (uint32_t slot = 0; slot < slot_count(); ++slot) {
    if (actor(slot).seat == player + 1) return slot;
  }
  return no_slot;
}

Event& Sim::emit(fps_event_kind kind, uint32_t actor_id, uint32_t other_id, Vec3 position,
                 Vec3 normal, float amount) const {
  std::vector<Event>& events = scratch.events;
  const auto room = static_cast<size_t>(model.capacity.events);
  const bool is_full = events.size() >= room && kind != FPS_EVENT_END;
  if (is_full) {
    if (events.size() == room)
      events.push_back({.amount = FPS_CAPACITY_EVENTS, .tick = now(), .kind = FPS_EVENT_FULL});
    hand_over_unlisted_event();
  }
  Event& event = is_full ? scratch.unlisted_event.emplace() : events.emplace_back();
  event = {.amount = amount,
           .tick = now(),
           .kind = static_cast<uint32_t>(kind),
           .actor = actor_id,
           .other = other_id};
  store(event.position, world(position));
  store(event.normal, normal);
  return event;
}

void Sim::hand_over_unlisted_event() const {
  if (scratch.unlisted_event && scratch.on_unlisted_event != nullptr)
    scratch.on_unlisted_event(*this, *scratch.unlisted_event);
  scratch.unlisted_event.reset();
}

void Sim::index_actors(size_t expected_count) const {
  if (expected_count <= few_actors && slot_count() <= 4 * few_actors)
    return scratch.grid.deactivate();
  float reach = model.widest_reach;
  for (uint32_t slot = 0; slot < slot_count(); ++slot) {
    if (actor(slot).is_left() || actor(slot).has_overrides != 0)
      reach = max(reach, sideways_reach(params(slot).body));
  }
  scratch.grid.activate(reach, max(2.5F, 2 * reach));
  for (uint32_t slot = 0; slot < slot_count(); ++slot) {
    if (actor(slot).alive())
      scratch.grid.add(slot, actor(slot).motion.position, sideways_reach(params(slot).body));
  }
}

void Sim::sort_by_id(std::vector<uint32_t>& slots) const {
  const auto id_of = [&](uint32_t slot) { return actor(slot).id; };
  if (!std::ranges::is_sorted(slots, {}, id_of)) sort_distinct(std::span(slots), id_of);
}

void Sim::measure_free_space() const {
  if (scratch.grid.active()) return;
  const std::span<const uint32_t> living = scratch.living;
  std::array<float, few_actors> xs;
  std::array<float, few_actors> ys;
  std::array<float, few_actors> least;
  for (size_t i = 0; i < living.size(); ++i) {
    const Vec3& feet = actor(living[i]).motion.position;
    float own = unlimited;
    for (size_t j = 0; j < i; ++j) {
      const float apart = max(std::fabs(xs[j] - feet.x), std::fabs(ys[j] - feet.y));
      least[j] = min(least[j], apart);
      own = min(own, apart);
    }
    xs[i] = feet.x;
    ys[i] = feet.y;
    least[i] = own;
  }
  const float bodies = 2 * widest_radius() + 0.01F;
  for (size_t i = 0; i < living.size(); ++i)
    scratch.turns[living[i]].free_space = least[i] - bodies;
}

std::span<const uint32_t> Sim::actors_in(const Bounds& box) const {
  std::vector<uint32_t>& near = scratch.near;
  near.clear();
  const Vec3 middle = centre(box);
  const Vec3 reach = extent(box) * 0.5F + splat(widest_radius() + 0.01F);
  for_each_near(box, [&](uint32_t slot) {
    const Vec3 offset = actor(slot).motion.position - middle;
    if (max(std::fabs(offset.x) - reach.x, std::fabs(offset.y) - reach.y) > 0) return;
    if (overlaps(bounds_of(body_of(*this, slot)), box)) near.push_back(slot);
  });
  if (near.size() > 1) sort_by_id(near);
  return near;
}

}  // namespace fpssim
