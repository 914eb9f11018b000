

#include "compiler/scenario/read_objects.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/geometry/shapes.hpp"
#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/actors/supplies.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/level/read_level_parts.hpp"
#include "compiler/scenario/level/read_looks.hpp"
#include "compiler/scenario/level/read_shapes.hpp"
#include "compiler/scenario/read_hinge.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

ShapeBox read_corners(const Node& object) {
  const ShapeBox box{object.at("min").point(), object.at("max").point()};
  check_corners(object, box.min, box.max);
  return box;
}

void refuse_unless(bool applies, const Node& object, std::initializer_list<std::string_view> keys,
                   const char* reason) {
  for (const std::string_view key : keys) {
    if (const auto stray = object.given(key); stray && !applies) stray->fail(reason);
  }
}

// Relative to the position, which it sets.
Solid read_form(const Node& object, ShapeParams& form, WorldPoint& position) {
  const bool is_box = form.shape == ShapeKind::box;
  refuse_unless(is_box, object, {"size", "min", "max"}, R"(only a box has this; give "radius")");
  refuse_unless(!is_box, object, {"radius"}, R"(a box has a "size"; or give another "shape")");
  refuse_unless(form.shape == ShapeKind::cylinder, object, {"height"}, "only a cylinder has this");
  if (object.given("min") || object.given("max")) {
    refuse_unless(false, object, {"position", "size"}, R"(give either this or "min" and "max")");
    const auto [low, high, yaw, layers] = read_corners(object);
    position = {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z};
    form.size = to_local(high, low);
  } else {
    position = object.at("position").point();
  }
  if (is_box) return box_solid(vertical(0.5F * form.size.z), form.size, sin_cos(form.yaw));
  if (form.shape == ShapeKind::sphere) form.height = 2 * form.radius;
  form.size = {2 * form.radius, 2 * form.radius, form.height};
  if (form.shape == ShapeKind::sphere) return capsule_solid({{}, form.radius, form.height});
  return cylinder_solid(vertical(0.5F * form.height), form.radius, form.height);
}

class ObjectReader {
 public:
  ObjectReader(ProfileReader& profiles, Scenario& scenario, Objects& objects)
      : profiles_(profiles), scenario_(scenario), objects_(objects) {
    const auto shared = scenario.object_names.begin() + static_cast<ptrdiff_t>(count_of(objects));
    taken_.insert(scenario.object_names.begin(), shared);
  }

  void read(const Node& root) {
    const size_t first_platform = objects_.platforms.size();
    for_each_object_kind([&](auto list) { read_list(root, objects_.*list); });
    list_media();
    const std::vector<Node> nodes = root.items_of("platforms");
    if (nodes.empty()) return;
    const std::span<PlatformSpec> platforms = scenario_.storage.keep(to_vector(objects_.platforms));
    for (size_t i = 0; i < nodes.size(); ++i) link_to_zone(nodes[i], platforms[first_platform + i]);
    objects_.platforms = platforms;
  }

  // Once all other pickups have been read.
  void add_drops() {
    const std::vector<Drop> drops = list_drops(scenario_, objects_, profiles_.dropped_names());
    if (drops.empty()) return;
    std::vector<PickupSpec> specs = to_vector(objects_.pickups);
    const Json nothing;
    const Node place(nothing, "health.drops");
    if (specs.size() + drops.size() > max_objects)
      place.fail("they need more pickups than the limit of " + std::to_string(max_objects));
    for (const auto& [name, spec] : drops) {
      identify(place, name, specs.emplace_back(spec));
      // One that is named after a pickup counts as a copy of that.
      if (spec.original == 0) specs.back().original = specs.back().id;
    }
    objects_.pickups = scenario_.storage.keep(std::move(specs));
  }

