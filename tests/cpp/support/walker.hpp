// One actor on a small stage, driven through the C API. A stage may be turned about the origin;
// tests give and read everything in its unturned frame.
#pragma once

#include <fpssim/fpssim.h>

#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/distances.hpp"

namespace fpssim::testing {

inline std::string written(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.12g", value);
  return text.data();
}

inline std::string written(Point p) {
  return "[" + written(p.x) + "," + written(p.y) + "," + written(p.z) + "]";
}

inline void append(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ",") + item;
}

struct Stage {
  struct Box {
    Point low;
    Point high;
    unsigned layers;
  };
  std::vector<Box> boxes;
  std::vector<Facet> facets;

  Stage& box(Point low, Point high, unsigned layers = 1) {
    boxes.push_back({low, high, layers});
    return *this;
  }
  Stage& floor() { return box({-60, -60, -1}, {60, 60, 0}); }
  Stage& quad(Point a, Point b, Point c, Point d) {
    facets.push_back({a, b, c});
    facets.push_back({a, c, d});
    return *this;
  }
  Stage& wall(Point from, Point to, double height = 6) {
    return quad(from, to, to + Point{0, 0, height}, from + Point{0, 0, height});
  }
  // It rises along +x from `foot`.
  Stage& slope(double degrees, Point foot = {}, double length = 40) {
    const Point top = foot + Point{cosine(degrees), 0, sine(degrees)} * length;
    const Point side{0, 50, 0};
    return quad(foot - side, top - side, top + side, foot + side);
  }

  std::string json(double turn) const {
    std::string solids;
    for (const auto& [low, high, layers] : boxes) {
      const Point middle = turned((low + high) * 0.5, turn);
      const Point half = (high - low) * 0.5;
      append(solids, R"({"min":)" + written(middle - half) + R"(,"max":)" + written(middle + half) +
                         R"(,"yaw":)" + written(turn) + R"(,"layers":)" + written(layers) + "}");
    }
    std::string vertices;
    std::string triangles;
    double next = 0;
    for (const Facet& facet : facets) {
      for (const Point& corner : facet) append(vertices, written(turned(corner, turn)));
      append(triangles, written(Point{next, next + 1, next + 2}));
      next += 3;
    }
    return R"({"navmesh":false,"boxes":[)" + solids + R"(],"meshes":[{"vertices":[)" + vertices +
           R"(],"triangles":[)" + triangles + "]}]}";
  }
};

struct Trial {
  int rate = 60;
  double turn = 0;
  double radius = 0.3;
  double height = 1.75;
};

inline std::string written(const Trial& t) {
  return written(t.rate) + " Hz, turned " + written(t.turn) + ", radius " + written(t.radius);
}

// `body`, `movement` and `keys` are members of JSON objects, without the braces.
struct Role {
  Point position;
  std::string movement;
  std::string body;
  std::string keys;
};

inline std::string actor_json(const Role& role, const Trial& trial) {
  std::string body = role.body;
  append(body, R"("radius":)" + written(trial.radius) + R"(,"height":)" + written(trial.height));
  std::string keys = role.keys;
  append(keys, R"("archetype":"player","position":)" + written(turned(role.position, trial.turn)));
  return "{" + keys + R"(,"body":{)" + body + R"(},"movement":{)" + role.movement + "}}";
}

class Walker {
 public:
  Walker(const Stage& stage, const Trial& trial, const Role& role = {},
         const std::vector<Role>& others = {})
      : trial_(trial) {
    std::string actors = actor_json(role, trial);
    for (const Role& other : others) append(actors, actor_json(other, trial));
    open(stage.json(trial.turn), actors);
  }
  Walker(const std::string& level, const std::string& actors, int rate,
         const std::string& objects = "")
      : trial_{rate} {
    open(objects.empty() ? level : level + "," + objects, actors);
  }

  // Holds an input for one tick, or for a time, while facing `heading`.
  void tick(fps_input input = {}, double heading = 0) {
    input.use_aim = 1;
    input.aim[0] = static_cast<float>(heading + trial_.turn);
    const Point before = at();
    check(fps_world_step(world_.get(), &input, sizeof input, nullptr, 1, 1, &error_));
    self_ = actor(1);
    moved_ = at() - before;
  }
  void hold(double seconds, fps_input input = {}, double heading = 0) {
    for (int i = 0; i < ticks(seconds); ++i) tick(input, heading);
  }

  // False if there is no room.
  bool place(Point position, Point velocity = {}) {
    const Point p = turned(position, trial_.turn);
    const Point v = turned(velocity, trial_.turn);
    const fps_placement placement{
        {p.x, p.y, p.z},
        {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}};
    const fps_status status =
        fps_world_teleport(world_.get(), 1, &placement, sizeof placement, &error_);
    self_ = actor(1);
    return status == FPS_OK;
  }
  void set(const char* parameter, const std::string& value) {
    check(fps_world_set(world_.get(), 1, parameter, value.c_str(), &error_));
    self_ = actor(1);
  }

  int ticks(double seconds) const { return static_cast<int>(std::lround(seconds * trial_.rate)); }
  fps_world* world() const { return world_.get(); }
  const fps_actor& self() const { return self_; }
  fps_actor actor(uint32_t id) {
    fps_actor out{};
    check(fps_world_actor(world_.get(), id, &out, sizeof out, &error_));
    return out;
  }
  Point at() const { return unturned(self_.position); }
  Point at(uint32_t id) { return unturned(actor(id).position); }
  Point velocity() const { return unturned(self_.velocity); }
  Point moved() const { return moved_; }
  // The last tick's move, in metres a second.
  Point pace() const { return moved_ * trial_.rate; }

 private:
  void check(fps_status status) const {
    if (status != FPS_OK) throw std::runtime_error(error_.message);
  }

  void open(const std::string& level, const std::string& actors) {
    const std::string text = R"({"format":1,"rules":{"mode":"sandbox"},"tick_rate":)" +
                             written(trial_.rate) + R"(,"level":)" + level + R"(,"actors":[)" +
                             actors + "]}";
    fps_scenario* scenario = nullptr;
    check(
        fps_scenario_from_bytes(text.data(), text.size(), nullptr, nullptr, 0, &scenario, &error_));
    fps_world* world = nullptr;
    const fps_status status = fps_world_create(scenario, nullptr, 0, &world, &error_);
    fps_scenario_destroy(scenario);
    check(status);
    world_.reset(world);
    self_ = actor(1);
  }

  template <class Triple>
  Point unturned(const Triple& v) const {
    const Point p{v[0], v[1], v[2]};
    return trial_.turn == 0 ? p : turned(p, -trial_.turn);
  }

  Trial trial_;
  fps_error error_{};
  std::unique_ptr<fps_world, void (*)(fps_world*)> world_{nullptr, fps_world_destroy};
  fps_actor self_{};
  Point moved_;
};

inline constexpr fps_input walking{.forward = 1};
inline constexpr fps_input running{.forward = 1, .run = 1};
inline constexpr fps_input creeping{.forward = 0.1F};
inline constexpr fps_input jumping{.jump = 1};
inline constexpr fps_input crouching{.crouch = 1};

// How far above its start one jump takes it.
inline double jump_height(Walker& walker) {
  const double start = walker.at().z;
  double apex = start;
  for (int i = 0; i < walker.ticks(1); ++i) {
    walker.tick(jumping);
    apex = std::max(apex, walker.at().z);
  }
  return apex - start;
}

}  // namespace fpssim::testing
