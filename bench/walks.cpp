#include "walks.hpp"

#include <algorithm>
#include <array>

#include "compiler/support/error.hpp"

namespace fpssim::bench {
namespace {

constexpr size_t walk_count = 32;
constexpr size_t seconds_per_walk = 4;
constexpr double seconds_walked = walk_count * seconds_per_walk;

struct Walk {
  Vec3 start;
  std::array<float, seconds_per_walk> headings;
};

struct Entrant {
  const char* name;
  std::shared_ptr<Walker> walker;
};

Walk random_walk(const Level& level, Random& random) {
  // Clear of a slope, so that nobody starts inside it.
  Walk walk{standing_place(level, random) + vertical(0.15F)};
  for (float& heading : walk.headings) heading = random.between(-180, 180);
  return walk;
}

// Stops, returning false, when `after_step` does.
template <class AfterStep>
bool follow(Walker& walker, const Walk& walk, AfterStep after_step) {
  if (!walker.place(walk.start)) return false;
  for (const float heading : walk.headings) {
    walker.face(heading);
    for (int tick = 0; tick < tick_rate; ++tick) {
      walker.step();
      if (!after_step()) return false;
    }
  }
  return true;
}

// A fall through empty space costs next to nothing, so walks that leave the level are not timed.
std::vector<Walk> choose_walks(const Level& level, std::span<const Entrant> entrants) {
  const float bottom = level.mesh.bounds().low.z - 1;
  Random random(2);
  std::vector<Walk> walks;
  for (size_t attempt = 0; walks.size() < walk_count; ++attempt) {
    if (attempt == 100 * walk_count) throw Error(level.file.path + ": every walk falls off it");
    const Walk walk = random_walk(level, random);
    const auto stays_in = [&](const Entrant& entrant) {
      return follow(*entrant.walker, walk, [&] { return entrant.walker->feet().z > bottom; });
    };
    if (std::all_of(entrants.begin(), entrants.end(), stays_in)) walks.push_back(walk);
  }
  return walks;
}

double metres_covered(Walker& walker, std::span<const Walk> walks) {
  double metres = 0;
  for (const Walk& walk : walks) {
    Vec3 last = walk.start;
    follow(walker, walk, [&] {
      const Vec3 now = walker.feet();
      metres += length(horizontal(now - last));
      last = now;
      return true;
    });
  }
  return metres;
}

Contender contender_of(const Entrant& entrant, const std::vector<Walk>& walks) {
  const auto run = [walker = entrant.walker, walks] {
    for (const Walk& walk : walks) follow(*walker, walk, [] { return true; });
  };
  return {entrant.name, run, seconds_walked * tick_rate, metres_covered(*entrant.walker, walks)};
}

}  // namespace

Contest walk_contest(const Level& level) {
  Random random(3);
  std::vector<Entrant> entrants{
      {"fpssim", own_walker(level.file, random_walk(level, random).start)}};
#ifdef FPSSIM_HAS_BULLET
  entrants.push_back({"Bullet", bullet_walker(level.mesh.triangles())});
#endif
  const std::vector<Walk> walks = choose_walks(level, entrants);
  const auto unhindered = static_cast<int>(seconds_walked * walk_speed);
  Contest contest{"move", level.name, "m of " + std::to_string(unhindered)};
  for (const Entrant& entrant : entrants)
    contest.contenders.push_back(contender_of(entrant, walks));
  return contest;
}

}  // namespace fpssim::bench
