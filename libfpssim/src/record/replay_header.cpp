#include "record/replay_header.hpp"

#include "record/state_codec.hpp"
#include "record/state_hash.hpp"
#include "schema/release.hpp"
#include "sense/views.hpp"
#include "sim/reset.hpp"

namespace fpssim {
namespace {

// Whether a reset gives this very state, and if so, whether its seed picks the level.
void put_origin(Record& header, const Sim& sim) {
  const Game& game = sim.game();
  if (game.tick != 0) return;
  std::vector<std::byte> block(sim.model.layout.bytes);
  Scratch scratch(sim.model);
  for (const int32_t level : {FPS_ANY_LEVEL, static_cast<int32_t>(game.level)}) {
    const Sim fresh(sim.model, block.data(), scratch);
    reset(fresh, game.seed, level);
    if (hash_state(fresh.state) != hash_state(sim.state)) continue;
    header.put_value("starts_at_reset", uint8_t{1});
    header.put_value("reset_seed", game.seed);
    header.put_value("reset_level", level);
    return;
  }
}

}  // namespace

Record make_replay_header(const Sim& start, bool has_track) {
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

void describe_start(Record& header, const Sim& start) {
  const Model& model = start.model;
  std::vector<std::string> actors;
  actors.reserve(model.actors.size());
  for (const ListedActor& actor : model.actors) actors.push_back(actor.name);
  header.put_names("actor_names", actors);
  header.put_names("state_names", model.state_names);
  header.put_names("object_names", model.object_names);
  header.put_value("players", static_cast<uint32_t>(model.capacity.players));
  header.put_value("start_tick", start.now());
  put_rows(header, pose_table, view_poses(start));
}

}  // namespace fpssim
