#include "record/snapshot.hpp"

#include "io/error.hpp"
#include "record/model_file.hpp"
#include "record/save_game.hpp"
#include "record/state_codec.hpp"
#include "schema/release.hpp"

namespace fpssim {

Snapshot::Snapshot(ModelPtr model, const std::byte* state)
    : scenario_hash_(model->hash),
      model_(std::move(model)),
      block_(state, state + model_->layout.bytes) {}

Snapshot Snapshot::decode(std::string_view bytes) {
  return concerning("snapshot", Fault::input, [&] {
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
  if (!model_) return columns_;
  // The view is only read.
  const State state(model_->layout, const_cast<std::byte*>(block_.data()));
  Record record = encode_state(state);
  put_identity(record, *model_, state.game().level);
  record.put_value("scenario_hash", scenario_hash_);
  record.put_value("rules_revision", rules_revision);
  return record;
}

std::string Snapshot::encode() const {
  const std::string header = encode_header(FileKind::snapshot);
  return header + encode_chunk("STAT", columns(), header.size());
}

uint32_t Snapshot::tick() const {
  return model_ ? reinterpret_cast<const Game*>(block_.data())->tick
                : columns_.value<uint32_t>("game.tick");
}

const std::byte* Snapshot::state_for(const Model& model, std::vector<std::byte>& decoded) const {
  if (model_ && model_->layout_key == model.layout_key) return block_.data();
  decoded = concerning("snapshot", Fault::input, [&] {
    const Record record = columns();
    if (model.hash == scenario_hash_) return load_state(record, model, Fit::exact);
    check_identity(record, model);
    return load_state(record, model, Fit::adapt);
  });
  return decoded.data();
}

}  // namespace fpssim