 private:
  void list_media() {
    std::vector<uint32_t> media;
    for (uint32_t i = 0; i < objects_.zones.size(); ++i) {
      const ZoneKind kind = objects_.zones[i].params.kind;
      if (kind == ZoneKind::ladder || kind == ZoneKind::water) media.push_back(i);
    }
    objects_.media = scenario_.storage.keep(std::move(media));
  }

  template <class Spec>
  void read_list(const Node& root, std::span<const Spec>& list) {
    const std::vector<Node> nodes = root.items_of(Spec::kind.table.name);
    if (nodes.empty()) return;
    std::vector<Spec> specs = to_vector(list);
    auto number =
        std::ranges::count_if(specs, [](const Spec& spec) { return spec.id == spec.original; });
    for (const Node& object : nodes) {
      Spec spec{};
      spec.params = defaults_of(scenario_).read<decltype(spec.params)>(Spec::kind.table, object);
      const std::optional<Node> given = object.given("name");
      const std::string name =
          given ? read_name(*given)
                : std::string(Spec::kind.singular()) + "." + std::to_string(number);
      ++number;
      identify(object, name, spec);
      spec.original = spec.id;
      spec.copies = Spec::kind.table.find("copies") != nullptr ? copies_of(object, name) : 0;
      if (const auto enabled = object.given("enabled"); enabled && !enabled->flag())
        spec.start = ObjectStatus::disabled;
      if (specs.size() + spec.copies >= max_objects)
        object.fail("more than the limit of " + std::to_string(max_objects));
      complete(object, spec);
      specs.push_back(spec);
      spec.start = ObjectStatus::removed;
      for (uint32_t copy = 1, copies = std::exchange(spec.copies, 0); copy <= copies; ++copy) {
        identify(object, name + "#" + std::to_string(copy), spec);
        specs.push_back(spec);
      }
    }
    list = scenario_.storage.keep(std::move(specs));
  }

  uint32_t copies_of(const Node& object, const std::string& name) const {
    constexpr uint32_t usual_copies = 8;
    if (const auto copies = object.given("copies"))
      return static_cast<uint32_t>(copies->whole(0, max_objects));
    return scenario_.logic_needs.originals.contains(name) ? usual_copies : 0;
  }

  void identify(const Node& object, const std::string& name, ObjectSpec& spec) {
    if (scenario_.slots_by_name.contains(name) || !taken_.insert(name).second) {
      object.fail("something else is already called " + in_quotes(name));
    }
    scenario_.object_names.push_back(name);
    spec.id = static_cast<uint32_t>(scenario_.object_names.size());
    spec.row = static_cast<uint32_t>(taken_.size() - 1);
  }

  // Each of these reads the keys that its kind's table cannot. This one serves a kind with no
  // others.
  [[maybe_unused]] static void complete(const Node& object, ObjectSpec& spec) {
    spec.position = object.at("position").point();
  }

  static void complete(const Node& object, PropSpec& prop) {
    prop.solid = read_form(object, prop.params.form, prop.position);
    prop.color = read_color(object);
  }

