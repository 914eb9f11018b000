// `route`: the way to the goal.
#include "runtime/sense/goal_route.hpp"
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/readout.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"

namespace fpssim {
namespace {

constexpr auto route_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row, fields_row,
      real(FPSSIM_KEY(range), 100, 0.01, 100'000, "m", "The distance is a fraction of this.")};
}();

struct SensedRoute {
  bool complete = false;
  float distance = 1;  // a share of the range
  Vec3 way;            // in the actor's frame
};

// clang-format off
constexpr std::tuple route_fields{
    FPSSIM_READING("reachable", it.complete),
    FPSSIM_READING("distance", it.distance),
    FPSSIM_READING("forward", it.way.x),
    FPSSIM_READING("right", it.way.y),
    FPSSIM_READING("up", it.way.z),
};
// clang-format on

void sense_route(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  SensedRoute sensed;
  if (const std::optional<GoalRoute> route = route_to_goal(sim, slot))
    sensed = {route->complete, route->distance / sensor.params.range,
              in_frame(route->direction, sin_cos(sim.actor(slot).yaw))};
  write_fields(sensor, route_fields, sensed, out);
}

}  // namespace

extern constinit const SensorType route_sensor{
    .table = {"task.sensors.route", route_keys},
    .fields = reading_names<route_fields>,
    .shape = one_row,
    .sense = sense_route,
    .needs_goal_routes = true,
};

}  // namespace fpssim
