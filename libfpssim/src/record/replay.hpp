// An open .fpsr file. Segments are read when they are needed, so its length costs no memory.
#pragma once

#include "io/container.hpp"
#include "record/segment.hpp"

namespace fpssim {

class Replay {
 public:
  // Checks every chunk. A file that ends early opens as far as it goes.
  explicit Replay(const std::string& path);

  const std::string& path() const { return path_; }
  const ModelPtr& model() const { return model_; }
  const fps_replay_info& info() const { return info_; }
  const Record& header() const { return header_; }
  size_t event_count() const { return event_count_; }
  // Null for an unknown id.
  const char* actor_name(uint32_t id) const;

  std::vector<std::byte> start_state(const Model& model) const;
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

  void read_start();
  void add_to_index(const Segment& segment, uint64_t offset);
  void read_segments(uint64_t offset);

  std::string path_;
  File file_;
  ChunkReader reader_;
  ModelPtr model_;
  Record header_;
  fps_replay_info info_{};
  std::vector<Pose> start_poses_;
  std::vector<Entry> index_;
  std::map<uint32_t, std::string> names_;
  size_t event_count_ = 0;
};

}  // namespace fpssim
