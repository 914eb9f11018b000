#include "runtime/navigation/obstacle_search.hpp"

#include <algorithm>
#include <functional>

namespace fpssim {
namespace {

// Routes bend this far outside an outline, in metres.
constexpr float corner_room = 0.04F;
// Nodes for the corners of obstacles, and for the edges that they cut.
constexpr size_t spare_nodes = 4096;

// The point of a segment by which the way between two others is shortest, seen from above.
Vec3 best_crossing(Vec3 left, Vec3 right, Vec3 from, Vec3 to) {
  const Vec3 along = horizontal(right - left);
  if (length_squared(along) < 1e-8F) return left;
  const float before = std::fabs(cross(along, from - left).z);
  const float after = std::fabs(cross(along, to - left).z);
  const Vec3 crossing = from + (to - from) * (before / max(before + after, 1e-9F));
  return left + (right - left) * clamp(dot(crossing - left, along) / length_squared(along), 0, 1);
}

}  // namespace

// One search: A*, in which a node may also be reached straight from its parent's parent.
struct ObstacleSearch::Run {
  ObstacleSearch& memory;
  const Query& query;
  const Trip& trip = query.trip;
  const Navmesh& navmesh = trip.navmesh;
  BoundedList<Node>& nodes = memory.nodes_;
  float by_teleporter = unlimited;  // no way to the goal through one is shorter
  uint32_t goal = no_node;

  NavPoint spot(uint32_t polygon, Vec3 point) const { return {polygon, navmesh.to_cells(point)}; }

  Toll toll(const Node& from, Vec3 to) const {
    return trip.toll_of_walk(query.obstacles, from.point, to, from.polygon);
  }

  void add(const Node& node) {
    // The last two places are for the goal and for the end of a route that falls short.
    if (nodes.size() + 2 < nodes.capacity()) nodes.push_back(node);
  }

  // A node for each stretch of the edge between the outlines that cross it.
  void add_edge(Vec3 a, Vec3 b, uint32_t neighbour) {
    const float inset = corner_room / max(distance(a, b), corner_room);
    for (float begin = 0; begin < 1;) {
      float end = 1;
      for (const RouteObstacle& obstacle : query.obstacles) {
        const std::optional<Stretch> inside = obstacle.outline.clip(a, b);
        if (!inside) continue;
        if (inside->begin > begin) end = min(end, inside->begin);
        if (inside->end > begin) end = min(end, inside->end);
      }
      const float trim = min(inset, 0.5F * (end - begin));
      add({a + (b - a) * (begin + trim), a + (b - a) * (end - trim), neighbour});
      begin = end;
    }
  }

  void add_corners(uint32_t index) {
    const Polygon& polygon = navmesh.polygons[index];
    for (const RouteObstacle& obstacle : query.obstacles) {
      for (int i = 0; i < Outline::sides; ++i) {
        Vec3 corner = navmesh.to_cells(obstacle.outline.corner(i, corner_room));
        if (!covers(polygon, corner)) continue;
        corner.z = height_at(polygon, corner);
        const Vec3 point = navmesh.from_cells(corner);
        if (!trip.toll_of_walk(query.obstacles, point, point, index).is_barred)
          add({point, point, index});
      }
    }
  }

  Targets targets_in(uint32_t index) {
    Targets& targets = memory.targets_[index];
    if (targets.first != no_node) return targets;
    memory.touched_.push_back(index);
    targets.first = static_cast<uint32_t>(nodes.size());
    if (index == query.goal_polygon) {
      goal = targets.first;
      nodes.push_back({trip.goal, trip.goal, index});
    }
    const Polygon& polygon = navmesh.polygons[index];
    for (int edge = 0; edge < polygon.count; ++edge) {
      if (polygon.neighbours[edge] == no_index) continue;
      add_edge(navmesh.from_cells(polygon.corners[edge]),
               navmesh.from_cells(polygon.edge_end(edge)), polygon.neighbours[edge]);
    }
    add_corners(index);
    const LinkTable& table = navmesh.links;
    for (uint32_t i = table.all.empty() ? no_link : table.first_from[index]; i != no_link;
         i = table.next[i - 1]) {
      const Link& link = table.at(i);
      if (query.links.allows(link)) add({link.start, link.start, link.to, i});
    }
    targets.count = static_cast<uint32_t>(nodes.size()) - targets.first;
    return targets;
  }

