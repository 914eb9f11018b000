
#include "host/record/recorder.hpp"

#include "host/edit/workspace.hpp"
#include "host/record/model_file.hpp"
#include "host/record/replay_header.hpp"
#include "host/record/state/state_codec.hpp"
#include "host/record/state/state_hash.hpp"
#include "runtime/sense/views.hpp"

namespace fpssim {
namespace {

// A killed writer loses at most one segment, and a seek simulates at most one.
constexpr uint32_t frames_per_segment = 256;
constexpr size_t bytes_per_segment = size_t{8} << 20U;

std::string opening_bytes(const SimView& sim, bool has_track) {
  std::string bytes = encode_header(FileKind::replay);
  append_model(bytes, scenario_of(sim));
  return bytes + encode_chunk("HEAD", make_replay_header(sim, has_track), bytes.size());
}

}  // namespace

Edit jump_to(const SimView& sim) {
  return {.kind = EditKind::load_state, .value = encode_state(sim.state).encode()};
}

Recorder::Recorder(const SimView& sim, std::string path, bool has_track)
    : path_(std::move(path)),
      has_track_(has_track),
      start_hash_(hash_state(sim.state)),
      file_(File::create(path_, opening_bytes(sim, has_track))),
      runs_{{0, sim.now()}} {
  begin_segment(sim);
}

void Recorder::begin_segment(const SimView& sim) {
  segment_ = {frame_count(), encode_state(sim.state)};
  note_names(sim);
}

void Recorder::write_segment() {
  const uint64_t offset = file_.size();
  file_.append(encode_chunk("TICK", to_record(segment_), offset));
  written_.push_back({offset, segment_.first_frame});
}

void Recorder::note_names(const SimView& sim) {
  for (auto slot = static_cast<uint32_t>(sim.model.actors.size()); slot < sim.slot_count();
       ++slot) {
    const uint32_t id = sim.actor(slot).id;
    if (id != 0) segment_.names[id] = sim.name(slot);
  }
}

void Recorder::add_edit(const SimView& sim, const Edit& edit) {
  // A replay holds only the scenario's own task.
  const bool is_foreign =
      edit.randomization != nullptr && *edit.randomization != sim.model.task.randomization;
  segment_.edits.push_back({segment_.frames(), is_foreign ? jump_to(sim) : edit});
  if (is_jump(edit)) runs_.emplace_back(frame_count(), sim.now());
  if (edit.kind == EditKind::spawn || edit.kind == EditKind::statement || is_jump(edit))
    note_names(sim);
}

void Recorder::add_refused_edit(const Edit& edit) {
  segment_.edits.push_back({segment_.frames(), edit, true});
}

void Recorder::add_tick(const Sim& sim, std::span<const RecordedInput> unused_inputs) {
  append_inputs(segment_.inputs, sim, sim.output, segment_.frames());
  add_tick(sim, unused_inputs, sim.output.events);
}

void Recorder::add_tick(const SimView& sim, std::span<const RecordedInput> inputs,
                        std::span<const Event> events) {
  for (const RecordedInput& input : inputs)
    segment_.inputs.emplace_back(input).frame = segment_.frames();
  segment_.hashes.push_back(hash_state(sim.state));
  note_names(sim);
  if (has_track_) {
    segment_.event_counts.push_back(static_cast<uint32_t>(events.size()));
    segment_.events.insert(segment_.events.end(), events.begin(), events.end());
    for (const Event& event : events) {
      for (const uint32_t number : {event.state, event.weapon}) {
        if (number < label_bit || segment_.signal_names.contains(number)) continue;
        if (const char* name = scenario_of(sim).names.find(number))
          segment_.signal_names[number] = name;
      }
    }
    for (uint32_t slot = 0; slot < sim.slot_count(); ++slot)
      segment_.poses.push_back(view_pose(sim, slot));
  }
  if (segment_.frames() < frames_per_segment && segment_.approximate_bytes() < bytes_per_segment)
    return;
  write_segment();
  begin_segment(sim);
}

// Into the segment whose tick ended at that frame, so that its hash is at hand.
void Recorder::rewind_to(const SimView& sim, uint32_t frame) {
  while (!written_.empty() && segment_.first_frame >= frame) {
    const Written last = written_.back();
    written_.pop_back();
    segment_.first_frame = last.first_frame;
    if (last.first_frame >= frame && !written_.empty()) continue;
    uint64_t offset = last.offset;
    segment_ = read_segment(expect_chunk(ChunkReader(FileKind::replay, file_), offset, "TICK"),
                            sim.slot_count(), has_track_);
    file_.truncate(last.offset);
  }
  segment_.cut_at(frame - segment_.first_frame);
  std::erase_if(runs_, [&](const auto& run) { return run.first >= frame && &run != runs_.data(); });
}

uint32_t Recorder::add_restore(const SimView& sim) {
  const uint32_t frames = frame_count();
  const auto [first_frame, first_tick] = runs_.back();
  const uint32_t tick = sim.now();
  if (tick >= first_tick && tick - first_tick <= frame_count() - first_frame) {
    rewind_to(sim, first_frame + (tick - first_tick));
    const uint64_t recorded = segment_.hashes.empty() ? start_hash_ : segment_.hashes.back();
    if (recorded == hash_state(sim.state)) return frames - frame_count();
  }
  add_edit(sim, jump_to(sim));
  return frames - frame_count();
}

void Recorder::finish(const SimView& sim) {
  if (segment_.frames() > 0 || !segment_.edits.empty()) write_segment();
  Record end;
  end.put_value("ticks", frame_count());
  end.put_value("final_hash", hash_state(sim.state));
  end.put_bytes("final", encode_state(sim.state).encode());
  file_.append(encode_chunk("DONE", end, file_.size()));
  file_.sync();
}

}  // namespace fpssim
