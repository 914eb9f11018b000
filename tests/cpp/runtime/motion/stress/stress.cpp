#include "runtime/motion/stress/stress.hpp"

#include <span>

#include "runtime/motion/stress/judge.hpp"
#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

constexpr std::array rates{30, 60, 60, 120, 240};
constexpr double episode_seconds = 8;

// A level, and a world on it for each tick rate.
struct Arena {
  explicit Arena(const StressLevel& its_level) : level(its_level), terrain(level.facets) {
    Random random(0);
    sky = terrain.any_surface_point(random);
    sky.z = terrain.highest() + 10;
    std::string actors = actor_json({sky}, {});
    for (size_t i = 0; i < level.bystanders.size(); ++i) {
      append(actors, actor_json({sky + Point{0, 0, 10.0 * (i + 1)}, R"("mode":"fly")"}, {}));
    }
    for (const int rate : rates)
      add_bystanders(walkers.emplace_back(level.json, actors, rate, level.objects));
  }

  bool is_furnished() const { return !level.objects.empty(); }

  // One that finds no room stays in the sky.
  void add_bystanders(Walker& walker) {
    uint32_t id = 2;
    for (const Point& p : level.bystanders) {
      const fps_placement placement{{p.x, p.y, p.z}};
      fps_world_teleport(walker.world(), id++, &placement, sizeof placement, nullptr);
    }
    look_round(walker);
  }

  // Tells the terrain where everything but the level is now.
  void look_round(Walker& walker) {
    terrain.bystanders.clear();
    for (auto* list : {&terrain.blocks, &terrain.ladders, &terrain.pools}) list->clear();
    for (uint32_t i = 0; i < level.bystanders.size(); ++i)
      terrain.bystanders.push_back(observe(walker.actor(2 + i)).body);
    std::array<fps_object, 32> objects{};
    size_t count = 0;
    fps_world_objects(walker.world(), objects.data(), sizeof(fps_object), objects.size(), &count,
                      nullptr);
    const auto point = [](const auto& v) { return Point{v[0], v[1], v[2]}; };
    for (const fps_object& object : std::span(objects).first(count)) {
      // A prop that has fallen out of the level keeps its place in the list.
      const Block block{point(object.position) + Point{0, 0, object.active != 0 ? 0 : 1e6},
                        point(object.size), object.yaw};
      if (object.kind == FPS_OBJECT_ZONE) {
        (object.zone_kind == FPS_ZONE_WATER ? terrain.pools : terrain.ladders).push_back(block);
      } else if (object.shape == FPS_SHAPE_SPHERE) {
        terrain.bystanders.push_back({block.position, block.size.x / 2, block.size.x});
      } else {
        terrain.blocks.push_back(block);
      }
    }
  }

  // The same after a tick. Returns how far the things within the body's reach have moved.
  double follow_things(Walker& walker, const Tick& tick) {
    const std::vector<Body> bystanders = terrain.bystanders;
    const std::vector<Block> blocks = terrain.blocks;
    look_round(walker);
    double farthest = 0;
    const auto note = [&](const auto& thing, Point moved) {
      const double gap =
          std::min(gap_between(tick.before.body, thing), gap_between(tick.after.body, thing));
      if (gap <= norm(tick.move()) + norm(moved) + 0.05) farthest = std::max(farthest, norm(moved));
    };
    for (size_t i = 0; i < blocks.size(); ++i)
      note(blocks[i], terrain.blocks[i].position - blocks[i].position);
    for (size_t i = 0; i < bystanders.size(); ++i)
      note(bystanders[i], terrain.bystanders[i].feet - bystanders[i].feet);
    return farthest;
  }

  const StressLevel& level;
  Terrain terrain;
  Point sky;
  std::vector<Walker> walkers;
};

class Episode {
 public:
  Episode(Arena& arena, uint64_t number, bool traced)
      : arena_(arena),
        number_(number),
        traced_(traced),
        random_(number),
        rate_(random_.below(rates.size())),
        walker_(arena.walkers[rate_]) {}

