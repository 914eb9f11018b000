// Verifies a folder of games with every kernel and in several floating-point modes, and compiles
// scenarios afresh. Each gives a line of hashes, which must equal hashes.txt on every platform.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include "support/environment.hpp"
#include "support/handles.hpp"

namespace fpssim::testing {
namespace {

namespace fs = std::filesystem;

void flush_denormals_to_zero() {
#if defined(__x86_64__)
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040U);
#elif defined(__aarch64__)
  uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(control | 1U << 24U));
#endif
}

std::string read_all(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string hex(uint64_t hash) {
  char text[18];
  std::snprintf(text, sizeof text, " %016" PRIx64, hash);
  return text;
}

uint64_t scenario_hash(const fps_scenario* scenario) {
  fps_scenario_info info{};
  call(fps_scenario_get_info, scenario, &info, sizeof info);
  return info.hash;
}

uint64_t digest_of(const std::vector<float>& numbers, uint64_t digest) {
  for (const float number : numbers) digest = digest * 1'000'003 + std::bit_cast<uint32_t>(number);
  return digest;
}

auto restored(const fps_scenario* scenario, const fs::path& stem) {
  auto world = create_world(scenario);
  const std::string bytes = read_all(stem.string() + ".fpss");
  call(fps_world_restore, world.get(),
       create(fps_snapshot_destroy, fps_snapshot_from_bytes, bytes.data(), bytes.size()).get());
  return world;
}

// Plays on from the snapshot, and sums up what the first player senses and earns.
std::string resume(const fs::path& stem) {
  const auto scenario = load((stem.string() + ".fpsm").c_str());
  const auto world = restored(scenario.get(), stem);
  const auto task = create(fps_task_destroy, fps_task_create, scenario.get(), nullptr);
  fps_task_info info{};
  call(fps_task_get_info, task.get(), &info, sizeof info);
  std::vector<float> seen(info.observation_size);
  double reward = 0;
  const fps_step step{.agents = 1, .observations = seen.data(), .rewards = &reward};
  uint64_t digest = 0;
  for (int i = 0; i < 30; ++i) {
    call(fps_task_step_world, task.get(), world.get(), &step, sizeof step);
    digest = digest_of(seen, digest) + std::bit_cast<uint64_t>(reward);
  }
  return hex(scenario_hash(scenario.get())) + hex(fps_world_hash(world.get())) + hex(digest);
}

std::string check_game(const fs::path& stem) {
  const auto replay =
      create(fps_replay_destroy, fps_replay_load, (stem.string() + ".fpsr").c_str());
  fps_verification result{};
  call(fps_replay_verify, replay.get(), nullptr, &result, sizeof result);
  if (result.ok == 0) throw std::runtime_error(stem.string() + ": " + result.message);
  return stem.filename().string() + resume(stem) + "\n";
}

constexpr bool has_same_bake = FPSSIM_SAME_BAKE != 0;
constexpr const char* bake_label = "~bake_of_";

std::string check_generator(const std::string& kind, bool has_navmesh) {
  const std::string text =
      R"({"actors": [], "level": {)" + std::string(has_navmesh ? "" : R"("navmesh": false, )") +
      R"("generate": {"kind": ")" + kind + R"(", "count": 3, "goal": true, "pickups": 2}}})";
  const auto scenario = create(fps_scenario_destroy, fps_scenario_from_bytes, text.data(),
                               text.size(), nullptr, nullptr, 0);
  return (has_navmesh ? bake_label + ("generated_" + kind) : "~" + kind) +
         hex(scenario_hash(scenario.get())) + "\n";
}

std::string check_bundled(const std::string& name) {
  return bake_label + name + hex(scenario_hash(load(name.c_str()).get())) + "\n";
}

// What the first player sees with these sensors, where the snapshot was taken.
std::string check_sight(const std::string& label, const fs::path& stem,
                        const std::string& sensors) {
  const auto scenario = load((stem.string() + ".fpsm").c_str());
  const auto world = restored(scenario.get(), stem);
  const auto task = create(fps_task_destroy, fps_task_create, scenario.get(),
                           (R"({"sensors": )" + sensors + "}").c_str());
  fps_task_info info{};
  call(fps_task_get_info, task.get(), &info, sizeof info);
  std::vector<float> seen(info.observation_size);
  const fps_step step{.agents = 1, .observations = seen.data()};
  call(fps_task_step_world, task.get(), world.get(), &step, sizeof step);
  return label + stem.filename().string() + hex(digest_of(seen, 0)) + "\n";
}

constexpr bool has_camera = FPSSIM_CAMERA != 0;
constexpr const char* pictures_label = "~pictures_of_";
constexpr const char* picture_sensors = R"({
    "camera": {"kind": "camera", "weapon": true,
               "channels": ["color", "gray", "depth", "class", "instance"]},
    "map": {"kind": "map", "channels": ["color", "depth"]}})";

std::string expected_hashes(const fs::path& folder) {
  std::ifstream file(folder / "hashes.txt");
  std::string all;
  for (std::string line; std::getline(file, line);) {
    if (!has_camera && line.starts_with(pictures_label)) continue;
    if (has_same_bake || !line.starts_with(bake_label)) all += line + "\n";
  }
  return all;
}

std::string check_folder(const fs::path& folder) {
  std::vector<std::string> lines;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (file.path().extension() != ".fpsr") continue;
    const fs::path stem = folder / file.path().stem();
    lines.push_back(check_game(stem));
    // A build with no camera casts its rays, and must get the same bits.
    lines.push_back(check_sight("~image_of_", stem, R"({"image": {"kind": "image"}})"));
    if (has_camera) lines.push_back(check_sight(pictures_label, stem, picture_sensors));
  }
  for (const char* kind : {"maze", "rooms", "arena"}) {
    lines.push_back(check_generator(kind, false));
    if (has_same_bake) lines.push_back(check_generator(kind, true));
  }
  for (const char* name : {"arena", "capture_the_flag", "dungeon", "haunted_house",
                           "obstacle_course", "parkour_v0", "tactical", "waterworks"}) {
    if (has_same_bake) lines.push_back(check_bundled(name));
  }
  std::sort(lines.begin(), lines.end());
  std::string all;
  for (const std::string& line : lines) all += line;
  return all;
}

bool passes(const fs::path& folder, const char* variant) {
  const std::string hashes = check_folder(folder);
  const bool same = hashes == expected_hashes(folder);
  std::fprintf(stderr, "%s: %s\n", variant, same ? "the same" : "these hashes differ");
  if (!same) std::fputs(hashes.c_str(), stdout);
  return same;
}

bool passes_every_way(const fs::path& folder) {
  for (size_t i = 0; const char* target = fps_simd_target(i); ++i) {
    set_variable("FPSSIM_SIMD", target);
    if (!passes(folder, target)) return false;
  }
#if defined(__wasm__)
  return true;  // it has only one floating-point mode
#endif
  set_variable("FPSSIM_SIMD", "");
  flush_denormals_to_zero();
  std::fesetround(FE_UPWARD);
  return passes(folder, "flushing to zero and rounding upward");
}

}  // namespace
}  // namespace fpssim::testing

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("name the folder of the corpus");
    return fpssim::testing::passes_every_way(argv[1]) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
