#include "sim/scratch.hpp"

#include <algorithm>

namespace fpssim {
namespace {

size_t most_triangles(const Model& model) {
  size_t most = 0;
  for (const Level& level : model.levels) {
    size_t count = level.geometry->mesh.triangles().size();
    for (const PlatformSpec& platform : level.objects->platforms)
      count += platform.mesh->triangles().size();
    most = std::max(most, count);
  }
  return most;
}

uint32_t most_polygons(const Model& model) {
  uint32_t most = 0;
  for (const Level& level : model.levels) {
    for (const auto& navmesh : level.navmeshes) most = std::max(most, navmesh->polygon_count());
  }
  return most;
}

}  // namespace

Scratch::Scratch(const Model& model)
    : motion(most_triangles(model), model.capacity.actors + model.objects.props.size()),
      routes(most_polygons(model)),
      grid(model.capacity.actors),
      minority_grid(model.capacity.actors),
      turns(model.capacity.actors),
      triangle_ids(most_triangles(model)),
      prop_pushes(model.objects.props.size()),
      prop_starts(model.objects.props.size()),
      overridden(model.capacity.actors) {
  const size_t slots = model.capacity.actors;
  living.reserve(slots);
  minority.reserve(slots);
  near.reserve(slots);
  const size_t things = slots + model.capacity.projectiles + most_on_a_level(model, count_of);
  candidates.reserve(things);
  sights.reserve(things);
  tallies.reserve(model.capacity.players);
  solids.reserve(slots + model.objects.props.size());
  meshes.reserve(most_on_a_level(model, [](const Objects& all) { return all.platforms.size(); }));
  moved_props.reserve(model.objects.props.size());
  moved_actors.reserve(slots);
  // One more for the event that says that the list is full, and one for the end of the game.
  events.reserve(model.capacity.events + 2);
}

}  // namespace fpssim