  void complete(const Node& object, PlatformSpec& platform) {
    LevelParts parts;
    if (object.given("min") || object.given("max")) {
      ShapeBox box = read_corners(object);
      box.layers = platform.params.layers;
      with_error_context(object.path(), Fault::scenario, [&] { add_box(parts, box); });
    }
    read_shapes(object, defaults_of(scenario_), parts);
    if (parts.triangles.empty()) object.fail(R"(a platform needs "min" and "max", or other parts)");
    if (std::any_of(parts.triangles.begin(), parts.triangles.end(),
                    [](const WorldTriangle& triangle) { return triangle.clip; }))
      object.fail(R"(a platform's parts cannot have "clip")");
    const auto [low, high] = corners_of(parts);
    platform.position = {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z};
    platform.mesh =
        scenario_.storage.keep_object(BakedMesh(local_triangles(parts, platform.position)));
    if (platform.mesh.triangles().empty()) object.fail("it has no surface");

    read_color(object, parts, 0);
    platform.colors = scenario_.storage.keep(local_colors(parts, platform.position));
    platform.hulls = local_hulls(parts, platform.position, scenario_.storage);

    refuse_unless(object.given("hinge").has_value(), object, {"swing"}, R"(this needs a "hinge")");
    if (object.given("hinge")) {
      refuse_unless(false, object, {"waypoints"}, R"(give either this or "hinge")");
      return read_hinge(object, parts, platform, scenario_.storage);
    }
    std::vector<Vec3> waypoints(1);
    const bool is_hosts =
        platform.params.trigger == PlatformTrigger::manual && !object.given("waypoints");
    for (const Node& item : object.items_of("waypoints")) {
      const Vec3 offset = to_local(item.point(), {});
      if (distance(offset, waypoints.back()) > 1e-4F) waypoints.push_back(offset);
    }
    if (waypoints.size() < 2 && !is_hosts)
      object.at("waypoints").fail("it needs an offset to move to");
    platform.waypoints = scenario_.storage.keep(std::move(waypoints));
  }

  void link_to_zone(const Node& object, PlatformSpec& platform) const {
    if (!object.given("zone") && platform.params.trigger != PlatformTrigger::zone) return;
    refuse_unless(platform.params.trigger == PlatformTrigger::zone, object, {"trigger"},
                  R"(with a "zone", the trigger is "zone")");
    platform.params.trigger = PlatformTrigger::zone;
    const Node reference = object.at("zone");
    std::vector<std::string_view> known;
    for (const ZoneSpec& zone : objects_.zones)
      known.emplace_back(scenario_.object_names[zone.id - 1]);
    platform.zone = static_cast<uint32_t>(std::find(known.begin(), known.end(), reference.text()) -
                                          known.begin());
    if (platform.zone < known.size()) return;
    reference.fail("unknown zone " + in_quotes(reference.text()) +
                   (known.empty() ? "" : "; " + suggestion(reference.text(), known)));
  }

  std::vector<ExitParams> read_exits(const Node& object, float yaw) const {
    const std::optional<Node> list = object.given("exits");
    if (!list) return {{object.at("target").point(), yaw}};
    refuse_unless(false, object, {"target"}, R"(give either this or "exits")");
    if (list->size() == 0 || list->size() > 64) list->fail_expecting("a list of 1 to 64 exits");
    std::vector<ExitParams> exits;
    for (const Node& item : object.items_of("exits")) {
      ExitParams& exit =
          exits.emplace_back(defaults_of(scenario_).read<ExitParams>(exit_table, item));
      if (exit.target_yaw == unlimited) exit.target_yaw = yaw;
    }
    return exits;
  }

  void complete(const Node& object, ZoneSpec& zone) {
    const ZoneKind kind = zone.params.kind;
    refuse_unless(kind == ZoneKind::hurt, object, {"damage", "interval"},
                  R"(this needs the kind "hurt")");
    refuse_unless(kind == ZoneKind::launch, object, {"velocity"},
                  R"(this needs the kind "launch")");
    refuse_unless(kind == ZoneKind::teleport, object, {"target_yaw", "exits", "exit_speed"},
                  R"(this needs the kind "teleport")");
    refuse_unless(kind == ZoneKind::teleport || kind == ZoneKind::launch, object, {"target"},
                  R"(this needs the kind "teleport" or "launch")");
    refuse_unless(!object.given("target"), object, {"velocity"}, R"(give either this or "target")");
    if (kind == ZoneKind::teleport) {
      zone.exits = scenario_.storage.keep(read_exits(object, zone.params.target_yaw));
    } else if (const auto target = object.given("target")) {
      zone.target = target->point();
    }
    if (const auto points = object.given("points")) {
      refuse_unless(false, object,
                    {"shape", "position", "min", "max", "size", "radius", "height", "yaw"},
                    R"(give either this or "points")");
      if (points->size() == 0 || points->size() > 1024)
        points->fail_expecting("a list of 1 to 1024 points");
      zone.position = points->item(0).point();
      std::vector<Vec3> corners;
      for (const Node& point : object.items_of("points"))
        corners.push_back(to_local(point.point(), zone.position));
      zone.corners = scenario_.storage.keep(std::move(corners));
    } else {
      zone.solid = read_form(object, zone.params.form, zone.position);
    }
    zone.bounds = bounds_of(Convex{zone.corners, zone.solid});
    if (kind == ZoneKind::launch && zone.target && rise_to_target(zone).z <= 0)
      object.at("target").fail("the top of the flight must be above the middle of the zone");
  }

