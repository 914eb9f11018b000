// Writes a .fpsr file: the model, a header, segments as they fill, and an end mark.
#pragma once

#include "compiler/support/files.hpp"
#include "host/record/segment.hpp"

namespace fpssim {

// The edit that loads this state.
Edit jump_to(const SimView& sim);

class Recorder {
 public:
  Recorder(const SimView& sim, std::string path, bool has_track);

  const std::string& path() const { return path_; }
  bool has_track() const { return has_track_; }
  uint32_t frame_count() const { return segment_.first_frame + segment_.frames(); }

  // Each is called after the change was made.
  void add_edit(const SimView& sim, const Edit& edit);
  // For playing a replay again: what has no effect this time is kept, for a later time when it has.
  void add_refused_edit(const Edit& edit);
  void add_tick(const Sim& sim, std::span<const RecordedInput> unused_inputs = {});
  void add_tick(const SimView& sim, std::span<const RecordedInput> inputs,
                std::span<const Event> events);
  // Goes back to the restored moment if it lies on the recording; otherwise notes the jump. Returns
  // how many ticks that undid.
  uint32_t add_restore(const SimView& sim);
  void finish(const SimView& sim);

 private:
  struct Written {
    uint64_t offset;
    uint32_t first_frame;
  };

  void begin_segment(const SimView& sim);
  void write_segment();
  void note_names(const SimView& sim);
  void rewind_to(const SimView& sim, uint32_t frame);

  std::string path_;
  bool has_track_;
  uint64_t start_hash_;
  File file_;
  Segment segment_;
  std::vector<Written> written_;
  // The frame and the world's tick at each point from which ticks have run on without a jump.
  std::vector<std::pair<uint32_t, uint32_t>> runs_;
};

}  // namespace fpssim