  void push(uint32_t index) {
    auto& open = memory.open_;
    if (open.size() == open.capacity()) {
      open.remove_if([&](const auto& entry) { return entry.first != nodes[entry.second].rank; });
      std::ranges::make_heap(open, std::greater{});
    }
    open.push_back({nodes[index].rank, index});
    std::ranges::push_heap(open, std::greater{});
  }

  // Tries the straight walk from a node to a point of a target in `polygon`. False if it is barred.
  bool offer(uint32_t parent, uint32_t index, Vec3 point, uint32_t polygon) {
    const Node& from = nodes[parent];
    Node& node = nodes[index];
    float cost = from.cost + distance(from.point, point);
    Vec3 end = point;
    if (node.link != no_link) {
      const Link& link = navmesh.links.at(node.link);
      const Toll crossing = trip.toll_of_link(query.obstacles, link);
      if (crossing.is_barred) return true;
      cost += query.links.cost(link, node.link) + cost_of_harm(crossing.harm);
      end = link.end;
    }
    const float estimate = min(distance(end, trip.goal), by_teleporter);
    // Of two ways that differ only by rounding, the first stays.
    const auto is_better = [&] { return cost + estimate < 0.99999F * node.rank; };
    if (!is_better()) return true;
    if (from.polygon != polygon &&
        !navmesh.is_in_sight(spot(from.polygon, from.point), spot(polygon, point)))
      return false;
    const Toll walk = toll(from, point);
    if (walk.is_barred) return false;
    cost += cost_of_harm(walk.harm);
    if (!is_better()) return true;
    node.point = end;
    node.cost = cost;
    node.rank = cost + estimate;
    node.parent = parent;
    push(index);
    return true;
  }

  void expand(uint32_t index) {
    const Node& node = nodes[index];
    const Targets targets = targets_in(node.polygon);
    for (uint32_t i = targets.first; i < targets.first + targets.count; ++i) {
      const Node& target = nodes[i];
      if (target.is_settled) continue;
      const auto offer_best = [&](uint32_t parent) {
        const Vec3 point = best_crossing(target.left, target.right, nodes[parent].point, trip.goal);
        return offer(parent, i, point, node.polygon);
      };
      if (node.parent != no_node && node.link == no_link) offer_best(node.parent);
      if (offer_best(index) || target.left == target.right) continue;
      offer(index, i, target.left, node.polygon);
      offer(index, i, target.right, node.polygon);
    }
  }

  void forget_last_run() {
    for (const uint32_t polygon : memory.touched_) memory.targets_[polygon] = {};
    memory.touched_.clear();
    memory.open_.clear();
    nodes.clear();
  }

  bool reach_goal() {
    forget_last_run();
    for (const uint32_t number : navmesh.links.teleports)
      by_teleporter = min(by_teleporter, distance(navmesh.links.at(number).end, trip.goal));
    nodes.push_back({.polygon = query.start_polygon, .point = trip.start, .cost = 0, .rank = 0});
    push(0);
    auto& open = memory.open_;
    while (!open.empty()) {
      std::ranges::pop_heap(open, std::greater{});
      const uint32_t index = open.back().second;
      open.pop_back();
      if (index == goal) return true;
      if (!std::exchange(nodes[index].is_settled, true)) expand(index);
    }
    return false;
  }

