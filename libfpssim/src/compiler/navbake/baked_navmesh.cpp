

#include "compiler/navbake/baked_navmesh.hpp"

#include <algorithm>
#include <limits>

#include "compiler/navbake/components.hpp"
#include "compiler/navbake/detour_copy.hpp"
#include "compiler/navbake/link_list.hpp"

namespace fpssim {
namespace {

constexpr uint32_t no_region = std::numeric_limits<uint32_t>::max();

// How much of a polygon's area counts in choosing the largest region.
double weight_of(const PolygonMesh& mesh, uint32_t polygon) {
  const FloorFacing facing =
      polygon < mesh.footings.size() ? mesh.footings[polygon] : FloorFacing::front;
  return facing == FloorFacing::front ? 1 : facing == FloorFacing::back ? 0.5 : 0x1p-20;
}

PolygonGroup make_group(std::vector<uint32_t> members, std::span<const Polygon> polygons,
                        Storage& storage) {
  std::vector<Bounds> runs((members.size() + PolygonGroup::run - 1) / PolygonGroup::run);
  for (size_t i = 0; i < members.size(); ++i)
    runs[i / PolygonGroup::run] = merged(runs[i / PolygonGroup::run], polygons[members[i]].bounds);
  return {storage.keep(std::move(members)), storage.keep(std::move(runs))};
}

void add_regions(BakedNavmesh& navmesh) {
  std::vector<PolygonGroup> regions;
  std::vector<uint32_t> region_of(navmesh.polygon_count(), no_region);
  for (uint32_t first = 0; first < navmesh.polygon_count(); ++first) {
    if (region_of[first] != no_region) continue;
    region_of[first] = static_cast<uint32_t>(regions.size());
    std::vector<uint32_t> members{first};
    for (size_t next = 0; next < members.size(); ++next) {
      const Polygon& polygon = navmesh.polygons[members[next]];
      for (const uint32_t neighbour : std::span(polygon.neighbours).first(polygon.count)) {
        if (neighbour == no_index || region_of[neighbour] != no_region) continue;
        region_of[neighbour] = region_of[first];
        members.push_back(neighbour);
      }
    }
    regions.push_back(make_group(std::move(members), navmesh.polygons, navmesh.storage));
  }
  navmesh.regions = navmesh.storage.keep(std::move(regions));
  navmesh.region_of = navmesh.storage.keep(std::move(region_of));
}

ConnectedComponent make_component(std::vector<uint32_t> members, BakedNavmesh& navmesh) {
  std::vector<double> area_so_far;
  double size = 0;
  for (const uint32_t polygon : members) {
    const double own = area(navmesh.polygons[polygon]);
    area_so_far.push_back((area_so_far.empty() ? 0 : area_so_far.back()) + own);
    size += own * weight_of(navmesh.mesh, polygon);
  }
  return {make_group(std::move(members), navmesh.polygons, navmesh.storage),
          navmesh.storage.keep(std::move(area_so_far)), size};
}

void add_components(BakedNavmesh& navmesh) {
  Storage& storage = navmesh.storage;
  const size_t count = navmesh.regions.size();
  Graph graph(count);
  for (const Link& link : navmesh.links.all)
    graph[navmesh.region_of[link.from]].push_back(navmesh.region_of[link.to]);
  navmesh.component_of_region = storage.keep(find_components(graph));
  navmesh.depth_of = storage.keep(component_depths(graph, navmesh.component_of_region));

  std::vector<std::vector<uint32_t>> members(count);
  for (uint32_t region = 0; region < count; ++region) {
    std::ranges::copy(navmesh.regions[region].polygons,
                      std::back_inserter(members[navmesh.component_of_region[region]]));
  }
  const std::span<ConnectedComponent> components =
      storage.keep(std::vector<ConnectedComponent>(count));
  for (size_t i = 0; i < count; ++i) components[i] = make_component(std::move(members[i]), navmesh);
  navmesh.components = components;

  std::vector<uint32_t> by_size = to_vector(navmesh.component_of_region);
  std::ranges::stable_sort(by_size, std::greater{}, [&](uint32_t i) { return components[i].size; });
  const std::vector<uint32_t> roomiest = first_reached(graph, by_size);
  for (size_t i = 0; i < count; ++i) components[i].roomiest = roomiest[i];
  std::vector<uint32_t> largest_first;
  std::vector<bool> is_listed(count);
  for (const uint32_t component : by_size) {
    if (!is_listed[component]) largest_first.push_back(component);
    is_listed[component] = true;
  }
  navmesh.largest_first = storage.keep(std::move(largest_first));
}

}  // namespace

BakedNavmesh::BakedNavmesh(PolygonMesh source, const TriangleMesh& triangles)
    : Navmesh{source.body, source.gait, source.origin, source.cell_size, triangles},
      mesh(std::move(source)) {
  polygons = storage.keep(unpack_polygons(mesh));
  if (polygons.empty()) return;
  detour = make_detour_mesh(mesh, storage);
  LinkList& list = storage.keep_object(LinkList(polygons.size()));
  for (const Link& link : mesh.links) list.add(link);
  links = list.table();
  add_regions(*this);
  add_components(*this);
}

}  // namespace fpssim
