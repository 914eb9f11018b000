#include "runtime/navigation/link_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace fpssim {

struct LinkSearch::Query {
  const Navmesh& navmesh;
  const LinkTable& table;
  LinkChoice choice;
  const NavPoint* goal = nullptr;
  float by_teleporter = unlimited;  // no way to the goal through one is shorter

  bool aims = false;  // it enters a polygon on its way to the goal, not at once

  Vec3 entry(Vec3 a, Vec3 b, Vec3 from) const {
    if (!aims) return nearest_on_edge(a, b, from);
    const double before = std::abs(leftness(a, b, from));
    const double after = std::abs(leftness(a, b, goal->point));
    const auto share = static_cast<float>(before / std::max(before + after, 1e-9));
    return nearest_on_edge(a, b, from + (goal->point - from) * share);
  }

  float estimate(Vec3 point) const {
    return goal != nullptr ? min(distance(point, goal->point), by_teleporter) : 0;
  }
};

LinkSearch::LinkSearch(NavmeshSize most, Arena& arena)
    : nodes_(arena.array<Node>(most.polygons)),
      touched_(most.polygons, arena),
      // Each edge and each link is tried at most once.
      open_(1 + size_t{corners_per_polygon} * most.polygons + most.links, arena),
      links_(most.polygons, arena) {}

void LinkSearch::offer(const Query& query, uint32_t polygon, Node node) {
  Node& known = nodes_[polygon];
  node.rank = node.cost + query.estimate(node.entry);
  if (known.is_settled || node.rank >= known.rank) return;
  if (known.rank == unlimited) touched_.push_back(polygon);
  known = node;
  open_.push_back({node.rank, polygon});
  std::ranges::push_heap(open_, std::greater{});
}

void LinkSearch::expand(const Query& query, uint32_t polygon) {
  const Node& node = nodes_[polygon];
  const Navmesh& navmesh = query.navmesh;
  const Polygon& shape = navmesh.polygons[polygon];
  for (int edge = 0; edge < shape.count; ++edge) {
    const uint32_t neighbour = shape.neighbours[edge];
    if (neighbour == no_index || nodes_[neighbour].is_settled) continue;
    const Vec3 entry = query.entry(shape.corners[edge], shape.edge_end(edge), node.entry);
    offer(query, neighbour,
          {.entry = entry, .cost = node.cost + distance(node.entry, entry), .parent = polygon});
  }
  const LinkTable& table = query.table;
  for (uint32_t i = table.first_from[polygon]; i != no_link; i = table.next[i - 1]) {
    const Link& link = table.at(i);
    if (!query.choice.allows(link)) continue;
    const float metres = query.choice.cost(link, i);
    const float cost =
        node.cost + distance(node.entry, navmesh.to_cells(link.start)) + metres / navmesh.cell_size;
    offer(query, link.to,
          {.entry = navmesh.to_cells(link.end), .cost = cost, .parent = polygon, .link = i});
  }
}

void LinkSearch::spread_from(const NavPoint& from) {
  for (const uint32_t polygon : touched_) nodes_[polygon] = {};
  touched_.clear();
  touched_.push_back(from.polygon);
  nodes_[from.polygon] = {.entry = from.point, .cost = 0, .rank = 0};
  open_.clear();
  open_.push_back({0, from.polygon});
}

void LinkSearch::settle_next(const Query& query) {
  std::ranges::pop_heap(open_, std::greater{});
  const uint32_t polygon = open_.back().second;
  open_.pop_back();
  if (!std::exchange(nodes_[polygon].is_settled, true)) expand(query, polygon);
}

bool LinkSearch::find(const Navmesh& navmesh, const NavPoint& from, const NavPoint& to,
                      const LinkChoice& choice) {
  links_.clear();
  const LinkTable& table = navmesh.links;
  if (table.all.empty()) return navmesh.are_connected(from, to);
  Query query{navmesh, table, choice, &to};
  for (const uint32_t number : table.teleports) {
    query.by_teleporter =
        min(query.by_teleporter, distance(navmesh.to_cells(table.at(number).end), to.point));
  }
  if (query.by_teleporter >= distance(from.point, to.point) && navmesh.is_in_sight(from, to))
    return true;
  if (!navmesh.may_reach(from, to)) return false;
  spread_from(from);
  while (!open_.empty() && open_.front().second != to.polygon) settle_next(query);
  if (open_.empty()) return false;
  for (uint32_t at = to.polygon; at != from.polygon; at = nodes_[at].parent) {
    if (nodes_[at].link != no_link) links_.push_back(nodes_[at].link);
  }
  std::ranges::reverse(links_);
  return true;
}

void LinkSearch::find_walk(const Navmesh& navmesh, const NavPoint& from, const NavPoint& to) {
  const Query query{navmesh, navmesh.links, {.kinds = 0}, &to, unlimited, true};
  spread_from(from);
  while (open_.front().second != to.polygon) settle_next(query);
}

bool LinkSearch::is_within(const Navmesh& navmesh, const LinkTable& table, const NavPoint& spot,
                           float metres) {
  const float limit = metres / navmesh.cell_size;
  const Node& node = nodes_[spot.polygon];
  while (node.cost + distance(node.entry, spot.point) > limit) {
    if (node.is_settled || open_.empty() || open_.front().first > limit) return false;
    settle_next({.navmesh = navmesh, .table = table});
  }
  return true;
}

}  // namespace fpssim
