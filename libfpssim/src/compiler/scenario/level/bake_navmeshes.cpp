

#include "compiler/scenario/level/bake_navmeshes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler/navbake/bake.hpp"
#include "compiler/navbake/find_links.hpp"
#include "compiler/navbake/flat_bake.hpp"
#include "compiler/scenario/level/link_sources.hpp"
#include "compiler/scenario/level/play_area.hpp"
#include "compiler/scenario/level/read_shapes.hpp"
#include "compiler/scenario/task/drawn_profiles.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

namespace bake {
struct Group {
  float cell_size;
  float cell_height;
  int32_t max_cells;
  WorldPoint min;
  WorldPoint max;
  bool links;
};

constexpr std::array keys{
    real(FPSSIM_KEY(cell_size), null, 0.01, 100, "m", "By default from the body's radius."),
    real(FPSSIM_KEY(cell_height), null, 0.001, 100, "m", "By default from its step height."),
    whole(FPSSIM_KEY(max_cells), null, 16, 8000,
          "Along one side; a wider level gets larger cells. By default there is no limit."),
    point(FPSSIM_KEY(min), "With `max`: the only part of the level to bake."),
    point(FPSSIM_KEY(max), "The opposite corner of that part."),
    flag(FPSSIM_KEY(links), true,
         "Whether routes take drops, jumps, launches, teleporters, lifts, ladders and swims."),
};

}  // namespace bake

struct NavmeshSettings : BakeSettings {
  bool links = true;
};

// Nothing if the level is to have no navmesh.
std::optional<NavmeshSettings> read_settings(const Node& level, WorldPoint origin) {
  const std::optional<Node> object = level.given("navmesh");
  if (!object || object->json() == true) return NavmeshSettings{};
  if (object->json() == false) return std::nullopt;
  const auto given = read_group<bake::Group>(object, navmesh_table, 1);
  NavmeshSettings settings{{}, given.links};
  if (given.max_cells > 0) settings.max_cells = given.max_cells;
  if (given.cell_size != unlimited) settings.cell_size = given.cell_size;
  if (given.cell_height != unlimited) settings.cell_height = given.cell_height;
  if (object->given("min") || object->given("max")) {
    check_corners(*object, object->at("min").point(), object->at("max").point());
    settings.crop = {to_local(given.min, origin), to_local(given.max, origin)};
  }
  return settings;
}

// Those who share one set of polygons.
struct Walkers {
  NavBody body;
  std::vector<const Profile*> profiles;
};

// By entry in the list of actors: the least able that its ranges allow, whose routes suit all the
// rest, and the smallest if that is another size.
std::multimap<uint32_t, DrawnProfile> extremes_of_draws(const Scenario& scenario) {
  std::multimap<uint32_t, DrawnProfile> extremes;
  const auto smallest = drawn_profiles(scenario, scenario.task.randomization, Demand::least);
  for (const auto& [slot, profile] :
       drawn_profiles(scenario, scenario.task.randomization, Demand::most)) {
    extremes.emplace(scenario.actors[slot].entry, profile);
    if (nav_body(smallest.at(slot).params) != nav_body(profile.params))
      extremes.emplace(scenario.actors[slot].entry, smallest.at(slot));
  }
  return extremes;
}

// The first actor, and everyone who may walk a route or be placed at random.
std::vector<Walkers> walkers_to_bake_for(const Scenario& scenario,
                                         const std::multimap<uint32_t, DrawnProfile>& drawn) {
  std::vector<Walkers> all;
  const auto add = [&](const Profile& profile) {
    const NavBody body = nav_body(profile.params);
    const auto same = std::ranges::find(all, body, &Walkers::body);
    if (same != all.end()) return same->profiles.push_back(&profile);
    all.push_back({body, {&profile}});
  };
  std::set<uint32_t> added;
  const auto add_drawn = [&](uint32_t entry) {
    if (!added.insert(entry).second) return;
    for (auto [each, end] = drawn.equal_range(entry); each != end; ++each) add(each->second);
  };
  if (!scenario.actors.empty()) add_drawn(scenario.actors[0].entry);
  add(scenario.profiles[scenario.first_profile]);
  for (const ListedActor& actor : scenario.actors) {
    if (actor.placement.kind != PositionKind::random) continue;
    add_drawn(actor.entry);
    add(scenario.profiles[actor.profile]);
  }
  for (uint32_t index = 0; index < scenario.profiles.size(); ++index) {
    const Profile& profile = scenario.profiles[index];
    if (!profile.customised || profile.machine == nullptr || !profile.params.body.solid) continue;
    add_drawn(index);
    add(profile);
  }
  return all;
}

PolygonMesh bake_polygons(const NavBody& body, const BakeSettings& settings,
                          std::span<const NavZone> zones, BakedLevel& level,
                          const Progress& progress) {
  const BakedGeometry& geometry = *level.geometry;
  std::vector<std::vector<Vec3>> hulls;
  for (const Hull& hull : geometry.hulls) {
    if ((hull.layers & body.collision_mask) != 0) hulls.push_back(to_vector(hull.corners));
  }
  const BakeSource source{geometry.mesh.triangles(), hulls, progress, zones};
  return bake_navmesh(source, body, settings, level.notes);
}

