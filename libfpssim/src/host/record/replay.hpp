// An open .fpsr file. Segments are read when they are needed, so its length costs no memory.
#pragma once

#include <mutex>

#include "compiler/scenario/scenario.hpp"
#include "host/io/container.hpp"
#include "host/record/segment.hpp"
#include "host/record/state/state_difference.hpp"

namespace fpssim {

class Replay {
 public:
  // Checks every chunk, and compiles nothing. A file that ends early opens as far as it goes.
  explicit Replay(const std::string& path);

  const std::string& path() const { return path_; }
  // Read when it is first needed.
  const ScenarioPtr& scenario() const;
  const fps_replay_info& info() const { return info_; }
  const Record& header() const { return header_; }
  size_t event_count() const { return event_count_; }
  // Null for an unknown id.
  const char* actor_name(uint32_t id) const;
  // Of a host's signal that the scenario never mentions; null for any other number.
  const char* signal_name(uint32_t number) const;

  // By their numbers in the track and the events, less one.
  const std::vector<std::string>& state_names() const { return state_names_; }
  const std::vector<std::string>& object_names() const { return object_names_; }

  // The fields that its states have, and its hashes cover.
  const FieldSet& state_fields() const { return state_fields_; }
  // Whether its hashes can be compared with this version's.
  bool has_todays_hashes() const { return has_todays_hashes_; }

  Record start() const { return Record::decode(header_.bytes("start")); }
  // After the last edits; nothing if the file is cut short or too old to have it.
  const std::optional<Record>& final_state() const { return final_state_; }
  // The first row of the track.
  const std::vector<Pose>& start_poses() const { return start_poses_; }

  size_t segment_count() const { return index_.size(); }
  // The one whose tick starts from this frame; the last for any frame after that.
  size_t segment_of(uint32_t frame) const;
  Segment segment(size_t number) const;

 private:
  struct Entry {
    uint64_t offset;
    uint32_t first_frame;
  };

  void read_header();
  void add_to_index(const Segment& segment, uint64_t offset);
  void read_segments(uint64_t offset);

  std::string path_;
  File file_;
  ChunkReader reader_;
  mutable std::mutex model_mutex_;
  mutable ScenarioPtr scenario_;
  Record header_;
  fps_replay_info info_{};
  std::vector<Pose> start_poses_;
  std::vector<Entry> index_;
  std::map<uint32_t, std::string> actor_names_;  // by id
  std::map<uint32_t, std::string> signal_names_;
  std::vector<std::string> state_names_;
  std::vector<std::string> object_names_;
  FieldSet state_fields_;
  bool has_todays_hashes_ = false;
  std::optional<Record> final_state_;
  size_t event_count_ = 0;
};

}  // namespace fpssim
