

#include "host/record/replay_header.hpp"

#include "compiler/release.hpp"
#include "compiler/support/columns.hpp"
#include "host/edit/refusals.hpp"
#include "host/edit/workspace.hpp"
#include "host/record/segment.hpp"
#include "host/record/state/state_codec.hpp"
#include "host/record/state/state_hash.hpp"

namespace fpssim {
namespace {

// Whether a reset gives this very state, and if so, whether its seed picks the level.
void put_origin(Record& header, const SimView& sim) {
  const Game& game = sim.game();
  if (game.tick != 0) return;
  std::vector<std::byte> block(sim.model.layout.bytes);
  Workspace workspace(scenario_of(sim));
  for (const int32_t level : {FPS_ANY_LEVEL, static_cast<int32_t>(game.level)}) {
    const Sim fresh = workspace.load(block.data());
    start_or_throw(fresh, game.seed, level);
    if (hash_state(fresh.state) != hash_state(sim.state)) continue;
    header.put_value("starts_at_reset", uint8_t{1});
    header.put_value("reset_seed", game.seed);
    header.put_value("reset_level", level);
    return;
  }
}

}  // namespace

Record make_replay_header(const SimView& start, bool has_track) {
  Record header;
  header.put_value("rules_revision", rules_revision);
  header.put_value("has_track", static_cast<uint8_t>(has_track));
  header.put_value("actor_slots", start.slot_count());
  header.put_value("start_hash", hash_state(start.state));
  header.put_bytes("start", encode_state(start.state).encode());
  header.put_names("state_fields", hashed_fields());
  put_origin(header, start);
  describe_start(header, start);
  return header;
}

void describe_start(Record& header, const SimView& start) {
  const Scenario& scenario = scenario_of(start);
  std::vector<std::string> actors;
  actors.reserve(scenario.actors.size());
  for (const ListedActor& actor : scenario.actors) actors.emplace_back(actor.name);
  header.put_names("actor_names", actors);
  header.put_names("state_names", scenario.names.all());
  header.put_names("object_names", scenario.object_names);
  header.put_value("players", static_cast<uint32_t>(scenario.capacity.players));
  header.put_value("start_tick", start.now());
  put_rows(header, pose_table, view_poses(start));
}

}  // namespace fpssim