  void play(StressReport& report) {
    if (arena_.is_furnished()) start_again();
    choose_body();
    if (!find_start()) return;
    arena_.look_round(walker_);
    Judge judge(arena_.terrain, can_);
    for (int i = 0; i < walker_.ticks(episode_seconds); ++i) {
      const Tick tick = next_tick();
      ++report.ticks;
      report.grounded_ticks += tick.after.grounded ? 1 : 0;
      report.climbing_ticks += judge.may_climb(tick) && !tick.after.grounded ? 1 : 0;
      report.swimming_ticks += judge.may_swim(tick) ? 1 : 0;
      report.jostled_ticks += tick.jostle > 0 ? 1 : 0;
      if (traced_) print(i, tick);
      if (const char* fault = judge.fault(tick)) {
        report.faults.push_back(std::string(fault) + ": episode " + std::to_string(number_) +
                                ", tick " + std::to_string(i) + ", at " + written(walker_.at()));
        break;
      }
      if (walker_.at().z < arena_.terrain.lowest() - 1) break;
    }
    report.deepest = std::max(report.deepest, judge.deepest());
  }

 private:
  bool one_in(uint32_t n) { return random_.below(n) == 0; }
  double draw(float low, float high) { return random_.between(low, high); }

  // Two times in three, the default.
  double choose(const char* key, double usual, float low, float high) {
    return set(key, one_in(3) ? draw(low, high) : usual);
  }
  double set(const char* key, double value) {
    walker_.set(key, written(value));
    if (traced_) std::printf("%s %g\n", key, value);
    return value;
  }

  // Props keep where they were pushed, and an episode must not depend on the one before.
  void start_again() {
    fps_world_reset(walker_.world(), &number_, 0, nullptr);
    arena_.add_bystanders(walker_);
  }

  void choose_body() {
    walker_.place(arena_.sky);
    walker_.tick();
    walker_.set("body.height", "4");
    const double radius = choose("body.radius", 0.3, 0.1F, 0.8F);
    const double height =
        set("body.height", 2 * radius + (one_in(3) ? std::max(draw(-0.3F, 2), 1e-6) : 1.15));
    walk_speed_ = choose("movement.walk_speed", 4, 0.5F, 10);
    run_speed_ = choose("movement.run_speed", 8, 5, 30);
    choose("movement.acceleration", 25, 5, 300);
    choose("movement.air_acceleration", 10, 0, 50);
    set("movement.collision_iterations", one_in(8) ? 1 + random_.below(8) : 4);
    set("movement.max_contacts", one_in(16) ? 1 + random_.below(8) : 50);
    can_ = {1.0 / rates.at(rate_), 9.8 * choose("movement.gravity_multiplier", 1.5, 0.5F, 3),
            choose("movement.jump_speed", 6, 2, 12),
            choose("movement.max_step_height", 0.3, 0.05F, 0.7F), walk_speed_};
    if (!arena_.is_furnished()) return;
    can_.climb_speed = choose("movement.climb_speed", 3, 0.5F, 8);
    can_.swim_speed = choose("movement.swim_speed", 2.5, 0.5F, 8);
    can_.eye_height = set("body.eye_height", 0.9 * height);
    can_.swim_depth = height * 25 / 56;
    can_.is_quake = one_in(3);
    walker_.set("movement.mode", can_.is_quake ? R"("quake")" : R"("walk")");
    if (traced_ && can_.is_quake) std::puts("movement.mode quake");
  }

  Point any_place() {
    const Terrain& terrain = arena_.terrain;
    if (!arena_.is_furnished() || one_in(3)) return terrain.any_surface_point(random_);
    const std::vector<Block>& list = one_in(2) ? terrain.ladders : terrain.blocks;
    const Block& block = list[random_.below(static_cast<uint32_t>(list.size()))];
    return block.position + Point{0, 0, block.size.z * draw(0.3F, 1)};
  }

  bool find_start() {
    const auto speed = static_cast<float>(one_in(8) ? std::pow(10, draw(0, 2.5F)) : 0);
    const Point velocity{draw(-speed, speed), draw(-speed, speed), draw(-speed, speed)};
    for (int i = 0; i < 50; ++i) {
      const Point feet = any_place() + Point{draw(-1, 1), draw(-1, 1), draw(0, 1)};
      if (walker_.place(feet, velocity)) return true;
    }
    return false;
  }

