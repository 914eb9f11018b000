#include "schema/state_table.hpp"

namespace fpssim {
namespace {

namespace game {
using Row = Game;
constexpr std::array fields{FPSSIM_FIELD(tick),
                            FPSSIM_FIELD(seed),
                            FPSSIM_FIELD(level),
                            FPSSIM_FIELD(placements),
                            FPSSIM_FIELD(last_id),
                            FPSSIM_FIELD(status),
                            FPSSIM_FIELD(end_reason),
                            FPSSIM_FIELD(winner),
                            FPSSIM_FIELD(home_team),
                            FPSSIM_FIELD(has_winner),
                            FPSSIM_FIELD(has_players),
                            FPSSIM_FIELD(has_rival_teams),
                            FPSSIM_FIELD(has_rival_players),
                            FPSSIM_FIELD(team_count),
                            FPSSIM_FIELD(projectile_count),
                            derived(FPSSIM_FIELD(effect_count)),
                            FPSSIM_FIELD(override_count),
                            derived(FPSSIM_FIELD(spare))};
}  // namespace game

namespace actor {
using Row = Actor;
constexpr std::array fields{FPSSIM_FIELD(id),
                            FPSSIM_FIELD(life),
                            FPSSIM_FIELD(health),
                            FPSSIM_FIELD_AS("position", motion.position),
                            FPSSIM_FIELD_AS("velocity", motion.velocity),
                            FPSSIM_FIELD(yaw),
                            FPSSIM_FIELD(pitch),
                            FPSSIM_FIELD_AS("ground_normal", motion.ground_normal),
                            FPSSIM_FIELD_AS("peak", motion.peak),
                            FPSSIM_FIELD_AS("ground", motion.ground),
                            FPSSIM_FIELD_AS("grounded", motion.grounded),
                            FPSSIM_FIELD_AS("sliding", motion.sliding),
                            FPSSIM_FIELD_AS("crouched", motion.crouched),
                            FPSSIM_FIELD_AS("resting", motion.resting),
                            FPSSIM_FIELD(archetype),
                            FPSSIM_FIELD(spawner),
                            derived(FPSSIM_FIELD(profile)),
                            FPSSIM_FIELD(team),
                            FPSSIM_FIELD(seat),
                            FPSSIM_FIELD(score),
                            FPSSIM_FIELD(vulnerable_at),
                            FPSSIM_FIELD(respawn_at),
                            FPSSIM_FIELD(attacker),
                            FPSSIM_FIELD(attacker_team),
                            FPSSIM_FIELD(unreported_damage),
                            FPSSIM_FIELD(home),
                            FPSSIM_FIELD(home_yaw),
                            FPSSIM_FIELD(home_kind),
                            FPSSIM_FIELD(jump_held),
                            FPSSIM_FIELD(fire_held),
                            FPSSIM_FIELD(weapon),
                            FPSSIM_FIELD(hurt),
                            FPSSIM_FIELD(unreported_spawn),
                            derived(FPSSIM_FIELD_AS("clearing", motion.clearing)),
                            derived(FPSSIM_FIELD(has_overrides))};
}  // namespace actor

namespace name {
using Row = Name;
constexpr std::array fields{FPSSIM_FIELD(text)};
}  // namespace name

namespace weapon {
using Row = Weapon;
constexpr std::array fields{
    FPSSIM_FIELD(carried), FPSSIM_FIELD(ready_at), FPSSIM_FIELD(reloaded_at), FPSSIM_FIELD(charge),
    FPSSIM_FIELD(muzzle),  FPSSIM_FIELD(ammo),     FPSSIM_FIELD(magazine)};
}  // namespace weapon

namespace brain {
using Row = Brain;
constexpr std::array fields{FPSSIM_FIELD(state),         FPSSIM_FIELD(unreported_previous),
                            FPSSIM_FIELD(entered_at),    FPSSIM_FIELD(target),
                            FPSSIM_FIELD(visible),       FPSSIM_FIELD(seen_at),
                            FPSSIM_FIELD(last_seen),     FPSSIM_FIELD(goal),
                            FPSSIM_FIELD(marker),        FPSSIM_FIELD(click_at),
                            FPSSIM_FIELD(has_seen),      FPSSIM_FIELD(has_goal),
                            FPSSIM_FIELD(arrived),       FPSSIM_FIELD(backward),
                            FPSSIM_FIELD(begun),         FPSSIM_FIELD(has_left_start),
                            derived(FPSSIM_FIELD(spare))};
}  // namespace brain

namespace route {
using Row = Route;
constexpr std::array fields{
    FPSSIM_FIELD(count),         FPSSIM_FIELD(next),        FPSSIM_FIELD(corners),
    FPSSIM_FIELD(goal),          FPSSIM_FIELD(checkpoint),  FPSSIM_FIELD(checkpoint_at),
    FPSSIM_FIELD(replan_at),     FPSSIM_FIELD(yield_until), FPSSIM_FIELD(truncated),
    FPSSIM_FIELD(setbacks),      FPSSIM_FIELD(side_until),  FPSSIM_FIELD(passes_left),
    FPSSIM_FIELD(queued),        FPSSIM_FIELD(link),        FPSSIM_FIELD(link_stage),
    FPSSIM_FIELD(link_stage_at), FPSSIM_FIELD(missed_link), derived(FPSSIM_FIELD(spare))};
}  // namespace route

namespace animation {
using Row = Animation;
constexpr std::array fields{
    FPSSIM_FIELD(weights), FPSSIM_FIELD(frames),     FPSSIM_FIELD(directions), FPSSIM_FIELD(walk),
    FPSSIM_FIELD(shoot),   FPSSIM_FIELD(move_frame), FPSSIM_FIELD(shoot_frame)};
}  // namespace animation

namespace team {
using Row = Team;
constexpr std::array fields{FPSSIM_FIELD(number), FPSSIM_FIELD(score)};
}  // namespace team

namespace projectile {
using Row = Projectile;
constexpr std::array fields{FPSSIM_FIELD(ends_at),
                            FPSSIM_FIELD(position),
                            FPSSIM_FIELD(velocity),
                            FPSSIM_FIELD(gravity),
                            FPSSIM_FIELD_AS("attacker", attack.attacker),
                            FPSSIM_FIELD_AS("team", attack.team),
                            FPSSIM_FIELD_AS("damage", attack.damage),
                            FPSSIM_FIELD_AS("knockback", attack.knockback),
                            FPSSIM_FIELD_AS("impulse", attack.impulse),
                            FPSSIM_FIELD_AS("splash_radius", attack.splash_radius),
                            FPSSIM_FIELD_AS("mask", attack.mask)};
}  // namespace projectile

namespace effect {
using Row = Effect;
constexpr std::array fields{FPSSIM_FIELD(kind), FPSSIM_FIELD(position), FPSSIM_FIELD(normal),
                            FPSSIM_FIELD(actor), FPSSIM_FIELD(ends_at)};
}  // namespace effect

namespace changed {
using Row = Override;
constexpr std::array fields{FPSSIM_FIELD(key), FPSSIM_FIELD(slot), FPSSIM_FIELD(weapon),
                            FPSSIM_FIELD(value)};
}  // namespace changed

namespace prop {
using Row = Prop;
constexpr std::array fields{FPSSIM_FIELD(exists),        FPSSIM_FIELD(health),
                            FPSSIM_FIELD(position),      FPSSIM_FIELD(velocity),
                            FPSSIM_FIELD(ground_normal), FPSSIM_FIELD(ground),
                            FPSSIM_FIELD(still_ticks)};
}  // namespace prop

namespace platform {
using Row = Platform;
constexpr std::array fields{FPSSIM_FIELD(offset),   FPSSIM_FIELD(velocity),
                            FPSSIM_FIELD(waypoint), FPSSIM_FIELD(leaves_at),
                            FPSSIM_FIELD(moving),   FPSSIM_FIELD(backward)};
}  // namespace platform

namespace presence {
using Row = Presence;
constexpr std::array fields{FPSSIM_FIELD(zones), FPSSIM_FIELD(hurt_at)};
}  // namespace presence

namespace pickup {
using Row = Pickup;
constexpr std::array fields{FPSSIM_FIELD(available), FPSSIM_FIELD(position), FPSSIM_FIELD(back_at)};
}  // namespace pickup

namespace spawner {
using Row = Spawner;
constexpr std::array fields{FPSSIM_FIELD(waves), FPSSIM_FIELD(spawned), FPSSIM_FIELD(due),
                            FPSSIM_FIELD(wave_at), FPSSIM_FIELD(waiting)};
}  // namespace spawner

namespace start {
using Row = Start;
constexpr std::array fields{FPSSIM_FIELD(velocity), FPSSIM_FIELD(pitch), FPSSIM_FIELD(keeps_yaw)};
}  // namespace start

constexpr std::array<SectionTable, section_count> sections{{
    {{"game", game::fields, sizeof(Game)}},
    {{"actor", actor::fields, sizeof(Actor)}, true},
    {{"name", name::fields, sizeof(Name)}},
    {{"weapon", weapon::fields, sizeof(Weapon)}, true},
    {{"brain", brain::fields, sizeof(Brain)}, true},
    {{"route", route::fields, sizeof(Route)}, true},
    {{"animation", animation::fields, sizeof(Animation)}, true},
    {{"team", team::fields, sizeof(Team)}},
    {{"effect", effect::fields, sizeof(Effect)}, false, false},
    {{"override", changed::fields, sizeof(Override)}},
    {{"prop", prop::fields, sizeof(Prop)}},
    {{"platform", platform::fields, sizeof(Platform)}},
    {{"presence", presence::fields, sizeof(Presence)}, true},
    {{"pickup", pickup::fields, sizeof(Pickup)}},
    {{"spawner", spawner::fields, sizeof(Spawner)}},
    {{"start", start::fields, sizeof(Start)}, true},
    {{"projectile", projectile::fields, sizeof(Projectile)}},
}};

}  // namespace

std::span<const SectionTable> state_table() { return sections; }

}  // namespace fpssim
