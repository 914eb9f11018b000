// GDScript's values from the library's structs, in Godot's axes. A record is a Dictionary with the
// fields of the Python class of its name, and has null where that has None.
#pragma once

#include <span>

#include "library.hpp"
#include "variant.hpp"

namespace fpssim::godot {

// An Array of three corners for each, clockwise as Godot draws them. Clips are left out.
Variant to_corners(std::span<const fps_triangle> triangles);

class Records {
 public:
  Records(const fps_scenario* scenario, const fps_world* world)
      : scenario_(scenario), world_(world) {}

  Variant of(const fps_actor& actor) const;
  Variant of(const fps_event& event) const;
  Variant of(const fps_hit& hit) const;
  Variant of(const fps_hud& hud) const;
  Variant of(const fps_object& object) const;
  Variant of(const fps_projectile& projectile) const;
  Variant of(const fps_world_info& info) const;

  template <class Item>
  Variant of(const std::vector<Item>& items) const {
    Variant list = Variant::array();
    for (const Item& item : items) list.append(of(item));
    return list;
  }

  Variant variables(fps_scope scope, int32_t owner) const;

  // What a node needs on each frame: {kind, id, transform, shown}, and an actor's `camera`.
  Variant pose(const fps_actor& actor) const;
  static Variant pose(const fps_object& object);

  const char* actor_name(uint32_t id) const { return fps_world_actor_name(world_, id); }
  const char* object_name(uint32_t id) const { return fps_scenario_object_name(scenario_, id); }

 private:
  const char* name(uint32_t number) const { return fps_scenario_state_name(scenario_, number); }
  Variant team(int32_t number) const;
  Variant part(const fps_actor& actor, fps_part which) const;

  const fps_scenario* scenario_;
  const fps_world* world_;
};

}  // namespace fpssim::godot
