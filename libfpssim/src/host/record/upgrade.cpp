
#include "host/record/upgrade.hpp"

#include <algorithm>

#include "compiler/scenario/embedded.hpp"
#include "host/edit/workspace.hpp"
#include "host/record/replay_header.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {
namespace {

// What the hashes of format 1 covered. The three of the open-floor cache were a cache.
constexpr std::string_view state_fields_of_format_1 =
    "game.tick game.seed game.level game.placements game.last_id game.status game.end_reason "
    "game.winner game.home_team game.has_winner game.has_players game.has_rival_teams "
    "game.has_rival_players game.team_count game.projectile_count game.override_count actor.id "
    "actor.life actor.health actor.position actor.velocity actor.yaw actor.pitch "
    "actor.ground_normal actor.peak actor.ground actor.grounded actor.sliding actor.crouched "
    "actor.resting actor.archetype actor.spawner actor.team actor.seat actor.score "
    "actor.vulnerable_at actor.respawn_at actor.attacker actor.attacker_team "
    "actor.unreported_damage actor.home actor.home_yaw actor.home_kind actor.jump_held "
    "actor.fire_held actor.weapon actor.hurt actor.unreported_spawn actor.clearing_centre "
    "actor.clearing_radius actor.clearing_triangle name.text weapon.carried weapon.ready_at "
    "weapon.reloaded_at weapon.charge weapon.muzzle weapon.ammo weapon.magazine brain.state "
    "brain.unreported_previous brain.entered_at brain.target brain.visible brain.seen_at "
    "brain.last_seen brain.goal brain.marker brain.click_at brain.has_seen brain.has_goal "
    "brain.arrived brain.backward brain.begun brain.has_left_start route.count route.next "
    "route.corners route.goal route.checkpoint route.checkpoint_at route.replan_at "
    "route.yield_until route.truncated route.setbacks route.side_until route.passes_left "
    "route.queued route.link route.link_stage route.link_stage_at route.missed_link "
    "animation.weights animation.frames animation.directions animation.walk animation.shoot "
    "animation.move_frame animation.shoot_frame team.number team.score projectile.ends_at "
    "projectile.position projectile.velocity projectile.gravity projectile.attacker "
    "projectile.team projectile.damage projectile.knockback projectile.impulse "
    "projectile.splash_radius projectile.mask override.key override.slot override.weapon "
    "override.value prop.exists prop.health prop.position prop.velocity prop.ground_normal "
    "prop.ground prop.still_ticks platform.offset platform.velocity platform.waypoint "
    "platform.leaves_at platform.moving platform.backward presence.zones presence.hurt_at "
    "pickup.available pickup.position pickup.back_at spawner.waves spawner.spawned spawner.due "
    "spawner.wave_at spawner.waiting ";

}  // namespace

void upgrade_scenario(Record& scenario, uint32_t version) {
  if (version == 1) scenario.put_bytes("defaults", first_defaults_text());
}

void upgrade_replay_header(Record& header, uint32_t version,
                           const std::function<const Scenario&()>& model) {
  if (version != 1) return;
  std::vector<std::byte> start = decode_state(Record::decode(header.bytes("start")), model());
  describe_start(header, Workspace(model()).load(start.data()));
  std::string fields(state_fields_of_format_1);
  std::ranges::replace(fields, ' ', '\n');
  header.put_bytes("state_fields", fields);
}

}  // namespace fpssim
