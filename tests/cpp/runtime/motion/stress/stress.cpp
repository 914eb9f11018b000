#include "runtime/motion/stress/stress.hpp"

#include "runtime/motion/stress/judge.hpp"
#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

constexpr std::array rates{30, 60, 60, 120, 240};
constexpr double episode_seconds = 8;

// A level, and a world on it for each tick rate.
struct Arena {
  explicit Arena(const StressLevel& level) : terrain(level.facets) {
    Random random(0);
    sky = terrain.any_surface_point(random);
    sky.z = terrain.highest() + 10;
    std::string actors = actor_json({sky}, {});
    for (size_t i = 0; i < level.bystanders.size(); ++i) {
      append(actors, actor_json({sky + Point{0, 0, 10.0 * (i + 1)}, R"("mode":"fly")"}, {}));
    }
    for (const int rate : rates) {
      Walker& walker = walkers.emplace_back(level.json, actors, rate);
      add_bystanders(walker, level.bystanders);
    }
  }

  // One that finds no room stays in the sky.
  void add_bystanders(Walker& walker, const std::vector<Point>& places) {
    terrain.bystanders.clear();
    uint32_t id = 2;
    for (const Point& p : places) {
      const fps_placement placement{{p.x, p.y, p.z}};
      fps_world_teleport(walker.world(), id, &placement, sizeof placement, nullptr);
      terrain.bystanders.push_back(observe(walker.actor(id++)).body);
    }
  }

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
    choose_body();
    if (!find_start()) return;
    Judge judge(arena_.terrain, can_);
    for (int i = 0; i < walker_.ticks(episode_seconds); ++i) {
      const Tick tick = next_tick();
      ++report.ticks;
      report.grounded_ticks += tick.after.grounded ? 1 : 0;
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

  void choose_body() {
    walker_.place(arena_.sky);
    walker_.tick();
    walker_.set("body.height", "4");
    const double radius = choose("body.radius", 0.3, 0.1F, 0.8F);
    set("body.height", 2 * radius + (one_in(3) ? std::max(draw(-0.3F, 2), 1e-6) : 1.15));
    walk_speed_ = choose("movement.walk_speed", 4, 0.5F, 10);
    run_speed_ = choose("movement.run_speed", 8, 5, 30);
    choose("movement.acceleration", 25, 5, 300);
    choose("movement.air_acceleration", 10, 0, 50);
    set("movement.collision_iterations", one_in(8) ? 1 + random_.below(8) : 4);
    set("movement.max_contacts", one_in(16) ? 1 + random_.below(8) : 50);
    can_ = {1.0 / rates.at(rate_), 9.8 * choose("movement.gravity_multiplier", 1.5, 0.5F, 3),
            choose("movement.jump_speed", 6, 2, 12),
            choose("movement.max_step_height", 0.3, 0.05F, 0.7F)};
  }

  bool find_start() {
    const auto speed = static_cast<float>(one_in(8) ? std::pow(10, draw(0, 2.5F)) : 0);
    const Point velocity{draw(-speed, speed), draw(-speed, speed), draw(-speed, speed)};
    for (int i = 0; i < 50; ++i) {
      const Point feet =
          arena_.terrain.any_surface_point(random_) + Point{draw(-1, 1), draw(-1, 1), draw(0, 1)};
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
    hold_ticks_ = 1 + walker_.ticks(one_in(3) ? draw(1, 3) : draw(0, 0.5F));
    held_ticks_ = 0;
  }

  bool happened(fps_event_kind kind) const {
    std::array<fps_event, 8> events{};
    size_t count = 0;
    fps_world_events(walker_.world(), events.data(), sizeof(fps_event), events.size(), &count,
                     nullptr);
    return std::any_of(events.begin(), events.end(),
                       [&](const fps_event& event) { return event.kind == kind; });
  }

  Tick next_tick() {
    const bool jump_was_held = input_.jump != 0;
    if (held_ticks_ == hold_ticks_) choose_input();
    Tick tick{observe(walker_.self())};
    walker_.tick(input_, heading_);
    tick.after = observe(walker_.self());
    const double speed = walker_.self().crouched != 0 ? 2 : input_.run ? run_speed_ : walk_speed_;
    tick.wish = turned({speed * input_.forward, 0, 0}, heading_);
    tick.pressed_jump = input_.jump != 0 && !jump_was_held;
    tick.jumped = tick.pressed_jump && happened(FPS_EVENT_JUMP);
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

void stress_clutter(uint64_t first, uint64_t ticks, StressReport& report) {
  constexpr uint64_t ticks_per_level = 25'000;
  for (uint64_t level = first / episodes_per_clutter; report.ticks < ticks; ++level) {
    stress(cluttered_level(level), level * episodes_per_clutter, ticks_per_level, report);
  }
}

}  // namespace fpssim::testing
