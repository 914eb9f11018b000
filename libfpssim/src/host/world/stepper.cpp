
#include "host/world/stepper.hpp"

#include <algorithm>

#include "compiler/support/text.hpp"
#include "host/world/queries.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/sense/views.hpp"
#include "runtime/sim/bodies/movement.hpp"

namespace fpssim {
namespace {

constexpr std::array button_fields{&Input::jump, &Input::run,    &Input::crouch,
                                   &Input::fire, &Input::reload, &Input::use};
// More would go on acting well after the person had stopped.
constexpr uint8_t most_presses = 3;

template <class Number, size_t N>
void blend(Number (&now)[N], const Number (&before)[N], double fraction) {
  for (size_t i = 0; i < N; ++i)
    now[i] = static_cast<Number>(before[i] + (now[i] - before[i]) * fraction);
}

// Whether it got here by moving, and not by a teleport or a respawn.
template <class Thing>
bool has_travelled(const Thing& now, const Thing& before, float dt) {
  const auto speed = [](const float(&v)[3]) { return length({v[0], v[1], v[2]}); };
  const auto place = [](const double(&p)[3]) { return WorldPoint{p[0], p[1], p[2]}; };
  const float fastest = max(speed(now.velocity), speed(before.velocity));
  return length(to_local(place(now.position), place(before.position))) <= 2 * fastest * dt + 1;
}

}  // namespace

void PendingInput::add_frame(const Input& input) {
  for (size_t i = 0; i < buttons_.size(); ++i) {
    const bool is_pressed = input.*button_fields[i] != 0 && latest_.*button_fields[i] == 0;
    if (is_pressed && buttons_[i].presses < most_presses) ++buttons_[i].presses;
  }
  const Input before = std::exchange(latest_, input);
  if (input.weapon_slot == 0) latest_.weapon_slot = before.weapon_slot;
  latest_.fresh |= before.fresh;
  latest_.use_displacement |= before.use_displacement;
  for (size_t axis = 0; axis < 3; ++axis) {
    const float added = input.use_displacement != 0 ? input.displacement[axis] : 0;
    latest_.displacement[axis] = clamp(before.displacement[axis] + added, -max_speed, max_speed);
  }
  if (input.use_aim != 0) return;
  latest_.use_aim = before.use_aim;
  std::copy_n(before.aim, 2, latest_.aim);
  latest_.turn_left = wrap_degrees(wrap_degrees(input.turn_left) + wrap_degrees(before.turn_left));
  latest_.look_up = clamp(input.look_up + before.look_up, -180, 180);
}

Input PendingInput::take_tick(uint32_t ticks_due) {
  Input input = latest_;
  for (size_t axis = 0; axis < 3; ++axis)
    latest_.displacement[axis] -= input.displacement[axis] /= static_cast<float>(ticks_due);
  if (ticks_due == 1) latest_.use_displacement = 0;
  for (size_t i = 0; i < buttons_.size(); ++i) {
    Button& button = buttons_[i];
    // A second press shows only after a tick of release.
    button.was_sent = button.presses > 0 ? !button.was_sent : latest_.*button_fields[i] != 0;
    if (button.presses > 0 && button.was_sent) --button.presses;
    input.*button_fields[i] = button.was_sent ? 1 : 0;
  }
  latest_.turn_left = latest_.look_up = 0;
  latest_.use_aim = 0;
  latest_.weapon_slot = 0;
  latest_.fresh = 0;
  return input;
}

void Stepper::take_frame() {
  std::erase_if(pending_, [&](const auto& entry) {
    return std::ranges::none_of(frame_, [&](const auto& now) { return now.first == entry.first; });
  });
  for (const auto& [actor, input] : frame_) pending_[actor].add_frame(input);
}

void Stepper::remember(const Sim& sim) {
  earlier_tick_ = sim.now();
  earlier_actors_.clear();
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot)
    earlier_actors_.push_back(view_actor(sim, slot));
  earlier_objects_ = list_objects(sim);
  earlier_projectiles_.clear();
  for (const Projectile& projectile : sim.state.projectiles())
    earlier_projectiles_.push_back(view_projectile(sim, projectile));
}

