
#include "compiler/scenario/level/level_looks.hpp"
#include "host/api/handles.hpp"
#include "host/edit/lookup.hpp"

using namespace fpssim;

namespace {

// For its geometry and navmeshes.
BakedLevel level_of(const fps_scenario* scenario, uint32_t level) {
  const Scenario& model = *scenario_of(scenario);
  check_level(model, level);
  return level < model.levels.size() ? model.baked_levels[level]
                                     : EndlessLevel(model, level).baked();
}

fps_triangle view_triangle(const Triangle& triangle, WorldPoint origin, bool clip) {
  fps_triangle view{.layers = triangle.layers, .clip = clip ? 1U : 0U};
  store(view.corners[0], to_world(triangle.a, origin));
  store(view.corners[1], to_world(triangle.b, origin));
  store(view.corners[2], to_world(triangle.c, origin));
  return view;
}

}  // namespace

fps_status fps_scenario_level(const fps_scenario* scenario, uint32_t level, fps_level_info* out,
                              size_t size, fps_error* error) {
  return guarded(error, [&] {
    const BakedLevel baked = level_of(scenario, level);
    fps_level_info info{
        .triangle_count = baked.geometry->given_triangles,
        .navmesh_polygons = baked.navmeshes.empty() ? 0 : baked.navmeshes[0]->polygon_count()};
    store(info.min, baked.geometry->low);
    store(info.max, baked.geometry->high);
    Output(out, size).set(0, info);
  });
}

fps_status fps_scenario_level_triangles(const fps_scenario* scenario, uint32_t level,
                                        fps_triangle* out, size_t stride, size_t capacity,
                                        size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const BakedLevel baked = level_of(scenario, level);
    const Geometry& geometry = *baked.geometry;
    ListOutput list(out, stride, capacity, count);
    const size_t first_clip = geometry.opaque.triangles().size();
    for (const Triangle& triangle : geometry.mesh.triangles())
      list.add(view_triangle(triangle, geometry.origin, *count >= first_clip));
  });
}

fps_status fps_scenario_object_triangles(const fps_scenario* scenario, uint32_t object,
                                         fps_triangle* out, size_t stride, size_t capacity,
                                         size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Scenario& model = *scenario_of(scenario);
    if (object - 1 >= model.object_names.size())
      throw Error("there is no object " + std::to_string(object));
    ListOutput list(out, stride, capacity, count);
    for (const Level& level : model.levels) {
      const size_t index = level.objects->platform_index(object);
      if (index == level.objects->platforms.size()) continue;
      for (const Triangle& triangle : level.objects->platforms[index].mesh.triangles())
        list.add(view_triangle(triangle, {}, false));
      return;
    }
  });
}

fps_status fps_scenario_level_spawns(const fps_scenario* scenario, uint32_t level,
                                     fps_spawn_point* out, size_t stride, size_t capacity,
                                     size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const BakedLevel baked = level_of(scenario, level);
    const Geometry& geometry = *baked.geometry;
    ListOutput list(out, stride, capacity, count);
    for (const Spawn& spawn : geometry.spawns) {
      fps_spawn_point view{.yaw = spawn.yaw, .team = spawn.team};
      store(view.position, to_world(spawn.position, geometry.origin));
      list.add(view);
    }
  });
}

const char* fps_scenario_level_left_out(const fps_scenario* scenario, uint32_t level,
                                        size_t index) {
  if (scenario == nullptr || level >= scenario->compiled->levels.size()) return nullptr;
  const BakedGeometry& geometry = *scenario->compiled->baked_levels[level].geometry;
  if (index < geometry.left_out.size()) return geometry.left_out[index].c_str();
  index -= geometry.left_out.size();
  const BakedSkin* looks = geometry.looks ? geometry.looks->loaded() : nullptr;
  return looks != nullptr && index < looks->left_out.size() ? looks->left_out[index].c_str()
                                                            : nullptr;
}
