// A level file's own looks. They are read when a camera first needs them, and stored from then on.
#pragma once

#include <memory>
#include <mutex>

#include "compiler/import/level_file.hpp"
#include "compiler/looks/baked_skin.hpp"
#include "runtime/model/level.hpp"

namespace fpssim {

class LevelLooks {
 public:
  explicit LevelLooks(LevelFile file) : file_(std::move(file)) {}
  explicit LevelLooks(BakedSkin stored) : baked_(std::move(stored)) {}

  // `geometry` is what the file was compiled into. Any thread may call these.
  const BakedSkin& load(const Geometry& geometry);
  // Null until then.
  const BakedSkin* loaded();

 private:
  std::mutex mutex_;
  LevelFile file_;
  std::optional<BakedSkin> baked_;
};

}  // namespace fpssim
