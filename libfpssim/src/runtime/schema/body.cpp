#include "runtime/schema/body.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = BodyParams;

constexpr std::array<Text, 3> hit_zones{"head", "torso", "legs"};

constexpr std::array params{
    real(FPSSIM_KEY(radius), 0.3, 0.02, 50, "m", "Radius of the upright capsule."),
    real(FPSSIM_KEY(height), 1.75, 0.04, 100, "m", "Whole height; at least twice the radius."),
    real(FPSSIM_KEY(crouch_height), 1, 0, 100, "m",
         "Whole height when crouched, kept between twice the radius and the height."),
    real(FPSSIM_KEY(eye_height), 1.65, 0, 100, "m", "Height of the eye above the feet."),
    real(FPSSIM_KEY(min_pitch), -89.9, -90, 90, "degrees", "How far down it can look."),
    real(FPSSIM_KEY(max_pitch), 89.9, -90, 90, "degrees", "How far up it can look."),
    real(FPSSIM_KEY(mass), 60, 0.001, 1e6, "kg", "Weighs on props that it stands on or meets."),
    vector(FPSSIM_KEY(hit_box), {}, 0.001, 100, "m",
           "Depth, width and height of a box that takes shots in place of the capsule."),
    with_parts(hit_zones,
               vector(FPSSIM_KEY(hit_zones), Vec3{1, 1, 1}, 0, 1000, "",
                      "Multipliers of a shot's damage, for `head`, `torso` and `legs`.")),
    real(FPSSIM_KEY(reach), 2, 0, 1000, "m", "How far from the eye `use` works."),
    flag(FPSSIM_KEY(solid), true, "If false it blocks nothing and nothing blocks it."),
    layers(FPSSIM_KEY(layers), 1, "The layers that it is on."),
    layers(FPSSIM_KEY(collision_mask), all_layers, "Layers that block its movement."),
    layers(
        FPSSIM_KEY(contact_mask), all_layers,
        "Layers whose edges hold it up while it overlaps them. It slips off other edges sooner."),
};

}  // namespace

constinit const ParamGroup body_table{"body", params};

}  // namespace fpssim
