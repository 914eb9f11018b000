// Things in the level, shape queries and debug drawing.
#include "host/api/handles.hpp"
#include "host/world/queries.hpp"
#include "runtime/sense/debug_draw.hpp"

using namespace fpssim;

const char* fps_scenario_object_name(const fps_scenario* scenario, uint32_t object) {
  return scenario != nullptr ? name_by_number(scenario->compiled->object_names, object) : nullptr;
}

fps_status fps_world_objects(const fps_world* world, fps_object* out, size_t stride,
                             size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput(out, stride, capacity, count).add_all(list_objects(world_of(world).sim()));
  });
}

fps_status fps_world_overlap(const fps_world* world, const fps_shape* shape, size_t size,
                             const double* points, size_t point_count, uint32_t mask,
                             fps_overlap* out, size_t stride, size_t capacity, size_t* count,
                             fps_error* error) {
  return guarded(error, [&] {
    if (point_count > 0) required(points, "points");
    const std::span hull(reinterpret_cast<const WorldPoint*>(points), point_count);
    const fps_shape given = read_options(&required(shape, "shape"), size);
    ListOutput list(out, stride, capacity, count);
    query_overlap(world_of(world).sim(), given, hull, mask,
                  [&](const fps_overlap& found) { list.add(found); });
  });
}

fps_status fps_world_sweep(const fps_world* world, const double position[3], float radius,
                           float height, const double direction[3], double max_distance,
                           uint32_t mask, uint32_t ignore, fps_hit* out, size_t size,
                           fps_error* error) {
  return guarded(error, [&] {
    Output(out, size).set(
        0, query_sweep(world_of(world).sim(), required_point(position, "position"), radius, height,
                       required_point(direction, "direction"), max_distance, mask, ignore));
  });
}

fps_status fps_world_debug_draw(const fps_world* world, uint32_t kinds, fps_drawing* out,
                                size_t stride, size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput list(out, stride, capacity, count);
    debug_draw(world_of(world).sim(), kinds, [&](const fps_drawing& item) { list.add(item); });
  });
}
