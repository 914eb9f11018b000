#include "runtime/schema/animation.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = AnimationParams;

constexpr std::array params{
    real(FPSSIM_KEY(move_fps), 30, 0, 10'000, "1/s", "Frame rate of the first five layers."),
    real(FPSSIM_KEY(move_frames), 30, 1, 1e6, "", "Where their frame wraps."),
    real(FPSSIM_KEY(shoot_fps), 30, 0, 10'000, "1/s", "Frame rate of the shoot layer."),
    real(FPSSIM_KEY(shoot_frames), 30, 0, 1e6, "", "Where its frame stops."),
    real(FPSSIM_KEY(idle_walk_damping), 5, 0, 1e6, "1/s", "Blending between idle and walking."),
    real(FPSSIM_KEY(walk_damping), 5, 0, 1e6, "1/s", "Blending between the four directions."),
    real(FPSSIM_KEY(shoot_damping), 1, 0, 1e6, "1/s", "Fading of the shoot layer."),
};

}  // namespace

constinit const ParamGroup animation_table{"animation", params};

}  // namespace fpssim
