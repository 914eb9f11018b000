#include "rays.hpp"

#include "compiler/scenario/task/ray_pattern.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/schema/limits.hpp"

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

// In an image each 16 are a square, by columns. A Z order within it suits Embree's smaller packets.
std::vector<Vec3> in_packet_order(const RayPattern& pattern) {
  std::vector<Vec3> directions = to_vector(pattern.directions);
  for (const RayTile& tile : pattern.tiles) {
    for (uint32_t i = 0; tile.count == RayTile::capacity && i < tile.count; ++i) {
      const uint32_t column = (i & 1U) | (i >> 1U & 2U);
      const uint32_t row = (i >> 1U & 1U) | (i >> 2U & 2U);
      directions[tile.first + i] = pattern.directions[tile.first + i / 16 * 16 + 4 * column + row];
    }
  }
  return directions;
}

std::vector<View> random_views(const Level& level, const RayPattern& pattern) {
  Random random(4);
  std::vector<View> views(2 * ray_count / pattern.directions.size());
  for (View& view : views) {
    view = {standing_place(level, random) + vertical(eye_height), in_packet_order(pattern)};
    const SinCos yaw = sin_cos(random.between(-180, 180));
    for (Vec3& direction : view.directions) direction = rotated(direction, yaw);
  }
  return views;
}

ViewCaster own_view_caster(const TriangleMesh& mesh, const RayPattern& pattern) {
  return [&mesh, tiles = to_vector(pattern.tiles)](const View& view) {
    std::array<RayHit, RayTile::capacity> hits{};
    size_t count = 0;
    for (const RayTile& tile : tiles) {
      mesh.raycast_fan(view.origin, std::span(view.directions).subspan(tile.first, tile.count),
                       ray_range, all_layers, hits.data());
      for (uint32_t i = 0; i < tile.count; ++i) count += hits[i].triangle != no_triangle ? 1 : 0;
    }
    return count;
  };
}

Contest view_contest(const char* work, const Level& level, RayLayout layout, int32_t columns,
                     int32_t rows) {
  Storage storage;
  const RayPattern pattern =
      make_ray_pattern(layout, {.columns = columns, .rows = rows, .fov = 90}, storage);
  const auto views = std::make_shared<const std::vector<View>>(random_views(level, pattern));
  Contest contest{work, level.name, "hits"};
  const auto enter = [&](const std::string& name, const ViewCaster& cast) {
    const auto run = [cast, views] {
      size_t hits = 0;
      for (const View& view : *views) hits += cast(view);
      return static_cast<double>(hits);
    };
    const auto rays = static_cast<double>(views->size() * pattern.directions.size());
    contest.contenders.push_back({name, run, rays, run()});
  };
  enter("fpssim", own_view_caster(level.mesh, pattern));
#ifdef FPSSIM_HAS_EMBREE
  for (const auto& [name, cast] : embree_view_casters(level.mesh.triangles())) enter(name, cast);
#endif
  return contest;
}

}  // namespace

Contest fan_contest(const Level& level) {
  return view_contest("fan", level, RayLayout::fan, 32, 1);
}

Contest image_contest(const Level& level) {
  return view_contest("image", level, RayLayout::image, 64, 48);
}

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