  void choose_input() {
    const bool turns_back = one_in(4);
    heading_ = turns_back ? heading_ + 180 : one_in(4) ? 45 * random_.below(8) : draw(0, 360);
    input_ = {.forward = one_in(6)   ? 0
                         : one_in(5) ? random_.between(0.05F, 1)
                                     : 1,
              .jump = one_in(3),
              .run = one_in(3),
              .crouch = one_in(8)};
    if (arena_.is_furnished()) {
      input_.up = one_in(3) ? random_.between(-1, 1) : 0;
      input_.aim[1] = one_in(2) ? random_.between(-85, 85) : 0;
    }
    hold_ticks_ = 1 + walker_.ticks(one_in(3) ? draw(1, 3) : draw(0, 0.5F));
    held_ticks_ = 0;
  }

  bool happened(fps_event_kind kind) const {
    std::array<fps_event, 32> events{};
    size_t count = 0;
    fps_world_events(walker_.world(), events.data(), sizeof(fps_event), events.size(), &count,
                     nullptr);
    return std::any_of(events.begin(), events.end(), [&](const fps_event& event) {
      return event.kind == kind && event.actor == 1;
    });
  }

  Point stroke() const {
    const double up = input_.up != 0 ? input_.up : input_.crouch != 0 ? -1 : 0;
    const double pitch = up != 0 ? 0 : input_.aim[1];
    return turned({cosine(pitch), 0, sine(pitch)}, heading_) * input_.forward + Point{0, 0, up};
  }

  Tick next_tick() {
    const bool jump_was_held = input_.jump != 0;
    if (held_ticks_ == hold_ticks_) choose_input();
    Tick tick{observe(walker_.self())};
    walker_.tick(input_, heading_);
    tick.after = observe(walker_.self());
    const bool crouches = walker_.self().crouched != 0 && (!can_.is_quake || tick.before.stands());
    const double speed = crouches ? 2 : input_.run ? run_speed_ : walk_speed_;
    tick.stroke = stroke();
    if (arena_.is_furnished()) tick.jostle = arena_.follow_things(walker_, tick) / can_.dt;
    tick.holds_jump = input_.jump != 0;
    tick.wish = turned({speed * input_.forward, 0, 0}, heading_);
    tick.pressed_jump = input_.jump != 0 && !jump_was_held;
    tick.jumped = tick.holds_jump && happened(FPS_EVENT_JUMP);
    tick.landed = !tick.before.stands() && happened(FPS_EVENT_LAND);
    tick.held_for = can_.dt * held_ticks_++;
    return tick;
  }

  void print(int index, const Tick& tick) const {
    const auto show = [](const char* name, Point p) {
      std::printf(" %s %.5f %.5f %.5f", name, p.x, p.y, p.z);
    };
    std::printf("%d/%d %s%s", index, rates.at(rate_), tick.jumped ? "jump " : "",
                tick.after.sliding    ? "slide"
                : tick.after.grounded ? "stand"
                                      : "air");
    show("at", tick.after.body.feet);
    show("velocity", tick.after.velocity);
    show("normal", tick.after.ground_normal);
    show("wish", tick.wish);
    if (arena_.is_furnished()) {
      show("stroke", tick.stroke);
      std::printf(" jostle %.3f%s", tick.jostle, tick.holds_jump ? " holds jump" : "");
    }
    std::printf("\n");
  }

  Arena& arena_;
  uint64_t number_;
  bool traced_;
  Random random_;
  uint32_t rate_;
  Walker& walker_;
  Abilities can_;
  double walk_speed_ = 0;
  double run_speed_ = 0;
  fps_input input_{};
  double heading_ = 0;
  int hold_ticks_ = 0;
  int held_ticks_ = 0;
};

}  // namespace

void stress(const StressLevel& level, uint64_t first, uint64_t ticks, StressReport& report) {
  Arena arena(level);
  const uint64_t end = report.ticks + ticks;
  for (uint64_t episode = first; report.ticks < end; ++episode) {
    Episode(arena, episode, false).play(report);
  }
}

void trace_episode(const StressLevel& level, uint64_t episode) {
  Arena arena(level);
  StressReport report;
  Episode(arena, episode, true).play(report);
  for (const std::string& fault : report.faults) std::printf("%s\n", fault.c_str());
}

void stress_clutter(LevelMaker make, uint64_t first, uint64_t ticks, StressReport& report) {
  constexpr uint64_t ticks_per_level = 25'000;
  for (uint64_t level = first / episodes_per_clutter; report.ticks < ticks; ++level) {
    stress(make(level), level * episodes_per_clutter, ticks_per_level, report);
  }
}

}  // namespace fpssim::testing
