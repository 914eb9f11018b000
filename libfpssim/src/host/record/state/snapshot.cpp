
#include "host/record/state/snapshot.hpp"

#include "compiler/release.hpp"
#include "compiler/support/error.hpp"
#include "host/io/container.hpp"
#include "host/record/state/save_game.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {

Snapshot::Snapshot(ScenarioPtr scenario, const std::byte* state)
    : scenario_hash_(scenario->hash),
      scenario_(std::move(scenario)),
      block_(state, state + scenario_->layout.bytes) {}

Snapshot Snapshot::decode(std::string_view bytes) {
  return with_error_context("snapshot", Fault::input, [&] {
    uint64_t offset = ChunkReader::first_offset();
    Snapshot snapshot;
    snapshot.columns_ = expect_chunk(ChunkReader(FileKind::snapshot, bytes), offset, "STAT");
    if (offset != bytes.size()) throw Error("there are stray bytes after its end");
    snapshot.scenario_hash_ = snapshot.columns_.value<uint64_t>("scenario_hash");
    snapshot.tick();
    return snapshot;
  });
}

Record Snapshot::columns() const {
  if (!scenario_) return columns_;
  const StateView state(scenario_->layout, block_.data());
  Record record = encode_state(state);
  put_identity(record, *scenario_, state.game().level);
  record.put_value("scenario_hash", scenario_hash_);
  record.put_value("rules_revision", rules_revision);
  return record;
}

std::string Snapshot::encode() const {
  const std::string header = encode_header(FileKind::snapshot);
  return header + encode_chunk("STAT", columns(), header.size());
}

uint32_t Snapshot::tick() const {
  return scenario_ ? reinterpret_cast<const Game*>(block_.data())->tick
                   : columns_.value<uint32_t>("game.tick");
}

const std::byte* Snapshot::state_for(const Scenario& scenario,
                                     std::vector<std::byte>& decoded) const {
  if (scenario_ && scenario_->layout_key == scenario.layout_key) return block_.data();
  decoded = with_error_context("snapshot", Fault::input, [&] {
    const Record record = columns();
    if (scenario.hash == scenario_hash_) return load_state(record, scenario, Fit::exact);
    check_identity(record, scenario);
    return load_state(record, scenario, Fit::adapt);
  });
  return decoded.data();
}

}  // namespace fpssim
