// Ways from one navmesh polygon to another that leave the mesh. Each leads one way only.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/math/vec3.hpp"

namespace fpssim {

// The numbers are stored in files. A `walk` may lead over an edge, which makes it a drop.
enum class LinkKind : uint8_t {
  walk = 0,
  jump = 1,
  launch = 2,
  teleport = 3,
  lift = 4,
  ladder = 5,
  swim = 6
};

// How far along a link a body is. The numbers are part of the state.
enum class LinkStage : uint8_t { none = 0, run_up = 1, onward = 2, riding = 3 };

// A set of kinds.
using LinkKinds = uint32_t;
constexpr LinkKinds kind_bit(LinkKind kind) { return 1U << static_cast<uint32_t>(kind); }
inline constexpr LinkKinds all_link_kinds = 2 * kind_bit(LinkKind::swim) - 1;

constexpr bool is_through_medium(LinkKind kind) {
  return kind == LinkKind::ladder || kind == LinkKind::swim;
}

// Positions are in metres from the level's origin.
struct Link {
  LinkKind kind = LinkKind::walk;
  uint32_t from = 0;  // polygons
  uint32_t to = 0;
  uint32_t platform = 0;  // the index of a lift, or of the zone that it climbs or swims in
  Vec3 start;
  Vec3 via;  // what it heads for from the start
  Vec3 end;
  Vec3 effect;      // a launch's velocity, a lift's offset on boarding, or the highest bank
  Vec3 ride;        // how far a lift carries it
  float speed = 0;  // toward `via`; in a medium, that of climbing or swimming
  float takeoff = unlimited;  // it jumps this far from the start
  float coast = 0;            // seconds of flight before it steers
  float seconds = 0;          // that the whole link takes
  float board_lead = 0;       // seconds from the start to the rim of a lift's deck
  float exit_lead = 0;        // seconds from the deck's middle to its rim
};

// Links are numbered from 1 in 16 bits.
inline constexpr uint32_t no_link = 0;
constexpr size_t max_links(size_t polygon_count) {
  return polygon_count < 3800 ? 4096 + 16 * polygon_count : 65'535;
}

// The most that any navmesh of a model has. Searches size their memory by it.
struct NavmeshSize {
  uint32_t polygons = 0;
  uint32_t links = 0;
};
constexpr NavmeshSize room_for_any_links(size_t polygons) {
  return {static_cast<uint32_t>(polygons), static_cast<uint32_t>(max_links(polygons))};
}

// As a distance to walk. A little is added, so that walking wins where it is about as short.
inline float cost_of(const Link& link) {
  constexpr float bother = 2;
  if (link.kind == LinkKind::teleport) return distance(link.start, link.via) + bother;
  const float way = distance(link.start, link.end);
  return bother + (link.kind == LinkKind::lift ? max(way, link.seconds * link.speed) : way);
}

// Links by their number, and by the polygon that they leave.
struct LinkTable {
  std::span<const Link> all;
  std::span<const uint32_t> first_from;  // by polygon, the number of one link that leaves it
  std::span<const uint32_t> next;        // by index, that of another from the same polygon
  std::span<const uint32_t> teleports;   // the numbers of those of that kind

  const Link& at(uint32_t number) const { return all[number - 1]; }
};

}  // namespace fpssim
