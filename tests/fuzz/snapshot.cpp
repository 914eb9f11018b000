// A saved snapshot, offered to each compiled scenario of the corpus.
#include <filesystem>
#include <vector>

#include "support.hpp"

namespace fpssim::testing {
namespace {

std::vector<std::shared_ptr<fps_world>> corpus_worlds() {
  std::vector<std::shared_ptr<fps_world>> worlds;
  for (const auto& file :
       std::filesystem::directory_iterator(FPSSIM_SOURCE_DIR "/tests/corpus/golden")) {
    if (file.path().extension() == ".fpsm")
      worlds.push_back(create_world(load(file.path().c_str()).get()));
  }
  return worlds;
}

}  // namespace

void fuzz(std::string_view data) {
  static const std::vector<std::shared_ptr<fps_world>> worlds = corpus_worlds();
  const auto snapshot =
      attempt_to_create(fps_snapshot_destroy, fps_snapshot_from_bytes, data.data(), data.size());
  for (const auto& world : worlds) {
    if (snapshot && attempt(fps_world_restore, world.get(), snapshot.get())) exercise(world.get());
  }
}

}  // namespace fpssim::testing
