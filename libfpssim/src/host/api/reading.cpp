// Reading a world and asking it questions.
#include "host/api/handles.hpp"
#include "host/edit/lookup.hpp"
#include "host/world/queries.hpp"
#include "runtime/sense/views.hpp"
#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/space/team_queries.hpp"

using namespace fpssim;

namespace {

ListOutput<WorldPoint> point_list(double* points, size_t capacity, size_t* count) {
  return {reinterpret_cast<WorldPoint*>(points), sizeof(WorldPoint), capacity, count};
}

}  // namespace

fps_status fps_world_get_info(const fps_world* world, fps_world_info* out, size_t size,
                              fps_error* error) {
  return guarded(error, [&] {
    const World& self = world_of(world);
    fps_world_info info = view_game(*self.scenario(), self.state());
    info.recording = self.is_recording() ? 1 : 0;
    Output(out, size).set(0, info);
  });
}

fps_status fps_world_find_actor(const fps_world* world, const char* name, uint32_t* actor,
                                fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    required(actor, "actor") = sim.actor(require_actor(sim, &required(name, "name"))).id;
  });
}

fps_status fps_world_actor(const fps_world* world, uint32_t actor, fps_actor* out, size_t size,
                           fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    Output(out, size).set(0, view_actor(sim, require_actor(sim, actor)));
  });
}

const char* fps_world_actor_name(const fps_world* world, uint32_t actor) {
  if (world == nullptr) return nullptr;
  const SimView sim = world->world.sim();
  const uint32_t slot = sim.slot_of(actor);
  return slot != no_slot ? sim.name(slot).data() : nullptr;
}

fps_status fps_world_actors(const fps_world* world, fps_actor* out, size_t stride, size_t capacity,
                            size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const uint32_t slot : readable_slots(sim)) list.add(view_actor(sim, slot));
  });
}

fps_status fps_world_actor_route(const fps_world* world, uint32_t actor, double* points,
                                 size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    auto list = point_list(points, capacity, count);
    for (const Route& route : sim.state.rows_of<Route>(require_actor(sim, actor))) {
      for (uint32_t i = route.next; i < route.count; ++i) list.add(sim.world(route.corners.at(i)));
    }
  });
}

fps_status fps_world_scores(const fps_world* world, fps_score* out, size_t stride, size_t capacity,
                            size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput list(out, stride, capacity, count);
    const SimView sim = world_of(world).sim();
    for_each_score(sim, [&](const Team& team) {
      list.add({team.number, team.score, round_score(sim, team.number).won});
    });
  });
}

fps_status fps_world_projectiles(const fps_world* world, fps_projectile* out, size_t stride,
                                 size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const Projectile& projectile : sim.state.projectiles())
      list.add(view_projectile(sim, projectile));
  });
}

fps_status fps_world_power_ups(const fps_world* world, fps_power_up* out, size_t stride,
                               size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const uint32_t slot : readable_slots(sim)) {
      for (const PowerUp& power_up : sim.state.rows_of<PowerUp>(slot)) {
        if (power_up.ends_at != 0) list.add(view_power_up(sim, slot, power_up));
      }
    }
  });
}

fps_status fps_world_effects(const fps_world* world, fps_effect* out, size_t stride,
                             size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const Effect& effect : sim.state.effects()) {
      if (is_showing(sim, effect)) list.add(view_effect(sim, effect));
    }
  });
}

fps_status fps_world_hud(const fps_world* world, uint32_t actor, fps_hud* out, size_t size,
                         fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    Output(out, size).set(0, view_hud(sim, require_actor(sim, actor)));
  });
}

fps_status fps_world_raycast(const fps_world* world, const double origin[3],
                             const double direction[3], double max_distance, uint32_t mask,
                             uint32_t ignore, fps_hit* out, size_t size, fps_error* error) {
  return guarded(error, [&] {
    Output(out, size).set(
        0, query_ray(world_of(world).sim(), required_point(origin, "origin"),
                     required_point(direction, "direction"), max_distance, mask, ignore));
  });
}

fps_status fps_world_find_route(const fps_world* world, const double start[3], const double goal[3],
                                uint32_t actor, double* points, size_t capacity, size_t* count,
                                int32_t* complete, fps_error* error) {
  return guarded(error, [&] {
    auto list = point_list(points, capacity, count);
    const RouteAnswer route = query_route(world_of(world).sim(), required_point(start, "start"),
                                          required_point(goal, "goal"), actor);
    required(complete, "complete") = route.complete ? 1 : 0;
    list.add_all(route.points);
  });
}

fps_status fps_world_find_route_legs(const fps_world* world, const double start[3],
                                     const double goal[3], uint32_t actor, double* points,
                                     uint32_t* kinds, size_t capacity, size_t* count,
                                     int32_t* complete, fps_error* error) {
  return guarded(error, [&] {
    auto list = point_list(points, capacity, count);
    if (capacity != 0) required(kinds, "kinds");
    const RouteAnswer route = query_route(world_of(world).sim(), required_point(start, "start"),
                                          required_point(goal, "goal"), actor);
    required(complete, "complete") = route.complete ? 1 : 0;
    list.add_all(route.points);
    std::copy_n(route.kinds.begin(), std::min(route.kinds.size(), capacity), kinds);
  });
}

namespace {

void give_point(const std::optional<WorldPoint>& point, double* out, int32_t* found) {
  required(out, "out");
  required(found, "found") = point ? 1 : 0;
  if (point) std::ranges::copy(std::array{point->x, point->y, point->z}, out);
}

}  // namespace

fps_status fps_world_nearest_point(const fps_world* world, const double point[3], uint32_t actor,
                                   double out[3], int32_t* found, fps_error* error) {
  return guarded(error, [&] {
    give_point(query_nearest_point(world_of(world).sim(), required_point(point, "point"), actor),
               out, found);
  });
}

fps_status fps_world_random_point(const fps_world* world, uint64_t seed, const double* around,
                                  uint32_t actor, double out[3], int32_t* found, fps_error* error) {
  return guarded(error, [&] {
    std::optional<WorldPoint> place;
    if (around != nullptr) place = required_point(around, "around");
    give_point(query_random_point(world_of(world).sim(), seed, place, actor), out, found);
  });
}
