// One piece of work, done by fpssim and perhaps by a peer.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fpssim::bench {

struct Contender {
  std::string name;
  std::function<void()> run;
  double items = 0;  // rays, moves or ticks in one run
  // Shows that the work was really done, such as the distance walked.
  double evidence = 0;
  std::vector<double> nanoseconds;  // for an item, in each round
};

struct Contest {
  std::string work;
  std::string subject;
  std::string evidence_unit;
  std::vector<Contender> contenders;  // fpssim, then the peer's ways
  bool wall_clock = false;            // in place of the calling thread's processor time
};

}  // namespace fpssim::bench
