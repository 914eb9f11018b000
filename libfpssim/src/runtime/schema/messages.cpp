
#include "runtime/schema/messages.hpp"

namespace fpssim {
namespace {

namespace input {
using Row = Input;
constexpr std::array fields{
    FPSSIM_FIELD(forward),          FPSSIM_FIELD(right),        FPSSIM_FIELD(up),
    FPSSIM_FIELD(turn_left),        FPSSIM_FIELD(look_up),      FPSSIM_FIELD(aim),
    FPSSIM_FIELD(use_aim),          FPSSIM_FIELD(jump),         FPSSIM_FIELD(run),
    FPSSIM_FIELD(crouch),           FPSSIM_FIELD(fire),         FPSSIM_FIELD(reload),
    FPSSIM_FIELD(weapon_slot),      FPSSIM_FIELD(fresh),        FPSSIM_FIELD(use),
    FPSSIM_FIELD(use_displacement), FPSSIM_FIELD(displacement), FPSSIM_FIELD(lag),
    derived(FPSSIM_FIELD(reserved))};
}  // namespace input

namespace event {
using Row = Event;
constexpr std::array fields{
    FPSSIM_FIELD(tick),   FPSSIM_FIELD(kind),     FPSSIM_FIELD(actor),
    FPSSIM_FIELD(other),  FPSSIM_FIELD(position), FPSSIM_FIELD(normal),
    FPSSIM_FIELD(amount), FPSSIM_FIELD(state),    FPSSIM_FIELD(previous),
    FPSSIM_FIELD(object), FPSSIM_FIELD(weapon),   FPSSIM_FIELD(projectile),
    FPSSIM_FIELD(part),   FPSSIM_FIELD(armor),    derived(FPSSIM_FIELD(world))};
}  // namespace event

namespace pose {
using Row = Pose;
constexpr std::array fields{
    FPSSIM_FIELD(id),          FPSSIM_FIELD(position), FPSSIM_FIELD(yaw),
    FPSSIM_FIELD(pitch),       FPSSIM_FIELD(health),   FPSSIM_FIELD(team),
    FPSSIM_FIELD(brain_state), FPSSIM_FIELD(level),    FPSSIM_FIELD(alive),
    FPSSIM_FIELD(grounded),    FPSSIM_FIELD(crouched), FPSSIM_FIELD(target_visible)};
}  // namespace pose

}  // namespace

constinit const RowTable input_table{"input", input::fields, sizeof(Input)};
constinit const RowTable event_table{"event", event::fields, sizeof(Event)};
constinit const RowTable pose_table{"pose", pose::fields, sizeof(Pose)};

}  // namespace fpssim
