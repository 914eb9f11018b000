#include "compiler/scenario/level/endless_level.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/navbake/flat_bake.hpp"
#include "compiler/scenario/level/play_area.hpp"
#include "compiler/scenario/level/read_generate.hpp"
#include "compiler/scenario/level/read_level_parts.hpp"
#include "compiler/support/error.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {
namespace {

// Of what the generator put in, in an order that is the same on every level.
std::vector<WorldPoint> object_places(const BakedGeometry& geometry) {
  std::vector<WorldPoint> places;
  if (geometry.objects.empty()) return places;
  const Json lists = parse_json(geometry.objects);
  for (const std::string& key : Node(lists).keys()) {
    for (const Node& object : Node(lists).items_of(key)) {
      const WorldPoint low = object.at(object.given("min") ? "min" : "position").point();
      const WorldPoint high = object.given("max") ? object.at("max").point() : low;
      places.push_back({(low.x + high.x) / 2, (low.y + high.y) / 2, low.z});
    }
  }
  return places;
}

Objects moved_objects(const Scenario& scenario, const BakedGeometry& geometry, Storage& storage) {
  const BakedLevel& first = scenario.baked_levels[0];
  const std::vector<WorldPoint> before = object_places(*first.geometry);
  const std::vector<WorldPoint> after = object_places(geometry);
  if (before.size() != after.size()) throw Error("it has other objects than the first level");
  Objects objects = *first.objects;
  for_each_object_kind([&](auto list) {
    const auto specs = storage.keep(to_vector(objects.*list));
    for (auto& spec : specs.subspan((scenario.objects.*list).size())) {
      const auto place = std::ranges::find_if(
          before, [&](WorldPoint point) { return to_local(point, spec.position) == Vec3{}; });
      if (place != before.end()) spec.position = after[place - before.begin()];
    }
    objects.*list = specs;
  });
  return objects;
}

BakedLevel bake_variant(const Scenario& scenario, uint32_t variant, Storage& storage) {
  const BakedLevel& first = scenario.baked_levels[0];
  const LevelEntry entry{list_levels(*scenario.source.document)[0].object, variant};
  BakedLevel level{.geometry = bake_geometry(read_level_parts(entry, {})), .theme = first.theme};
  const BakedGeometry& geometry = *level.geometry;
  if (geometry.mesh.triangles().size() > endless_room(first.geometry->mesh.triangles().size()))
    throw Error("it has too many triangles");
  level.objects = &storage.keep_object(moved_objects(scenario, geometry, storage));
  for (const std::shared_ptr<const BakedNavmesh>& navmesh : first.navmeshes) {
    PolygonMesh mesh = bake_flat_navmesh(geometry, navmesh->body);
    if (polygon_count(mesh) > endless_room(navmesh->polygon_count()))
      throw Error("it has too many polygons");
    level.navmeshes.push_back(std::make_shared<const BakedNavmesh>(std::move(mesh), geometry.mesh));
  }
  find_play_components(level, true);
  return level;
}

BakedLevel bake_endless_level(const Scenario& scenario, uint32_t number, Storage& storage) {
  constexpr uint32_t max_attempts = 100;
  // No level's number has this bit, so a test level is never redrawn as a training level.
  constexpr uint32_t redrawn = 1U << 31;
  uint32_t variant = number;
  for (uint32_t attempt = 0; attempt < max_attempts; ++attempt) {
    try {
      return bake_variant(scenario, variant, storage);
    } catch (const Error&) {
      variant = static_cast<uint32_t>(combine(number, attempt)) | redrawn;
    }
  }
  return scenario.baked_levels[0];
}

}  // namespace

bool is_endless(const Node& root) {
  const std::vector<LevelEntry> entries = list_levels(root.json());
  const auto asks = [](const LevelEntry& entry) {
    const std::optional<Node> generate = entry.object.given("generate");
    return generate && generates_endlessly(*generate);
  };
  const auto entry = std::ranges::find_if(entries, asks);
  if (entry == entries.end()) return false;
  if (entries.size() > 1) entry->object.fail("an endless level must be the only one");
  for (const std::string& key : entry->object.keys()) {
    const std::optional<Node> value = entry->object.given(key);
    if (value && key != "generate" && key != "theme" &&
        (key != "navmesh" || !value->json().is_boolean()))
      value->fail(
          "an endless level has only `generate`, `theme`, and a `navmesh` of true or false");
  }
  return true;
}

EndlessLevel::EndlessLevel(const Scenario& scenario, uint32_t number) : number_(number) {
  baked_ = bake_endless_level(scenario, number, storage_);
  level_ = view_of(baked_, storage_);
}

}  // namespace fpssim
