#include "compiler/import/quake/quake_import.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim::quake {
namespace {

constexpr size_t max_facets = 1'000'000;
constexpr size_t max_moving_facets = 100'000;
// Finding a hull's faces again takes time that grows with the cube of its corners.
constexpr size_t max_hull_corners = 48;
constexpr size_t max_zone_corners = 1024;
constexpr size_t max_left_out_lines = 100;

Vec3 as_floats(Point point) { return to_local({point.x, point.y, point.z}, {}); }

std::optional<Point> surface_under(const BakedMesh& mesh, Point point, double reach) {
  const auto hit = mesh.raycast(as_floats(point), -unit_z, static_cast<float>(reach), all_layers);
  if (!hit) return {};
  // Rounding takes away the noise of floats.
  return Point{point.x, point.y, std::floor((point.z - hit->distance) * 64 + 0.5) / 64};
}

}  // namespace

std::string label_of(const Entity& entity) {
  constexpr size_t longest = 40;
  const std::string kind = entity.kind();
  return kind.empty() ? "entities without a class" : printable(kind.substr(0, longest));
}

bool convert(const Converters& converters, Importer& importer, const Entity& entity) {
  const auto converter = converters.find(entity.kind());
  if (converter != converters.end()) converter->second(importer, entity);
  return converter != converters.end();
}

Importer::Importer(LevelParts& parts, const Source& source, const LevelFile& file,
                   const MeshFrame& frame)
    : parts_(parts),
      source_(source),
      layers_(file.layers),
      with_flags_(file.with_flags),
      frame_(frame) {}

WorldPoint Importer::world(Point point) const {
  const WorldPoint scaled = to_world({point.x, point.y, point.z}, frame_);
  if (std::max({std::abs(scaled.x), std::abs(scaled.y), std::abs(scaled.z)}) > max_coordinate)
    throw Error("it reaches past " + number_text(max_coordinate) + " m from the origin");
  return scaled;
}

Json Importer::json(Point point) const {
  const auto [x, y, z] = world(point);
  return {x, y, z};
}

std::string Importer::name_for(std::string_view role, const Entity& entity) const {
  return std::string(role) + "." + std::to_string(&entity - source_.entities.data());
}

void Importer::take_names(std::span<const Entity* const> entities) {
  for (const Entity* entity : entities) {
    const std::string name = lower_case(entity->text("targetname"));
    if (!name.empty()) by_name_[name].push_back(entity);
  }
}

std::span<const Entity* const> Importer::targets_of(const Entity& entity) const {
  constexpr size_t max_targets = 64;
  const auto found = by_name_.find(lower_case(entity.text("target")));
  if (found == by_name_.end()) return {};
  return {found->second.data(), std::min(found->second.size(), max_targets)};
}

const Entity& Importer::target_of(const Entity& entity) const {
  if (targets_of(entity).empty()) throw Error("its target is missing");
  return *targets_of(entity)[0];
}

void Importer::take_moving_facets(size_t count) {
  moving_facets_ += count;
  if (moving_facets_ > max_moving_facets)
    throw Error("past the limit of " + std::to_string(max_moving_facets) + " moving triangles");
}

void Importer::add_facets(std::span<const Facet> facets, Contents contents) {
  if (fixed_.size() + facets.size() > max_facets)
    throw Error("the map is past the limit of " + std::to_string(max_facets) + " triangles");
  const auto scaled = [&](Point p) { return to_world({p.x, p.y, p.z}, frame_); };
  for (const auto& [a, b, c] : facets) {
    const auto triangle = make_triangle(as_floats(a), as_floats(b), as_floats(c));
    if (!triangle) continue;
    add_triangle(parts_, {{scaled(a), scaled(b), scaled(c)}, layers_, contents == Contents::clip});
    fixed_.push_back(*triangle);
  }
}

void Importer::add_fixed(const Entity& entity) {
  for (const Brush& brush : entity.brushes) {
    if (!blocks(brush.contents)) continue;
    const std::optional<Polyhedron> polyhedron = polyhedron_of(brush);
    if (!polyhedron) {
      leave_out("brushes that enclose nothing");
      continue;
    }
    add_facets(facets_of(*polyhedron), brush.contents);
    if (polyhedron->corners.size() > max_hull_corners) continue;
    WorldHull& hull = parts_.hulls.emplace_back(WorldHull{{}, layers_});
    for (const Point corner : polyhedron->corners) hull.corners.push_back(world(corner));
  }
  for (const Patch& patch : entity.patches) {
    if (blocks(patch.contents)) add_facets(facets_of(patch), patch.contents);
  }
}

std::optional<Point> Importer::floor_under(Point point, double reach) {
  if (!floors_) floors_.emplace(std::move(fixed_));
  return surface_under(*floors_, point, reach);
}

std::optional<Importer::Deck> Importer::deck_under(Point point, double reach) {
  std::optional<std::pair<size_t, Point>> highest;
  for (const auto& [index, mesh] : decks_) {
    if (const auto place =
            surface_under(mesh, point, highest ? point.z - highest->second.z : reach))
      highest = {index, *place};
  }
  if (!highest) return {};
  const auto& [index, place] = *highest;
  Json platform = Json::parse(parts_.objects[index].json);
  platform.emplace("name", "deck." + std::to_string(index));
  parts_.objects[index].json = platform.dump();
  const auto [x, y, z] = underside(decks_.at(index).bounds());
  return Deck{place, platform["name"], {x, y, z}};
}

void Importer::add_spawn(Point feet, double yaw, int32_t team) {
  parts_.spawns.push_back({world(feet), static_cast<float>(yaw), team});
}

void Importer::add(const std::string& list, const Json& object) {
  if (++object_counts_[list] > max_imported)
    throw Error("past the limit of " + std::to_string(max_imported) + " " + list);
  add_object(parts_, list, object);
}

void Importer::add_zone(Json zone, std::span<const Point> corners) {
  if (corners.size() > max_zone_corners) throw Error("it has too many corners");
  for (const Point corner : corners) zone["points"].push_back(json(corner));
  add("zones", zone);
}

void Importer::add_platform(Json platform, std::span<const Facet> facets) {
  Json mesh{{"layers", layers_}};
  std::vector<Triangle> triangles;
  for (size_t i = 0; i < facets.size(); ++i) {
    const auto& [a, b, c] = facets[i];
    for (const Point corner : facets[i]) mesh["vertices"].push_back(json(corner));
    mesh["triangles"].push_back({3 * i, 3 * i + 1, 3 * i + 2});
    if (const auto triangle = make_triangle(as_floats(a), as_floats(b), as_floats(c)))
      triangles.push_back(*triangle);
  }
  platform["meshes"].push_back(std::move(mesh));
  add("platforms", platform);
  decks_.emplace(parts_.objects.size() - 1, std::move(triangles));
}

void Importer::set_gravity(double units) {
  constexpr double usual = 800;
  if (units <= 0 || units > 100 * usual) throw Error(R"(its "gravity" is out of range)");
  parts_.gravity_scale = units / usual;
}

void Importer::list_left_out() {
  size_t lines = 0;
  for (const auto& [what, count] : left_out_) {
    if (++lines > max_left_out_lines) break;
    parts_.left_out.push_back(what + ": " + std::to_string(count));
  }
  if (lines > max_left_out_lines) parts_.left_out.emplace_back("and more");
}

}  // namespace fpssim::quake