fps_frame Stepper::advance(World& world, double seconds, const std::function<void()>& after_tick) {
  if (!(seconds >= 0 && seconds <= 1e9))
    throw Error("seconds is " + number_text(seconds) + "; expected a number of at least 0");
  const Sim sim = world.sim();
  world.clear_inputs();
  for (const auto& [actor, input] : frame_) world.drive_actor(sim, actor, input);
  take_frame();
  events_.clear();
  const double due = fraction_ + seconds * sim.model.tick_rate;
  // Frames of exactly one tick must not fall a rounding short.
  const double whole = std::floor(due + 1e-9);
  fraction_ = std::max(due - whole, 0.0);
  const auto wanted = static_cast<uint32_t>(std::min<double>(whole, max_ticks_));
  fps_frame frame{.dropped = (whole - wanted) / sim.model.tick_rate,
                  .fraction = static_cast<float>(fraction_)};
  for (; frame.ticks < wanted && is_playing(sim.game()); ++frame.ticks) {
    if (frame.ticks + 1 == wanted) remember(sim);
    world.clear_inputs();
    for (auto& [actor, pending] : pending_)
      world.drive_actor(sim, actor, pending.take_tick(wanted - frame.ticks));
    world.step_without_report();
    events_.insert(events_.end(), world.events().begin(), world.events().end());
    after_tick();
  }
  return frame;
}

bool Stepper::follows_memory(const Sim& sim) const {
  return is_playing(sim.game()) && earlier_tick_ == sim.now() - 1;
}

fps_actor Stepper::blended(const Sim& sim, uint32_t slot) const {
  fps_actor actor = view_actor(sim, slot);
  const auto driven = pending_.find(actor.id);
  if (driven != pending_.end() && actor.alive != 0 && is_playing(sim.game())) {
    // The person's own view does not wait for the tick.
    const Angles view =
        turned({actor.yaw, actor.pitch}, driven->second.latest(), sim.params(slot).body);
    actor.yaw = view.yaw;
    actor.pitch = view.pitch;
  }
  if (!follows_memory(sim) || slot >= earlier_actors_.size()) return actor;
  const fps_actor& before = earlier_actors_[slot];
  if (before.id != actor.id || before.alive == 0 || !has_travelled(actor, before, sim.model.dt))
    return actor;
  blend(actor.position, before.position, fraction_);
  blend(actor.eye, before.eye, fraction_);
  blend(actor.animation_weights, before.animation_weights, fraction_);
  if (driven != pending_.end()) return actor;
  const auto share = static_cast<float>(fraction_);
  actor.yaw = wrap_degrees(before.yaw + wrap_degrees(actor.yaw - before.yaw) * share);
  actor.pitch = before.pitch + (actor.pitch - before.pitch) * share;
  return actor;
}

template <class Thing>
Thing Stepper::moved_back(const Sim& sim, Thing thing, const std::vector<Thing>& earlier) const {
  const auto before = std::ranges::lower_bound(earlier, thing.id, {}, &Thing::id);
  if (follows_memory(sim) && before != earlier.end() && before->id == thing.id &&
      has_travelled(thing, *before, sim.model.dt))
    blend(thing.position, before->position, fraction_);
  return thing;
}

fps_object Stepper::blended(const Sim& sim, fps_object object) const {
  return moved_back(sim, object, earlier_objects_);
}

fps_projectile Stepper::blended(const Sim& sim, fps_projectile projectile) const {
  // Those in a file of release 0.1 have no id.
  return projectile.id != 0 ? moved_back(sim, projectile, earlier_projectiles_) : projectile;
}

}  // namespace fpssim
