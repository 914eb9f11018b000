#include "model/read_objects.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/text.hpp"
#include "level/shapes.hpp"
#include "model/document.hpp"
#include "model/read_actors.hpp"
#include "model/read_level_parts.hpp"
#include "model/read_params.hpp"
#include "model/read_shapes.hpp"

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
  ObjectReader(ProfileReader& profiles, Model& model, Objects& objects)
      : profiles_(profiles), model_(model), objects_(objects) {
    const auto shared = model.object_names.begin() + static_cast<ptrdiff_t>(count_of(objects));
    taken_.insert(model.object_names.begin(), shared);
  }

  void read(const Node& root) {
    const size_t first_platform = objects_.platforms.size();
    read_list(root, "props", prop_table, objects_.props, &ObjectReader::complete_prop);
    read_list(root, "platforms", platform_table, objects_.platforms,
              &ObjectReader::complete_platform);
    read_list(root, "zones", zone_table, objects_.zones, &ObjectReader::complete_zone);
    read_list(root, "pickups", pickup_table, objects_.pickups, &ObjectReader::complete_pickup);
    read_list(root, "spawners", spawner_table, objects_.spawners, &ObjectReader::complete_spawner);
    const std::vector<Node> platforms = root.items_of("platforms");
    for (size_t i = 0; i < platforms.size(); ++i)
      link_to_zone(platforms[i], objects_.platforms[first_platform + i]);
  }

 private:
  template <class Spec, class Complete>
  void read_list(const Node& root, std::string_view key, const ParamGroup& table,
                 std::vector<Spec>& list, Complete complete) {
    for (const Node& object : root.items_of(key)) {
      if (list.size() == max_objects)
        object.fail("more than the limit of " + std::to_string(max_objects));
      Spec spec{};
      spec.params = defaults_of(model_).read<decltype(spec.params)>(table, object);
      spec.id = add_name(
          object, std::string(key.substr(0, key.size() - 1)) + "." + std::to_string(list.size()));
      (this->*complete)(object, spec);
      list.push_back(std::move(spec));
    }
  }

  uint32_t add_name(const Node& object, const std::string& fallback) {
    const std::optional<Node> given = object.given("name");
    const std::string name = given ? read_name(*given) : fallback;
    if (model_.slots_by_name.contains(name) || !taken_.insert(name).second) {
      object.fail("something else is already called " + in_quotes(name));
    }
    model_.object_names.push_back(name);
    return static_cast<uint32_t>(model_.object_names.size());
  }

  void complete_prop(const Node& object, PropSpec& prop) {
    prop.solid = read_form(object, prop.params.form, prop.position);
  }

  void complete_platform(const Node& object, PlatformSpec& platform) {
    LevelParts parts;
    if (object.given("min") || object.given("max")) {
      ShapeBox box = read_corners(object);
      box.layers = platform.params.layers;
      concerning(object.path(), Fault::scenario, [&] { add_box(parts, box); });
    }
    read_shapes(object, defaults_of(model_), parts);
    if (parts.triangles.empty()) object.fail(R"(a platform needs "min" and "max", or other parts)");
    if (std::any_of(parts.triangles.begin(), parts.triangles.end(),
                    [](const WorldTriangle& triangle) { return triangle.clip; }))
      object.fail(R"(a platform's parts cannot have "clip")");
    const auto [low, high] = corners_of(parts);
    platform.position = {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z};
    platform.mesh = std::make_shared<const TriangleMesh>(local_triangles(parts, platform.position));
    if (platform.mesh->triangles().empty()) object.fail("it has no surface");

    platform.hulls = local_hulls(parts, platform.position);

    platform.waypoints = {Vec3{}};
    for (const Node& item : object.items_of("waypoints")) {
      const Vec3 offset = to_local(item.point(), {});
      if (distance(offset, platform.waypoints.back()) > 1e-4F) platform.waypoints.push_back(offset);
    }
    if (platform.waypoints.size() < 2) object.at("waypoints").fail("it needs an offset to move to");
  }

  void link_to_zone(const Node& object, PlatformSpec& platform) const {
    if (!object.given("zone") && platform.params.trigger != PlatformTrigger::zone) return;
    refuse_unless(platform.params.trigger == PlatformTrigger::zone, object, {"trigger"},
                  R"(with a "zone", the trigger is "zone")");
    platform.params.trigger = PlatformTrigger::zone;
    const Node reference = object.at("zone");
    std::vector<std::string_view> known;
    for (const ZoneSpec& zone : objects_.zones)
      known.emplace_back(model_.object_names[zone.id - 1]);
    platform.zone = static_cast<uint32_t>(std::find(known.begin(), known.end(), reference.text()) -
                                          known.begin());
    if (platform.zone < known.size()) return;
    reference.fail("unknown zone " + in_quotes(reference.text()) +
                   (known.empty() ? "" : "; " + suggestion(reference.text(), known)));
  }

  void complete_zone(const Node& object, ZoneSpec& zone) {
    const ZoneKind kind = zone.params.kind;
    refuse_unless(kind == ZoneKind::hurt, object, {"damage", "interval"},
                  R"(this needs the kind "hurt")");
    refuse_unless(kind == ZoneKind::launch, object, {"velocity"},
                  R"(this needs the kind "launch")");
    refuse_unless(kind == ZoneKind::teleport, object, {"target_yaw"},
                  R"(this needs the kind "teleport")");
    refuse_unless(kind == ZoneKind::teleport || kind == ZoneKind::launch, object, {"target"},
                  R"(this needs the kind "teleport" or "launch")");
    refuse_unless(!object.given("target"), object, {"velocity"}, R"(give either this or "target")");
    if (kind == ZoneKind::teleport || object.given("target"))
      zone.target = object.at("target").point();
    if (const auto points = object.given("points")) {
      refuse_unless(false, object,
                    {"shape", "position", "min", "max", "size", "radius", "height", "yaw"},
                    R"(give either this or "points")");
      if (points->size() == 0 || points->size() > 1024)
        points->fail_expecting("a list of 1 to 1024 points");
      zone.position = points->item(0).point();
      for (const Node& point : object.items_of("points"))
        zone.corners.push_back(to_local(point.point(), zone.position));
    } else {
      zone.solid = read_form(object, zone.params.form, zone.position);
    }
    zone.bounds = bounds_of(Convex{zone.corners, zone.solid});
    if (kind == ZoneKind::launch && zone.target && rise_to_target(zone).z <= 0)
      object.at("target").fail("the top of the flight must be above the middle of the zone");
  }

  void complete_pickup(const Node& object, PickupSpec& pickup) {
    const Node position = object.at("position");
    constexpr std::array<std::string_view, 1> random{"random"};
    pickup.is_random = position.is_text() && position.choice(random) == 0;
    if (!pickup.is_random) pickup.position = position.point();
    if (!object.given("weapon") && pickup.params.kind != PickupKind::weapon) return;
    refuse_unless(pickup.params.kind == PickupKind::weapon, object, {"kind"},
                  R"(with a "weapon", the kind is "weapon")");
    pickup.params.kind = PickupKind::weapon;
    pickup.weapon = profiles_.weapon(object.at("weapon"), nullptr);
  }

  void complete_spawner(const Node& object, SpawnerSpec& spawner) {
    const Node actor = object.at("actor");
    check_actor_keys(actor);
    refuse_unless(false, actor, {"name", "count"}, "give this to the spawner itself");
    refuse_unless(spawner.params.mode != SpawnerMode::keep, object, {"waves", "growth"},
                  R"(the mode "keep" has no waves; see "total")");
    spawner.profile = static_cast<uint32_t>(model_.profiles.size());
    const Profile& profile = model_.profiles.emplace_back(profiles_.profile_of(actor));
    if (profile.player) actor.fail(R"(a spawner cannot make players; add "player": false)");
    if (profile.params.health.respawn_delay != never)
      actor.fail("a spawner's actors do not respawn; it makes new ones");
    spawner.placement = read_placement(actor);
    spawner.position = spawner.placement.position;
  }

  ProfileReader& profiles_;
  Model& model_;
  Objects& objects_;
  std::set<std::string> taken_;
};

}  // namespace

void read_objects(const Node& root, ProfileReader& profiles, Model& model) {
  ObjectReader(profiles, model, model.objects).read(root);
}

void read_level_objects(const Node& description, ProfileReader& profiles, Model& model,
                        Level& level) {
  Objects objects = model.objects;
  ObjectReader reader(profiles, model, objects);
  check_keys(description, level_table);
  reader.read(description);
  if (!level.geometry->objects.empty()) {
    const Json brought = parse_json(level.geometry->objects);
    const Node lists(brought, description.path() + " (imported)");
    lists.allow_keys(std::array<std::string_view, 3>{"platforms", "zones", "pickups"});
    reader.read(lists);
  }
  if (model.rules.mode == GameMode::reach && !has_goal(objects)) {
    throw Error(R"(rules: the mode "reach" needs a zone of the kind "goal" on every level)");
  }
  const Level& first = model.levels[0];
  const bool is_as_first = first.objects && count_of(*first.objects) == count_of(model.objects) &&
                           count_of(objects) == count_of(model.objects);
  level.objects = is_as_first ? first.objects : std::make_shared<const Objects>(std::move(objects));
}

}  // namespace fpssim
