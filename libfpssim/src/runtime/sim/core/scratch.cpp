#include "runtime/sim/core/scratch.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace fpssim {
namespace {

size_t most_triangles(const Model& model) {
  size_t most = 0;
  for (const Level& level : model.levels) {
    size_t count = level.geometry->mesh.triangles().size();
    if (model.is_endless) count = endless_room(count);
    for (const PlatformSpec& platform : level.objects->platforms)
      count += platform.mesh.triangles().size();
    most = std::max(most, count);
  }
  return most;
}

NavmeshSize largest_navmesh(const Model& model) {
  NavmeshSize most;
  for (const Level& level : model.levels) {
    for (const auto& navmesh : level.navmeshes) {
      most.polygons = std::max(most.polygons, navmesh->polygon_count());
      most.links = std::max(most.links, static_cast<uint32_t>(navmesh->links.all.size()));
    }
  }
  return model.is_endless ? room_for_any_links(endless_room(most.polygons)) : most;
}

size_t most_network_values(const Model& model) {
  size_t most = 0;
  for (const Policy* policy : model.policies)
    most = std::max<size_t>(most, policy->network.value_count);
  return most;
}

size_t most_solids(const Model& model) {
  return model.capacity.actors + model.objects.props.size();
}

// An actor's feet, its shot and that shot's blast, and the blast of each projectile.
size_t most_noises(const Model& model) {
  return size_t{3} * model.capacity.actors + model.capacity.projectiles;
}

size_t most_things(const Model& model) {
  return model.capacity.actors + model.capacity.projectiles + most_on_a_level(model, count_of);
}

template <auto List>
size_t most_of(const Model& model) {
  return most_on_a_level(model, [](const Objects& all) { return (all.*List).size(); });
}

// A few are searched more quickly than they are indexed.
size_t if_crowded(const Model& model, size_t count) {
  return model.capacity.actors > 32 ? count : 0;
}

std::span<uint32_t> slot_guesses(const Model& model, uint32_t count, Arena& arena) {
  return arena.array<uint32_t>(if_crowded(model, std::bit_ceil(2 * count)));
}

}  // namespace

Scratch::Scratch(const Model& model, Arena& arena)
    : level(model.levels.data()),
      rules(model.rules),
      overridden(arena.raw_array<ActorParams>(model.capacity.actors)),
      override_index(model.layout.of<Override>().rows, arena),
      grid(model.capacity.actors, arena),
      prop_grid(model.objects.props.size(), arena),
      platform_grid(most_of<&Objects::platforms>(model), arena),
      zone_grid(most_of<&Objects::zones>(model), arena),
      pickup_grid(most_of<&Objects::pickups>(model), arena),
      occupants(if_crowded(model, size_t{4} * model.capacity.actors), arena),
      first_occupants(
          arena.raw_array<uint32_t>(if_crowded(model, most_of<&Objects::zones>(model)))),
      slots_by_id(slot_guesses(model, model.capacity.actors, arena)),
      slots_by_seat(slot_guesses(model, model.capacity.players, arena)),
      blockers(arena.array<uint32_t>(model.layout.of<Brain>().rows > 0 ? 4096 : 1)),
      actor_ticks(arena.array<ActorTick>(model.capacity.actors)),
      minority(model.capacity.actors, arena),
      minority_grid(model.capacity.actors, arena),
      spotters(model.capacity.actors, arena),
      noises(most_noises(model), arena),
      prop_pushes(arena.array<Vec3>(model.objects.props.size())),
      prop_starts(arena.array<Vec3>(model.objects.props.size())),
      spawned_in_play(arena.array<uint32_t>(model.objects.spawners.size())),
      spirals(arena.array<SpiralProgress>(if_crowded(model, model.capacity.actors / 4))),
      motion(most_triangles(model), most_solids(model), arena),
      routes(*std::construct_at(arena.raw_array<RouteFinder>(1).data(), largest_navmesh(model),
                                arena)),
      planner(routes, largest_navmesh(model), arena),
      near(model.capacity.actors, arena),
      candidates(most_things(model), arena),
      solids(most_solids(model), arena),
      meshes(most_of<&Objects::platforms>(model), arena),
      media(most_on_a_level(
                model, [](const Objects& all) { return all.has_media ? all.zones.size() : 0; }),
            arena),
      triangle_ids(arena.raw_array<uint32_t>(most_triangles(model))),
      moved_props(model.objects.props.size(), arena),
      moved_actors(model.capacity.actors, arena),
      ray_targets(most_things(model), arena),
      network_values(arena.array<float>(most_network_values(model))),
      agent_inputs(model.capacity.players, arena),
      tallies(model.capacity.players, arena),
      input_means(arena.array<InputMean>(model.capacity.players)),
      spare_state(arena.raw_array<std::byte>(model.layout.bytes)) {}

}  // namespace fpssim
