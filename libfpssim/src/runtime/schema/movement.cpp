#include "runtime/schema/movement.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = MovementParams;

constexpr std::array<Text, 4> modes{"walk", "thrust", "fly", "quake"};

constexpr std::array params{
    choice(FPSSIM_KEY(mode), 0, modes, "How an Input moves it."),
    real(FPSSIM_KEY(walk_speed), 4, 0, max_speed, "m/s", "Speed along the ground, or in flight."),
    real(FPSSIM_KEY(run_speed), 8, 0, max_speed, "m/s", "Speed while `run` is held."),
    real(FPSSIM_KEY(crouch_speed), 2, 0, max_speed, "m/s", "Speed while crouched."),
    real(FPSSIM_KEY(acceleration), 25, 0, 1e6, "m/s²", "Toward the wished velocity."),
    real(FPSSIM_KEY(air_acceleration), 10, 0, 1e6, "m/s²", "The same in the air."),
    real(FPSSIM_KEY(damping), 25, 0, 1e6, "1/s", "Decay of its velocity with no input."),
    real(FPSSIM_KEY(air_damping), 0.05, 0, 1e6, "1/s", "The same in the air, horizontally."),
    real(FPSSIM_KEY(friction), 2, 0, 1000, "", "It slips on a slope with a greater tangent."),
    real(FPSSIM_KEY(jump_speed), 6, 0, max_speed, "m/s", "Upward speed at take-off."),
    real(FPSSIM_KEY(gravity_multiplier), 1.5, 0, 100, "", "Times `rules.gravity`."),
    flag(FPSSIM_KEY(auto_step), true, "Whether it steps onto ledges above `min_step_height`."),
    real(FPSSIM_KEY(min_step_height), 0.05, 0, 50, "m", "Lower ledges are just ridden over."),
    real(FPSSIM_KEY(max_step_height), 0.3, 0, 50, "m", "The highest ledge that it steps onto."),
    real(FPSSIM_KEY(step_cancel_angle), 30, 0, 90, "degrees",
         "It does not step onto a steeper top."),
    flag(FPSSIM_KEY(slope_sliding), true, "Whether it slides above `max_static_angle`."),
    real(FPSSIM_KEY(max_static_angle), 50, 0, 89, "degrees", "The steepest ground to walk on."),
    real(FPSSIM_KEY(max_slope_angle), 65, 0, 89, "degrees", "Anything steeper is a wall."),
    real(FPSSIM_KEY(min_slide_speed), 1, 0, max_speed, "m/s", "Sliding, at `max_static_angle`."),
    real(FPSSIM_KEY(max_slide_speed), 5, 0, max_speed, "m/s", "Sliding, at `max_slope_angle`."),
    flag(FPSSIM_KEY(push_props), true, "Whether it pushes props that it walks into."),
    real(FPSSIM_KEY(push_force), 150, 0, 1e9, "N", "The push, at wished speeds from 1 m/s."),
    real(FPSSIM_KEY(min_update_rate), 60, 1, 10'000, "Hz", "Longer ticks are cut into sub-steps."),
    whole(FPSSIM_KEY(collision_iterations), 4, 1, max_collision_iterations,
          "How often one pass may meet a new surface and go on."),
    whole(FPSSIM_KEY(max_contacts), 50, 1, max_kept_contacts,
          "The deepest walls that a stride starts with; any other costs a round."),
    whole(FPSSIM_KEY(heavy_contacts), 100, 0, 1e6, "With more contacts, a pass has one round."),
    real(FPSSIM_KEY(thrust), 5, 0, 1e6, "m/s²", "In thrust mode: along its facing."),
    real(FPSSIM_KEY(drag), 2.5, 0, 1e6, "1/s", "In thrust mode: replaces both dampings."),
    real(FPSSIM_KEY(noise), 12, 0, 1e5, "m", "How far its running and landings are heard."),
    real(FPSSIM_KEY(climb_speed), 3, 0, max_speed, "m/s", "Speed on a ladder."),
    real(FPSSIM_KEY(swim_speed), 2.5, 0, max_speed, "m/s", "Speed in water."),
    real(FPSSIM_KEY(sink_speed), 0.5, 0, max_speed, "m/s", "Speed down in water, with no input."),
    real(FPSSIM_KEY(water_drag), 3, 0.01, 1000, "1/s",
         "How fast water takes its velocity toward the wished one."),
    real(FPSSIM_KEY(climb_out_height), 0.6, 0, 50, "m",
         "The highest bank that a swimmer gets onto, above the surface."),
    real(FPSSIM_KEY(quake_acceleration), 10, 0, 1000, "1/s",
         "In quake mode, on the ground: times the wished speed."),
    real(FPSSIM_KEY(quake_air_acceleration), 1, 0, 1000, "1/s", "The same in the air."),
    real(FPSSIM_KEY(quake_water_acceleration), 4, 0, 1000, "1/s", "The same in water."),
    real(FPSSIM_KEY(quake_friction), 6, 0, 1000, "1/s",
         "In quake mode, on the ground: the share of its speed that it loses."),
    real(FPSSIM_KEY(quake_stop_speed), 3.125, 0, max_speed, "m/s",
         "A slower body loses as much as at this speed."),
};

}  // namespace

constinit const ParamGroup movement_table{"movement", params};

}  // namespace fpssim
