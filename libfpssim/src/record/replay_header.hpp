// The HEAD chunk of a replay. With it, the inputs, track and events can be read without the
// scenario.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

Record make_replay_header(const Sim& start, bool has_track);
// The part that needs the scenario: names, sizes and the first row of the track.
void describe_start(Record& header, const Sim& start);

}  // namespace fpssim
