#include "record/replay.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "model/model_file.hpp"
#include "record/state_codec.hpp"
#include "sense/views.hpp"

namespace fpssim {

Replay::Replay(const std::string& path)
    : path_(path), file_(File::open(path)), reader_(FileKind::replay, file_) {
  uint64_t offset = ChunkReader::first_offset();
  model_ = read_model(reader_, offset);
  header_ = expect_chunk(reader_, offset, "HEAD");
  read_start();
  read_segments(offset);
}

void Replay::read_start() {
  info_.final_hash = header_.value<uint64_t>("start_hash");
  info_.rules_revision = header_.value<uint32_t>("rules_revision");
  info_.has_track = header_.value<uint8_t>("has_track") != 0 ? 1 : 0;
  info_.actor_slots = header_.value<uint32_t>("actor_slots");
  info_.players = model_->capacity.players;
  if (info_.actor_slots > max_actors) throw Error("it has too many actors");
  std::vector<std::byte> state = start_state(*model_);
  Scratch scratch(*model_);
  const Sim sim(*model_, state.data(), scratch);
  info_.start_tick = sim.now();
  start_poses_.resize(info_.actor_slots);
  for (uint32_t slot = 0; slot < std::min(info_.actor_slots, sim.slot_count()); ++slot) {
    start_poses_[slot] = view_pose(sim, slot);
  }
}

void Replay::add_to_index(const Segment& segment, uint64_t offset) {
  if (segment.first_frame != info_.ticks) throw Error("its chunks are out of order");
  index_.push_back({offset, segment.first_frame});
  info_.ticks += segment.frames();
  if (!segment.hashes.empty()) info_.final_hash = segment.hashes.back();
  for (const RecordedInput& input : segment.inputs)
    info_.players = std::max(info_.players, input.seat);
  for (const auto& [id, name] : segment.names) names_[id] = name;
  event_count_ += segment.events.size();
}

void Replay::read_segments(uint64_t offset) {
  info_.cut_short = 1;
  while (const std::optional<Chunk> chunk = reader_.chunk_at(offset)) {
    if (chunk->tag == "TICK") {
      add_to_index(read_segment(chunk->record, info_.actor_slots, info_.has_track != 0), offset);
    } else if (chunk->tag == "DONE") {
      if (chunk->end != reader_.size()) throw Error("there are stray bytes after its end");
      if (chunk->record.value<uint32_t>("ticks") != info_.ticks)
        throw Error("some of its ticks are missing");
      info_.final_hash = chunk->record.value<uint64_t>("final_hash");
      info_.cut_short = 0;
      return;
    }
    offset = chunk->end;
  }
}

const char* Replay::actor_name(uint32_t id) const {
  if (id >= 1 && id <= model_->actors.size()) return model_->actors[id - 1].name.c_str();
  const auto found = names_.find(id);
  return found == names_.end() ? nullptr : found->second.c_str();
}

std::vector<std::byte> Replay::start_state(const Model& model) const {
  return decode_state(Record::decode(header_.bytes("start")), model);
}

size_t Replay::segment_of(uint32_t frame) const {
  const auto after = std::partition_point(index_.begin(), index_.end(),
                                          [&](const Entry& e) { return e.first_frame <= frame; });
  return after == index_.begin() ? 0 : after - index_.begin() - 1;
}

Segment Replay::segment(size_t number) const {
  uint64_t offset = index_.at(number).offset;
  return read_segment(expect_chunk(reader_, offset, "TICK"), info_.actor_slots,
                      info_.has_track != 0);
}

}  // namespace fpssim
