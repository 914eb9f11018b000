// A model, a state and a scratch brought together for one tick, edit or query.
#pragma once

#include <optional>

#include "math/random.hpp"
#include "sim/scratch.hpp"

namespace fpssim {

inline constexpr uint32_t no_slot = 0xffff'ffff;

// Each use of chance has its own stream, so that adding one never shifts another.
enum class Stream : uint64_t {
  level = 1,
  placement,
  spread,
  wander,
  yield,
  aim,
  strafe,
  dodge,
  pickup,
  variation
};

class Sim {
 public:
  Sim(const Model& its_model, std::byte* data, Scratch& its_scratch);

  const Model& model;
  const State state;
  Scratch& scratch;

  Game& game() const { return state.game(); }
  // During a tick, its number; between ticks, how many have finished.
  uint32_t now() const { return game().tick; }
  const Level& level() const { return model.levels[game().level]; }
  const Geometry& geometry() const { return *level().geometry; }
  const Objects& objects() const { return *level().objects; }
  Vec3 local(WorldPoint point) const { return to_local(point, geometry().origin); }
  WorldPoint world(Vec3 point) const { return to_world(point, geometry().origin); }
  Ticks ticks(double seconds) const { return to_ticks(seconds, model.tick_rate); }

  uint32_t slot_count() const { return static_cast<uint32_t>(actors_.size()); }
  Actor& actor(uint32_t slot) const { return actors_[slot]; }
  Brain& brain(uint32_t slot) const { return state.rows<Brain>()[slot]; }
  Route& route(uint32_t slot) const { return state.rows<Route>()[slot]; }
  const Profile& profile(uint32_t slot) const { return model.profiles[actor(slot).profile]; }
  // The one view of an actor's parameters, with what was changed at run time.
  const ActorParams& params(uint32_t slot) const {
    return actor(slot).has_overrides != 0 ? scratch.overridden[slot] : profile(slot).params;
  }
  WeaponParams weapon_params(uint32_t slot, uint32_t weapon) const;
  // As the archetype or the pickup gave it.
  const WeaponParams& unchanged_weapon(uint32_t slot, uint32_t weapon) const;
  void apply_overrides() const;

  // no_slot for an id that is not, or no longer, in the state.
  uint32_t slot_of(uint32_t id) const;
  // Likewise; players count from 0.
  uint32_t slot_of_player(uint32_t player) const;

  Random random(Stream stream, uint64_t subject, uint64_t moment) const {
    return Random(
        combine(combine(combine(game().seed, static_cast<uint64_t>(stream)), subject), moment));
  }

  // Returns the event for further fields to be filled in.
  Event& emit(fps_event_kind kind, uint32_t actor_id, uint32_t other_id, Vec3 position,
              Vec3 normal = {}, float amount = 0) const;
  // Gives the last event that the list had no room for to `scratch.on_unlisted_event`.
  void hand_over_unlisted_event() const;

  // Puts the living into the grid, if there are enough of them for it to pay.
  void index_actors(size_t expected_count) const;

  // Visits at least the living actors that extend into the box, in no set order.
  template <class Visit>
  void for_each_near(const Bounds& box, Visit&& visit) const {
    const auto if_alive = [&](uint32_t slot) {
      if (actor(slot).alive()) visit(slot);
    };
    if (scratch.grid.active()) return scratch.grid.for_each(box, if_alive);
    for (uint32_t slot = 0; slot < slot_count(); ++slot) if_alive(slot);
  }

  // Sets each Turn's `free_space`, unless there are so many that the grid is in use.
  void measure_free_space() const;

  void sort_by_id(std::vector<uint32_t>& slots) const;
  // The living actors whose bodies' bounds overlap the box, in id order, in scratch.near.
  std::span<const uint32_t> actors_in(const Bounds& box) const;

 private:
  float widest_radius() const {
    return max(model.widest_radius, game().override_count != 0 ? scratch.widest_overridden : 0);
  }

  std::span<Actor> actors_;
};

}  // namespace fpssim
