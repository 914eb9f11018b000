// A model and a state, for all that only reads them: sensors, queries, views and the recorder.
#pragma once

#include "runtime/sim/core/scratch.hpp"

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
  randomization,
  look,
  reaction,
  tactics,
  logic,
  objective,
  teleport,
  recoil,
  grenade,
  policy
};

class SimView {
 public:
  // The scratch must have been loaded with this state; see `load_scratch`.
  SimView(const Model& its_model, const std::byte* data, Scratch& its_scratch)
      : model(its_model),
        state(its_model.layout, data),
        scratch(its_scratch),
        actors_(state.rows<Actor>()) {}

  const Model& model;
  const StateView state;
  Scratch& scratch;

  const Game& game() const { return state.game(); }
  // During a tick, its number; between ticks, how many have finished.
  uint32_t now() const { return game().tick; }
  const Level& level() const { return *scratch.level; }
  // With what was drawn for this game.
  const Rules& rules() const { return scratch.rules; }
  const Geometry& geometry() const { return *level().geometry; }
  const Objects& objects() const { return *level().objects; }
  Vec3 local(WorldPoint point) const { return to_local(point, geometry().origin); }
  WorldPoint world(Vec3 point) const { return to_world(point, geometry().origin); }
  Ticks ticks(double seconds) const { return to_ticks(seconds, model.tick_rate); }

  uint32_t slot_count() const { return static_cast<uint32_t>(actors_.size()); }
  const Actor& actor(uint32_t slot) const { return actors_[slot]; }
  const Brain& brain(uint32_t slot) const { return state.rows<Brain>()[slot]; }
  const Route& route(uint32_t slot) const { return state.rows<Route>()[slot]; }
  const Profile& profile(uint32_t slot) const { return model.profiles[actor(slot).profile]; }
  // Followed by a zero byte.
  std::string_view name(uint32_t slot) const;

  // The one view of an actor's parameters, with what was changed at run time.
  const ActorParams& params(uint32_t slot) const {
    return has_changed_params(slot) ? scratch.overridden[slot] : profile(slot).params;
  }
  bool has_changed_params(uint32_t slot) const {
    return (actor(slot).has_overrides | actor(slot).has_power_ups) != 0;
  }
  // At least the rows that have this `slot`. The next call overwrites them.
  std::span<const Override> overrides_of(uint32_t slot) const {
    return scratch.override_index.rows_of(state.overrides(), slot);
  }
  WeaponParams weapon_params(uint32_t slot, uint32_t weapon) const;
  // As the archetype or the pickup gave it.
  const WeaponParams& unchanged_weapon(uint32_t slot, uint32_t weapon) const {
    return carried_weapon(slot, weapon, state.rows_of<Weapon>(slot)[weapon].carried);
  }
  // The same, if its row held `carried`.
  const WeaponParams& carried_weapon(uint32_t slot, uint32_t weapon, uint32_t carried) const;

  bool is_enabled(const ObjectSpec& object) const {
    return state.rows<ObjectSwitch>()[object.row].status == ObjectStatus::enabled;
  }
  // Ticks since the game, or its present round, began.
  uint32_t round_ticks() const {
    return now() - (model.rules.rounds > 0 ? state.rows<Round>()[0].began_at : 0);
  }

  // The newest actor of that name, or no_slot.
  uint32_t slot_named(std::string_view wanted) const;
  // no_slot for an id that is not, or no longer, in the state.
  uint32_t slot_of(uint32_t id) const;
  // Likewise; players count from 0.
  uint32_t slot_of_player(uint32_t player) const;

  Random random(Stream stream, uint64_t subject, uint64_t moment) const {
    return Random(
        combine(combine(combine(game().seed, static_cast<uint64_t>(stream)), subject), moment));
  }

 private:
  std::span<const Actor> actors_;
};

// Brings the scratch's caches up to date. Call it when the scratch turns to another state, or the
// state has been overwritten.
void load_scratch(const SimView& sim);
// The part of that which a change of level needs.
void cache_level(const SimView& sim);
// The part of that which a move of all the objects needs.
void forget_places_of_objects(const SimView& sim);
// The part of that which a change of the overrides or the power-ups needs.
void cache_overrides(const SimView& sim);

}  // namespace fpssim