  void complete(const Node& object, PickupSpec& pickup) {
    const Node position = object.at("position");
    constexpr std::array<std::string_view, 1> random{"random"};
    pickup.is_random = position.is_text() && position.choice(random) == 0;
    if (!pickup.is_random) pickup.position = position.point();
    PickupKind& kind = pickup.params.kind;
    if (!object.given("kind")) {
      if (object.given("effect")) kind = PickupKind::power_up;
      if (object.given("ammo_type")) kind = PickupKind::ammo;
      if (object.given("weapon")) kind = PickupKind::weapon;
    }
    refuse_unless(kind == PickupKind::weapon || !object.given("weapon"), object, {"kind"},
                  R"(with a "weapon", the kind is "weapon")");
    refuse_unless(kind == PickupKind::ammo, object, {"ammo_type"}, R"(this needs the kind "ammo")");
    refuse_unless(kind == PickupKind::health, object, {"overheal"},
                  R"(this needs the kind "health")");
    refuse_unless(object.given("effect").has_value(), object, {"duration"},
                  R"(this needs an "effect")");
    if (kind == PickupKind::weapon) pickup.weapon = profiles_.weapon(object.at("weapon"), nullptr);
    if (kind == PickupKind::power_up || object.given("effect"))
      pickup.effect = profiles_.effect(object.at("effect"));
    if (const auto type = object.given("ammo_type")) {
      pickup.ammo_type = scenario_.names.add_label(read_name(*type));
      scenario_.ammo_references.try_emplace(pickup.ammo_type, type->path());
    }
  }

  void complete(const Node& object, SpawnerSpec& spawner) {
    const Node actor = object.at("actor");
    check_actor_keys(actor);
    refuse_unless(false, actor, {"name", "count"}, "give this to the spawner itself");
    refuse_unless(spawner.params.mode != SpawnerMode::keep, object, {"waves", "growth"},
                  R"(the mode "keep" has no waves; see "total")");
    const Profile profile = profiles_.profile_of(actor);
    spawner.profile = scenario_.profile_list.add(profile);
    if (profile.player) actor.fail(R"(a spawner cannot make players; add "player": false)");
    if (profile.params.health.respawn_delay != never)
      actor.fail("a spawner's actors do not respawn; it makes new ones");
    spawner.placement = read_placement(actor);
    spawner.position = spawner.placement.position;
  }

  ProfileReader& profiles_;
  Scenario& scenario_;
  Objects& objects_;
  std::set<std::string> taken_;
};

}  // namespace

void read_objects(const Node& root, ProfileReader& profiles, Scenario& scenario) {
  ObjectReader(profiles, scenario, scenario.objects).read(root);
}

void read_level_objects(const Node& description, const Node& brought, ProfileReader& profiles,
                        Scenario& scenario, BakedLevel& level) {
  Objects objects = scenario.objects;
  ObjectReader reader(profiles, scenario, objects);
  check_keys(description, level_table);
  reader.read(description);
  brought.allow_keys(std::array<std::string_view, 6>{"platforms", "zones", "pickups", "flags",
                                                     "triggers", "gravity_scale"});
  reader.read(brought);
  reader.add_drops();
  level.objects = &scenario.storage.keep_object(objects);
}

}  // namespace fpssim
