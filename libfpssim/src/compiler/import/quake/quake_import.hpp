// Turning a map's entities into the parts of a level.
#pragma once

#include <span>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/import/level_file.hpp"
#include "compiler/import/quake/quake_surfaces.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/json.hpp"

namespace fpssim::quake {

// A player's origin is this far above its feet.
inline constexpr double origin_height = 24;
// Quake's 100 health is the 5 of an actor here.
inline constexpr double health_scale = 5.0 / 100;
// Of platforms, zones, pickups and triggers, each. It leaves room for the scenario's own.
inline constexpr size_t max_imported = 1000;
inline constexpr double longest_wait = 3600;

std::string label_of(const Entity& entity);

// One entity sets another off, at once or by way of relays.
struct Firing {
  const Entity* source;
  const Entity* target;
  double delay = 0;  // s
};

// The statements that firing an entity runs, and those that undo them after `seconds`.
struct Response {
  std::vector<std::string> now;
  std::vector<std::string> later = {};
  double seconds = 0;
};

struct Wiring {
  std::map<const Entity*, std::vector<Firing>> from;
  std::map<const Entity*, std::vector<Firing>> at;
  std::map<const Entity*, Response> responses;  // of those that have been imported
};

// What the entities' converters share. They throw an Error to leave an entity out.
class Importer {
 public:
  Importer(LevelParts& parts, const Source& source, const LevelFile& file, const MeshFrame& frame);

  Game game() const { return source_.game; }
  bool with_flags() const { return with_flags_; }
  double metres(double units) const { return units * frame_.scale; }
  // These refuse a point past the limits of a level.
  WorldPoint world(Point point) const;
  Json json(Point point) const;

  // Such as "door.12", by its place in the file.
  std::string name_for(std::string_view role, const Entity& entity) const;

  // Only these can be targets.
  void take_names(std::span<const Entity* const> entities);
  // Those whose "targetname" is this one's "target".
  std::span<const Entity* const> targets_of(const Entity& entity) const;
  const Entity& target_of(const Entity& entity) const;

  // Its solid and clip shapes become part of the level.
  void add_fixed(const Entity& entity);
  // After the last add_fixed. The first surface straight down, within `reach`.
  std::optional<Point> floor_under(Point point, double reach);

  // After the last add_platform. The same, on the platforms as they start.
  struct Deck {
    Point place;
    std::string platform;  // its name
    Point platform_position;
  };
  std::optional<Deck> deck_under(Point point, double reach);

  void add_spawn(Point feet, double yaw, int32_t team);
  void add(const std::string& list, const Json& object);
  // A zone with the shape of the hull of `corners`.
  void add_zone(Json zone, std::span<const Point> corners);
  void add_platform(Json platform, std::span<const Facet> facets);
  void take_moving_facets(size_t count);

  template <class Work>
  void unless_faulty(const Entity& entity, Work work) {
    try {
      work();
    } catch (const Error& error) {
      leave_out(label_of(entity) + " (" + error.what() + ")");
    }
  }
  void leave_out(const std::string& what) { ++left_out_[what]; }
  void list_left_out();
  void set_gravity(double units);

  Wiring wiring;

 private:
  void add_facets(std::span<const Facet> facets, Contents contents);

  LevelParts& parts_;
  const Source& source_;
  uint32_t layers_;
  bool with_flags_;
  MeshFrame frame_;
  std::map<std::string, std::vector<const Entity*>> by_name_;
  size_t moving_facets_ = 0;
  std::vector<Triangle> fixed_;  // in the map's units
  std::optional<BakedMesh> floors_;
  std::map<size_t, BakedMesh> decks_;  // likewise, by their index among the objects
  std::map<std::string, size_t> object_counts_;
  std::map<std::string, size_t> left_out_;
};

constexpr bool blocks(Contents contents) {
  return contents == Contents::solid || contents == Contents::clip;
}

constexpr bool is_liquid(Contents contents) {
  return contents == Contents::water || contents == Contents::slime || contents == Contents::lava;
}

using Converters = std::map<std::string, void (*)(Importer&, const Entity&)>;

// Each of these returns whether the entity was of a kind that it takes.
bool convert(const Converters& converters, Importer& importer, const Entity& entity);
bool add_spawn_point(Importer& importer, const Entity& entity);
bool add_trigger(Importer& importer, const Entity& entity);
bool add_mover(Importer& importer, const Entity& entity);
bool add_flag(Importer& importer, const Entity& entity);

void add_lava_and_slime(Importer& importer, const Entity& entity);
void add_water_and_ladders(Importer& importer, const Entity& entity);
// Whether it moves or kills whoever touches the source, which a zone does by itself.
bool acts_by_zone(const Firing& firing);
void add_zones_for(Importer& importer, const Firing& firing);

// These take their own from among `entities`.
void add_doors(Importer& importer, std::span<const Entity* const> entities);
void add_items(Importer& importer, std::span<const Entity* const> entities);

bool is_door(const Entity& entity);
// Nothing for an entity of another kind. A spawn point for anybody has -1.
std::optional<int32_t> spawn_team(const Entity& entity);
std::optional<int32_t> flag_team(const Entity& entity);

// Such a one serves better as part of the level, where routes can lead over it.
bool barely_moves(const Entity& entity);

// The corners of each brush of a trigger.
using Volumes = std::vector<std::vector<Point>>;
Volumes required_volumes(const Entity& trigger);
Box box_of(const Volumes& volumes);

}  // namespace fpssim::quake
