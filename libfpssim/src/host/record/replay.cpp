
#include "host/record/replay.hpp"

#include <algorithm>

#include "compiler/release.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "host/record/model_file.hpp"
#include "host/record/state/state_hash.hpp"
#include "host/record/upgrade.hpp"

namespace fpssim {

namespace {

std::vector<std::string> checked_names(const Record& header, std::string_view key) {
  std::vector<std::string> names = header.names(key);
  for (const std::string& name : names) check_name(name);
  return names;
}

}  // namespace

Replay::Replay(const std::string& path)
    : path_(path), file_(File::open(path)), reader_(FileKind::replay, file_) {
  uint64_t offset = ChunkReader::first_offset();
  skip_model(reader_, offset);
  header_ = expect_chunk(reader_, offset, "HEAD");
  upgrade_replay_header(header_, reader_.version(),
                        [&]() -> const Scenario& { return *scenario(); });
  read_header();
  read_segments(offset);
}

const ScenarioPtr& Replay::scenario() const {
  const std::lock_guard lock(model_mutex_);
  uint64_t offset = ChunkReader::first_offset();
  if (!scenario_) scenario_ = read_model(reader_, offset);
  return scenario_;
}

void Replay::read_header() {
  info_.final_hash = header_.value<uint64_t>("start_hash");
  info_.start_tick = header_.value<uint32_t>("start_tick");
  info_.rules_revision = header_.value<uint32_t>("rules_revision");
  info_.has_track = header_.value<uint8_t>("has_track") != 0 ? 1 : 0;
  info_.actor_slots = header_.value<uint32_t>("actor_slots");
  info_.players = header_.value<uint32_t>("players");
  if (std::max(info_.actor_slots, info_.players) > max_actors)
    throw Error("it has too many actors");
  start_poses_ = get_rows<Pose>(header_, pose_table);
  start_poses_.resize(info_.actor_slots);
  uint32_t id = 0;
  for (std::string& name : checked_names(header_, "actor_names"))
    actor_names_[++id] = std::move(name);
  state_names_ = checked_names(header_, "state_names");
  object_names_ = checked_names(header_, "object_names");
  const std::vector<std::string> fields = header_.names("state_fields");
  const std::vector<std::string> todays = hashed_fields();
  state_fields_ = {fields.begin(), fields.end()};
  has_todays_hashes_ = info_.rules_revision == rules_revision &&
                       state_fields_ == FieldSet(todays.begin(), todays.end());
}

void Replay::add_to_index(const Segment& segment, uint64_t offset) {
  if (segment.first_frame != info_.ticks) throw Error("its chunks are out of order");
  index_.push_back({offset, segment.first_frame});
  info_.ticks += segment.frames();
  if (!segment.hashes.empty()) info_.final_hash = segment.hashes.back();
  for (const RecordedInput& input : segment.inputs)
    info_.players = std::max(info_.players, input.seat);
  for (const auto& [id, name] : segment.names) actor_names_[id] = name;
  signal_names_.insert(segment.signal_names.begin(), segment.signal_names.end());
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
      if (chunk->record.has("final")) final_state_ = Record::decode(chunk->record.bytes("final"));
      info_.cut_short = 0;
      return;
    }
    offset = chunk->end;
  }
}

const char* Replay::actor_name(uint32_t id) const {
  const auto found = actor_names_.find(id);
  return found == actor_names_.end() ? nullptr : found->second.c_str();
}

const char* Replay::signal_name(uint32_t number) const {
  const auto found = signal_names_.find(number);
  return found == signal_names_.end() ? nullptr : found->second.c_str();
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
