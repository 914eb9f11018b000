// What a world that rolls back has done lately, held from the recorder as plain copies of its
// state. So a tick that is undone is never hashed or written.
#pragma once

#include <deque>

#include "host/edit/workspace.hpp"
#include "host/record/recorder.hpp"

namespace fpssim {

class Backlog {
 public:
  Backlog(const Scenario& scenario, Recorder& recorder)
      : recorder_(recorder), workspace_(scenario) {}

  // As the recorder's own.
  void add_edit(const Sim& sim, const Edit& edit);
  void add_tick(const Sim& sim);
  void add_restore(const Sim& sim);
  // Hands the recorder all that is held.
  void flush();

 private:
  struct Change {
    std::vector<std::byte> state;  // after it
    uint32_t tick = 0;
    std::unique_ptr<Edit> edit;  // null for a tick
    std::vector<RecordedInput> inputs;
    std::vector<Event> events;
  };

  Change& hold(const Sim& sim);
  void record_oldest();

  Recorder& recorder_;
  Workspace workspace_;
  std::deque<Change> held_;  // those past `count_` only keep their memory
  size_t count_ = 0;
  uint32_t depth_ = 0;  // ticks to hold: a little more than it has ever gone back
};

}  // namespace fpssim