  // Adds a node at the reachable point that is nearest to the goal, and returns it.
  uint32_t fall_short() {
    Node best{.polygon = query.start_polygon, .point = trip.start, .parent = 0};
    const uint32_t component = navmesh.component_of(query.start_polygon);
    for (uint32_t index = 0; index < nodes.size(); ++index) {
      const Node& node = nodes[index];
      if (!node.is_settled || navmesh.component_of(node.polygon) != component) continue;
      const Vec3 nearest = navmesh.from_cells(
          nearest_point(navmesh.polygons[node.polygon], navmesh.to_cells(trip.goal)));
      // A small gain is not worth a long walk.
      const auto rank_at = [&](Vec3 point) {
        return distance(point, trip.goal) + 0.02F * node.cost;
      };
      if (rank_at(nearest) >= best.rank) continue;
      const Toll walk = toll(node, nearest);
      if (walk.clear == 0 && toll(node, node.point).clear == 0 && index != 0) continue;
      const Vec3 way = nearest - node.point;
      const float reach = length(way) * walk.clear - (walk.is_free() ? 0 : 4 * corner_room);
      const Vec3 end = node.point + normalized(way) * max(reach, 0);
      if (rank_at(end) < best.rank)
        best = {.polygon = node.polygon, .point = end, .rank = rank_at(end), .parent = index};
    }
    nodes.push_back(best);
    return static_cast<uint32_t>(nodes.size() - 1);
  }

  Vec3 entry_of(const Node& node) const { return node.link != no_link ? node.left : node.point; }

  // Whether the walk to a node may as well leave out its parent.
  bool can_skip_parent(const Node& node) const {
    const Node& middle = nodes[node.parent];
    if (middle.parent == no_node || middle.link != no_link) return false;
    const Node& from = nodes[middle.parent];
    const Vec3 to = entry_of(node);
    const uint32_t polygon = node.link != no_link ? navmesh.links.at(node.link).from : node.polygon;
    if (!navmesh.is_in_sight(spot(from.polygon, from.point), spot(polygon, to))) return false;
    const Toll straight = toll(from, to);
    return !straight.is_barred &&
           straight.harm <= toll(from, middle.point).harm + toll(middle, to).harm;
  }

  void write_route(uint32_t last, BoundedList<Waypoint>& route) {
    // Turns the chain round, so that each `parent` is the node that follows.
    uint32_t next = no_node;
    for (uint32_t index = last; index != 0;) {
      while (can_skip_parent(nodes[index])) nodes[index].parent = nodes[nodes[index].parent].parent;
      next = std::exchange(index, std::exchange(nodes[index].parent, next));
    }
    for (; next != no_node && route.size() + 2 <= route.capacity(); next = nodes[next].parent) {
      const Node& node = nodes[next];
      route.push_back({entry_of(node)});
      if (node.link != no_link) route.push_back({node.point, node.link});
    }
  }
};

ObstacleSearch::ObstacleSearch(NavmeshSize most, Arena& arena)
    : targets_(arena.array<Targets>(most.polygons)),
      touched_(most.polygons, arena),
      nodes_((most.polygons > 0 ? spare_nodes : 0) + size_t{corners_per_polygon} * most.polygons +
                 most.links,
             arena),
      open_(2 * nodes_.capacity(), arena) {}

bool ObstacleSearch::find(const Query& query, BoundedList<Waypoint>& route) {
  route.clear();
  Run run{*this, query};
  if (run.reach_goal()) {
    run.write_route(run.goal, route);
    return true;
  }
  const uint32_t last = run.fall_short();
  const Trip shorter{query.trip.navmesh, query.trip.source, query.trip.start, nodes_[last].point};
  const Query again{shorter, query.obstacles, query.links, query.start_polygon,
                    nodes_[last].polygon};
  run.write_route(last, route);
  // That way was on course for the goal, and there may be a better one to where it ends.
  if (Run rerun{*this, again}; rerun.reach_goal()) {
    route.clear();
    rerun.write_route(rerun.goal, route);
  }
  return false;
}

}  // namespace fpssim
