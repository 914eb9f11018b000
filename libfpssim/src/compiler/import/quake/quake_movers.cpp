// Lifts, trains and bobbing platforms.
#include "compiler/import/quake/quake_movers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/support/error.hpp"

namespace fpssim::quake {
namespace {

void add_lift(Importer& importer, const Entity& entity) {
  const Body body = body_of(importer, entity);
  const bool is_quake3 = importer.game() == Game::quake3;
  const double height = entity.nonzero("height", body.box.size().z - entity.number("lip", 8));
  const double speed = entity.nonzero("speed", is_quake3 ? 200 : 150);
  add_platform(importer, body, {up(-height), {up(height)}, speed, 1}, {{"trigger", "stand"}});
}

// At an even speed, where the game's follows a sine.
void add_bobbing(Importer& importer, const Entity& entity) {
  const Point axis = entity.has_flag(1)   ? Point{1, 0, 0}
                     : entity.has_flag(2) ? Point{0, 1, 0}
                                          : up(1);
  const double reach = entity.number("height", 32);
  const double speed = 4 * reach / entity.nonzero("speed", 4);
  // The share of a period since it last passed the middle on its way out.
  const double phase = -entity.number("phase", 0) - std::floor(-entity.number("phase", 0));
  const bool is_returning = phase >= 0.25 && phase < 0.75;
  const Point start = axis * (4 * reach * (is_returning ? 0.5 - phase : phase - std::round(phase)));
  const Point end = axis * (is_returning ? -reach : reach);
  add_platform(importer, body_of(importer, entity), {start, {end - start, end * -1 - start}, speed},
               {{"path", "loop"}});
}

void add_train(Importer& importer, const Entity& entity) {
  constexpr size_t max_corners = 256;
  const Body body = body_of(importer, entity);
  const Entity& first = importer.target_of(entity);
  const Point pivot = importer.game() == Game::quake3 ? entity.point("origin") : body.box.low;
  Travel travel{
      first.point("origin") - pivot, {}, entity.nonzero("speed", 100), first.number("wait", 0)};
  for (const Entity* at = &importer.target_of(first); at != &first; at = &importer.target_of(*at)) {
    if (travel.waypoints.size() == max_corners) throw Error("its path does not come back");
    travel.waypoints.push_back(at->point("origin") - first.point("origin"));
  }
  add_platform(importer, body, travel, {{"path", "loop"}});
}

}  // namespace

Body body_of(Importer& importer, const Entity& entity) {
  Body body;
  const auto append = [&](const std::vector<Facet>& facets) {
    importer.take_moving_facets(facets.size());
    body.facets.insert(body.facets.end(), facets.begin(), facets.end());
  };
  for (const Brush& brush : entity.brushes) {
    const auto polyhedron = blocks(brush.contents) ? polyhedron_of(brush) : std::nullopt;
    if (polyhedron) append(facets_of(*polyhedron));
  }
  for (const Patch& patch : entity.patches) {
    if (blocks(patch.contents)) append(facets_of(patch));
  }
  const auto has_area = [&](const Facet& f) {
    return importer.metres(importer.metres(length(cross(f[1] - f[0], f[2] - f[0])))) > 1e-3;
  };
  if (std::ranges::none_of(body.facets, has_area)) throw Error("nothing of it is solid");
  for (const Facet& facet : body.facets) {
    for (const Point corner : facet) body.box.add(corner);
  }
  return body;
}

void add_platform(Importer& importer, const Body& body, const Travel& travel, Json platform) {
  const auto is_away = [&](Point offset) { return importer.metres(length(offset)) > 0.001; };
  if (!platform.contains("hinge") && std::ranges::none_of(travel.waypoints, is_away))
    throw Error("it does not move");
  for (const Point offset : travel.waypoints)
    platform["waypoints"].push_back(importer.json(offset));
  platform["speed"] = std::clamp(importer.metres(std::abs(travel.speed)), 0.01, 100.0);
  platform["wait"] = travel.wait < 0 ? longest_wait : std::min(travel.wait, longest_wait);
  std::vector<Facet> facets = body.facets;
  for (Facet& facet : facets) {
    for (Point& corner : facet) corner = corner + travel.start;
  }
  importer.add_platform(platform, facets);
}

bool barely_moves(const Entity& entity) {
  const double reach = parse_number(entity.text("height")).value_or(32);
  return entity.kind() == "func_bobbing" && std::abs(reach) <= 8;
}

bool add_mover(Importer& importer, const Entity& entity) {
  static const Converters converters{
      {"func_plat", add_lift}, {"func_bobbing", add_bobbing}, {"func_train", add_train}};
  return convert(converters, importer, entity);
}

}  // namespace fpssim::quake