// One for each way of moving.
std::vector<LinkUser> link_users_among(const Walkers& walkers, const Scenario& scenario,
                                       const BakedLevel& level) {
  std::vector<LinkUser> link_users;
  for (const Profile* profile : walkers.profiles) {
    const Gait gait = gait_of(profile->params, scenario.rules);
    if (std::ranges::find(link_users, gait, &LinkUser::gait) == link_users.end())
      link_users.push_back(
          link_user_for(*profile, walkers.body, walkers.profiles, scenario, level));
  }
  return link_users;
}

// One navmesh for each traveller, or a single one if none of them has a link.
void add_linked(PolygonMesh mesh, std::span<const LinkUser> link_users, BakedLevel& level,
                const Progress& progress) {
  const auto bare = std::make_shared<const BakedNavmesh>(mesh, level.geometry->mesh);
  const BakedGeometry& geometry = *level.geometry;
  std::vector<std::vector<Link>> links;
  for (const LinkUser& one : link_users) {
    links.push_back(
        find_links(*bare, {geometry.mesh, geometry.slop, one.params, one.gait, one.zones, one.lifts,
                           one.media, one.breath, progress.part(links.size(), link_users.size())}));
  }
  if (std::ranges::all_of(links, [](const std::vector<Link>& found) { return found.empty(); }))
    return level.navmeshes.push_back(bare);
  for (size_t i = 0; i < links.size(); ++i) {
    mesh.gait = link_users[i].gait;
    mesh.links = std::move(links[i]);
    level.navmeshes.push_back(std::make_shared<const BakedNavmesh>(mesh, level.geometry->mesh));
  }
}

// All that one body's navmeshes depend on, besides the level's description.
struct BakeOrder {
  NavBody body;
  std::vector<NavZone> zones;
  std::vector<LinkUser> link_users;
};

std::vector<BakeOrder> orders_for(const Scenario& scenario, const BakedLevel& level,
                                  const NavmeshSettings& settings) {
  const std::multimap<uint32_t, DrawnProfile> drawn = extremes_of_draws(scenario);
  std::vector<BakeOrder> orders;
  for (const Walkers& walkers : walkers_to_bake_for(scenario, drawn)) {
    orders.push_back({walkers.body, zones_to_avoid(walkers.profiles, scenario, level)});
    if (settings.links) orders.back().link_users = link_users_among(walkers, scenario, level);
  }
  return orders;
}

// It takes over the polygons of `earlier`, and its links too, where their orders were the same.
void bake_for(const BakeOrder& order, const NavmeshSettings& settings, BakedLevel& level,
              const BakedLevel* earlier, std::span<const BakeOrder> earlier_orders,
              const Progress& progress) {
  const auto before = std::ranges::find(earlier_orders, order.body, &BakeOrder::body);
  const PolygonMesh* polygons = nullptr;
  if (before != earlier_orders.end() && digest(before->zones) == digest(order.zones)) {
    const bool has_same_links = digest(before->link_users) == digest(order.link_users);
    for (const std::shared_ptr<const BakedNavmesh>& navmesh : earlier->navmeshes) {
      if (navmesh->body != order.body) continue;
      polygons = &navmesh->mesh;
      if (has_same_links) level.navmeshes.push_back(navmesh);
    }
    if (polygons != nullptr && has_same_links) return;
  }
  constexpr double polygon_share = 0.7;
  PolygonMesh mesh = polygons != nullptr ? *polygons
                                         : bake_polygons(order.body, settings, order.zones, level,
                                                         progress.between(0, polygon_share));
  mesh.gait = {};
  mesh.links.clear();
  add_linked(std::move(mesh), order.link_users, level, progress.between(polygon_share, 1));
}

}  // namespace

constinit const ParamGroup navmesh_table{"level.navmesh", bake::keys};

void bake_navmeshes(const Node& object, const Scenario& scenario, BakedLevel& level,
                    const Scenario* previous, const BakedLevel* earlier, const Progress& progress) {
  if (object.given("file") && lies_on_its_side(level.geometry->mesh)) {
    level.notes.emplace_back(
        R"(the level seems to lie on its side; its file may need the other `up`, "y" or "z")");
  }
  const std::optional<NavmeshSettings> settings = read_settings(object, level.geometry->origin);
  if (!settings) return;
  // Only a fresh bake writes its notes.
  std::vector<BakeOrder> earlier_orders;
  if (earlier != nullptr && earlier->notes.empty())
    earlier_orders = orders_for(*previous, *earlier, *settings);
  const std::vector<BakeOrder> orders = orders_for(scenario, level, *settings);
  for (size_t i = 0; i < orders.size(); ++i) {
    if (scenario.is_endless) {
      level.navmeshes.push_back(std::make_shared<const BakedNavmesh>(
          bake_flat_navmesh(*level.geometry, orders[i].body), level.geometry->mesh));
      continue;
    }
    with_error_context(object.path(), Fault::scenario, [&] {
      bake_for(orders[i], *settings, level, earlier, earlier_orders,
               progress.part(i, orders.size()));
    });
  }
}

}  // namespace fpssim
