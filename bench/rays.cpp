#include "rays.hpp"

#include "math/functions.hpp"
#include "schema/limits.hpp"

namespace fpssim::bench {
namespace {

// Too many for the branch predictor to learn.
constexpr size_t ray_count = 65'536;
constexpr float eye_height = 1.65F;

std::vector<Sightline> random_sightlines(const Level& level) {
  Random random(1);
  std::vector<Sightline> rays(ray_count);
  for (Sightline& ray : rays) {
    ray.origin = standing_place(level, random) + vertical(eye_height);
    const float rise = random.between(-1, 1);
    const Vec3 heading = view_direction(random.between(-180, 180), 0);
    ray.direction = heading * std::sqrt(1 - square(rise)) + vertical(rise);
  }
  return rays;
}

Caster own_caster(const TriangleMesh& mesh) {
  return [&mesh](std::span<const Sightline> rays) {
    size_t hits = 0;
    for (const Sightline& ray : rays) {
      hits += mesh.raycast(ray.origin, ray.direction, ray_range, all_layers) ? 1 : 0;
    }
    return hits;
  };
}

Contender contender_of(const char* name, const Caster& cast, const std::vector<Sightline>& rays) {
  return {name, [cast, rays] { cast(rays); }, ray_count, static_cast<double>(cast(rays))};
}

}  // namespace

Contest ray_contest(const Level& level) {
  const std::vector<Sightline> rays = random_sightlines(level);
  Contest contest{"ray", level.name, "hits"};
  contest.contenders.push_back(contender_of("fpssim", own_caster(level.mesh), rays));
#ifdef FPSSIM_HAS_EMBREE
  contest.contenders.push_back(contender_of("Embree", embree_caster(level.mesh.triangles()), rays));
#endif
  return contest;
}

}  // namespace fpssim::bench
