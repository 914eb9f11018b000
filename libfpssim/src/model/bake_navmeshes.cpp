#include "model/bake_navmeshes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "model/read_params.hpp"
#include "model/read_shapes.hpp"
#include "navigation/bake.hpp"
#include "schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr size_t max_navmeshes = 8;

namespace bake {
struct Group {
  float cell_size;
  float cell_height;
  int32_t max_cells;
  WorldPoint min;
  WorldPoint max;
};

constexpr std::array keys{
    real(FPSSIM_KEY(cell_size), null, 0.01, 100, "m", "By default from the body's radius."),
    real(FPSSIM_KEY(cell_height), null, 0.001, 100, "m", "By default from its step height."),
    whole(FPSSIM_KEY(max_cells), BakeSettings{}.max_cells, 16, 8000,
          "Along one side; a larger level is coarsened or cropped."),
    point(FPSSIM_KEY(min), "With `max`: the only part of the level to bake."),
    point(FPSSIM_KEY(max), "The opposite corner of that part."),
};

}  // namespace bake

// Nothing if the level is to have no navmesh.
std::optional<BakeSettings> read_settings(const Node& level, WorldPoint origin) {
  const std::optional<Node> object = level.given("navmesh");
  if (!object || object->json() == true) return BakeSettings{};
  if (object->json() == false) return std::nullopt;
  const auto given = read_group<bake::Group>(object, navmesh_table, 1);
  BakeSettings settings{.max_cells = given.max_cells};
  if (given.cell_size != unlimited) settings.cell_size = given.cell_size;
  if (given.cell_height != unlimited) settings.cell_height = given.cell_height;
  if (object->given("min") || object->given("max")) {
    check_corners(*object, object->at("min").point(), object->at("max").point());
    settings.crop = {to_local(given.min, origin), to_local(given.max, origin)};
  }
  return settings;
}

// The first actor's, and that of everyone who may walk a route or be placed at random.
std::vector<NavBody> bodies_to_bake_for(const Model& model) {
  std::vector<NavBody> bodies;
  const auto add = [&](const Profile& profile) {
    const NavBody body = nav_body(profile.params);
    if (std::find(bodies.begin(), bodies.end(), body) != bodies.end()) return;
    if (bodies.size() < max_navmeshes) return bodies.push_back(body);
    // The last one is made to fit all the rest.
    NavBody& rest = bodies.back();
    rest = {max(rest.radius, body.radius), max(rest.height, body.height),
            min(rest.max_step_height, body.max_step_height),
            min(rest.max_slope_angle, body.max_slope_angle),
            rest.collision_mask | body.collision_mask};
  };
  add(first_profile(model));
  for (const ListedActor& actor : model.actors) {
    if (actor.placement.kind == PositionKind::random) add(model.profiles[actor.entry]);
  }
  for (const Profile& profile : model.profiles) {
    if (profile.customised && profile.machine && profile.params.body.solid) add(profile);
  }
  return bodies;
}

std::shared_ptr<const Navmesh> bake_for(const NavBody& body, const BakeSettings& settings,
                                        const Model& model, Level& level,
                                        const Progress& progress) {
  const Geometry& geometry = *level.geometry;
  std::vector<std::vector<Vec3>> hulls;
  for (const Hull& hull : geometry.hulls) {
    if ((hull.layers & body.collision_mask) != 0) hulls.push_back(hull.corners);
  }
  std::vector<Vec3> spawns;
  for (const Spawn& spawn : geometry.spawns) spawns.push_back(spawn.position);
  for (const ListedActor& actor : model.actors) {
    if (actor.placement.kind != PositionKind::given) continue;
    spawns.push_back(to_local(actor.placement.position, geometry.origin));
  }
  const BakeSource source{geometry.mesh.triangles(), hulls, spawns, progress};
  return std::make_shared<const Navmesh>(bake_navmesh(source, body, settings, level.notes));
}

}  // namespace

constinit const ParamGroup navmesh_table{"level.navmesh", bake::keys};

void bake_navmeshes(const Node& object, const Model& model, Level& level, const Level* earlier,
                    const Progress& progress) {
  const std::optional<BakeSettings> settings = read_settings(object, level.geometry->origin);
  if (!settings) return;
  // A bake that made a compromise depends on where the actors stand.
  const bool reusable = earlier != nullptr && earlier->notes.empty();
  const std::vector<NavBody> bodies = bodies_to_bake_for(model);
  for (const NavBody& body : bodies) {
    std::shared_ptr<const Navmesh> navmesh;
    for (size_t i = 0; reusable && i < earlier->navmeshes.size(); ++i) {
      if (earlier->navmeshes[i]->mesh().body == body) navmesh = earlier->navmeshes[i];
    }
    const Progress part = progress.part(level.navmeshes.size(), bodies.size());
    level.navmeshes.push_back(navmesh ? navmesh : concerning(object.path(), Fault::scenario, [&] {
      return bake_for(body, *settings, model, level, part);
    }));
  }
}

}  // namespace fpssim
