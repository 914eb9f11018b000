#include "compiler/scenario/level/play_area.hpp"

#include <algorithm>

#include "runtime/math/functions.hpp"

namespace fpssim {
namespace {

// What a sample of a component's points shows.
struct Survey {
  double size = 0;   // square cells
  float height = 0;  // the mean, in metres
  // The shares of level lines that meet the level, at the height of the waist and of the head.
  float fenced = 0;
  float walled = 0;
  Bounds bounds;
};

Survey survey_of(const Navmesh& navmesh, uint32_t component, const TriangleMesh& mesh) {
  constexpr int points = 128;
  const NavBody& body = navmesh.body;
  const float across = length(extent(mesh.bounds()));
  Survey survey{navmesh.components[component].size};
  Random random(0);
  for (int i = 0; i < points; ++i) {
    const Vec3 feet = navmesh.random_point_in(component, random);
    const Vec3 direction = forward_axis(sin_cos(137.5F * static_cast<float>(i)));
    const auto meets = [&](float height) {
      return mesh.blocks(feet + vertical(height), direction, across, body.collision_mask);
    };
    survey.height += feet.z / points;
    survey.fenced += meets(0.4F * body.height) ? 1.0F / points : 0;
    survey.walled += meets(0.9F * body.height) ? 1.0F / points : 0;
    survey.bounds = merged(survey.bounds, feet);
  }
  return survey;
}

// Whether it is the roof or the wall tops of others. A small pit or cellar under open ground does
// not make that ground a roof.
bool is_top(const Survey& top, std::span<const Survey> all, const NavBody& body, bool is_grid) {
  constexpr double least_share = 0.125;
  // A roof may have towers and parapets, so what counts is being clearly more open.
  const float enclosed = max(0.6F, top.walled + 0.2F);
  double rooms_below = 0;
  for (const Survey& floor : all) {
    if (floor.height >= top.height - body.max_step_height) continue;
    if (is_grid && top.fenced == 0 && floor.fenced > 0) return true;
    if (floor.fenced >= enclosed && overlaps(grown(top.bounds, vertical(unlimited)), floor.bounds))
      rooms_below += floor.size;
  }
  return rooms_below > least_share * top.size;
}

uint32_t play_component(const Navmesh& navmesh, const TriangleMesh& mesh, bool is_grid) {
  constexpr size_t most_surveyed = 32;
  const std::span<const uint32_t> components = navmesh.largest_first;
  if (components.size() < 2) return components.empty() ? 0 : components[0];
  std::vector<Survey> surveys;
  for (const uint32_t component : components.first(std::min(components.size(), most_surveyed)))
    surveys.push_back(survey_of(navmesh, component, mesh));
  const auto chosen = std::ranges::find_if(surveys, [&](const Survey& survey) {
    return !is_top(survey, surveys, navmesh.body, is_grid);
  });
  return components[chosen == surveys.end() ? 0 : chosen - surveys.begin()];
}

}  // namespace

void find_play_components(BakedLevel& level, bool is_grid) {
  level.play_components.clear();
  for (const std::shared_ptr<const BakedNavmesh>& navmesh : level.navmeshes)
    level.play_components.push_back(play_component(*navmesh, level.geometry->mesh, is_grid));
}

bool lies_on_its_side(const TriangleMesh& mesh) {
  // Twice the area that is seen along each axis, and by how much one side of it outweighs the
  // other.
  Vec3 seen;
  Vec3 net;
  for (const Triangle& triangle : mesh.triangles()) {
    const Vec3 area = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    seen += magnitudes(area);
    net += area;
  }
  net = magnitudes(net);
  const bool has_wide_floors = seen.y > 1.2F * max(seen.x, seen.z);
  const bool is_roofless = net.y > max(2 * max(net.x, net.z), 0.25F * seen.y);
  const Vec3 size = extent(mesh.bounds());
  return (has_wide_floors || is_roofless) && size.y < min(size.x, size.z);
}

}  // namespace fpssim
