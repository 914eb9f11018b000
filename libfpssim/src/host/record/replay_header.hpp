// The HEAD chunk of a replay. With it, the inputs, track and events can be read without the
// scenario.
#pragma once

#include "compiler/support/record.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

Record make_replay_header(const SimView& start, bool has_track);
// The part that needs the scenario: names, sizes and the first row of the track.
void describe_start(Record& header, const SimView& start);

}  // namespace fpssim
