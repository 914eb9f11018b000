#pragma once

#include "api/boundary.hpp"
#include "record/replay.hpp"
#include "world/batch.hpp"
#include "world/world.hpp"

struct fps_scenario {
  fpssim::ModelPtr model;
};

struct fps_world {
  fpssim::World world;
};

struct fps_snapshot {
  fpssim::Snapshot snapshot;
};

struct fps_replay {
  fpssim::Replay replay;
};

struct fps_batch {
  fpssim::Batch batch;
};

namespace fpssim {

inline const ModelPtr& model_of(const fps_scenario* handle) {
  return required(handle, "scenario").model;
}
inline World& world_of(fps_world* handle) { return required(handle, "world").world; }
inline const World& world_of(const fps_world* handle) { return required(handle, "world").world; }
inline const Snapshot& snapshot_of(const fps_snapshot* handle) {
  return required(handle, "snapshot").snapshot;
}

}  // namespace fpssim
