// The input's bytes choose calls and their arguments. A refused call must change nothing, and
// what was recorded must verify.
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler/scenario/reference.hpp"
#include "compiler/support/json.hpp"
#include "support.hpp"

namespace fpssim::testing {
namespace {

class Choices {
 public:
  explicit Choices(std::string_view data) : rest_(data) {}

  bool any_left() const { return !rest_.empty(); }
  uint32_t below(uint32_t limit) {
    if (rest_.empty()) return 0;
    return static_cast<uint8_t>(std::exchange(rest_, rest_.substr(1))[0]) % limit;
  }
  uint8_t flag() { return static_cast<uint8_t>(below(2)); }
  float number() {
    constexpr std::array<float, 12> edges{NAN,  INFINITY, -INFINITY, 3e38F, -3e38F, 1e-40F,
                                          1e9F, 9999,     -9999,     999,   0,      -0.0F};
    const uint32_t choice = below(256);
    return choice < edges.size() ? edges[choice] : (static_cast<float>(choice) - 128) / 16;
  }
  template <class T, size_t N>
  void fill(T (&numbers)[N]) {
    for (T& each : numbers) each = number();
  }
  const char* one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(static_cast<uint32_t>(words.size()))];
  }
  // A struct's size as an older, a newer or a careless caller might give it.
  size_t size_of(size_t whole) {
    return below(8) != 0 ? whole : below(static_cast<uint32_t>(whole));
  }

 private:
  std::string_view rest_;
};

class Caller {
 public:
  explicit Caller(std::string_view data) : choose_(data) {}

  void run() {
    const bool records = choose_.below(4) == 0;
    const std::string path = scratch_file("calls.fpsr", "");
    if (records) call(fps_world_record, world(), path.c_str(), choose_.flag());
    for (int calls = 0; choose_.any_left() && calls < 60; ++calls) {
      const uint64_t before = fps_world_hash(world());
      const bool is_query = choose_.below(4) == 0;
      const bool may_change = is_query ? (query(), false) : change();
      if (!may_change && fps_world_hash(world()) != before) fail("a query or a refusal changed it");
    }
    check_round_trip(world());
    if (!records) return;
    call(fps_world_stop_recording, world());
    fps_verification result{};
    call(fps_replay_verify, create(fps_replay_destroy, fps_replay_load, path.c_str()).get(),
         nullptr, &result, sizeof result);
    if (result.ok == 0) fail(result.message);
  }

 private:
  static const fps_scenario* scenario() {
    constexpr const char* logic = R"({
        "variables": {"world": {"alarm": 0}, "team": {"banked": 0}, "actor": {"keys": 0}},
        "triggers": [{"on": "signal", "delay": 0.1, "do": "actor.keys += amount"}],
        "props[0].copies": 2, "capacity.user_bytes": 12})";
    static const auto loaded = create(
        fps_scenario_destroy, fps_scenario_replace,
        load(FPSSIM_SOURCE_DIR "/tests/corpus/golden/workshop.fpsm").get(), logic, nullptr, 0);
    return loaded.get();
  }

  fps_world* world() const { return world_.get(); }
  uint32_t actor() { return choose_.below(12); }
  int32_t team() {
    return choose_.below(8) != 0 ? static_cast<int32_t>(choose_.below(8)) - 4 : FPS_NO_TEAM;
  }
  const char* object() {
    return choose_.one_of({"crate", "crate#1", "lift", "pad", "kit", "spawner.0", "'", nullptr});
  }

  fps_input input() {
    fps_input input{choose_.number(), choose_.number(), choose_.number(), choose_.number(),
                    choose_.number()};
    choose_.fill(input.aim);
    const uint32_t bits = choose_.below(256);
    input.use_aim = bits & 1U;
    input.jump = bits & 2U;
    input.run = bits & 4U;
    input.crouch = bits & 8U;
    input.fire = bits & 16U;
    input.reload = bits & 32U;
    input.fresh = bits & 64U;
    input.use = bits & 128U;
    input.weapon_slot = choose_.below(10);
    return input;
  }

  fps_placement placement() {
    fps_placement placement{};
    choose_.fill(placement.position);
    choose_.fill(placement.velocity);
    placement.yaw = placement.pitch = choose_.number();
    placement.position_kind = choose_.below(4);
    placement.use_yaw = placement.use_pitch = choose_.flag();
    return placement;
  }

  bool set_parameter() {
    static const Json rows = Json::parse(describe_parameters());
    const Json& row = rows[(choose_.below(256) + 256 * choose_.flag()) % rows.size()];
    const std::string path = row["group"].get<std::string>() + "." + row["name"].get<std::string>();
    const Json value = row.contains("choices")
                           ? row["choices"][choose_.below(row["choices"].size())]
                       : choose_.flag() != 0 ? row.value(choose_.one_of({"min", "max"}), Json())
                                             : Json(choose_.number());
    const char* other = choose_.one_of({nullptr, nullptr, nullptr, "false", "null", "[1, 1, 2]"});
    return attempt(fps_world_set, world(), actor(),
                   choose_.below(16) == 0 ? "health" : path.c_str(),
                   other != nullptr ? other : value.dump().c_str());
  }

  bool step() {
    const fps_input given = input();
    const uint32_t id = actor();
    const uint32_t* ids = choose_.flag() != 0 ? &id : nullptr;
    const size_t size = choose_.size_of(sizeof given);
    if (choose_.below(4) != 0)
      return attempt(fps_world_step, world(), &given, size, ids, choose_.flag(), choose_.below(20));
    return attempt(fps_stepper_advance, stepper_.get(), world(), choose_.number() / 20, &given,
                   size, ids, 1, nullptr, 0);
  }

  bool step_task() {
    static const auto task = create(fps_task_destroy, fps_task_create, scenario(), nullptr);
    float actions[9];
    choose_.fill(actions);
    std::vector<float> seen(4096);
    const fps_step step{nullptr, 1, choose_.below(4), actions, seen.data()};
    return attempt(fps_task_step_world, task.get(), world(), &step,
                   choose_.size_of(sizeof step) / 8 * 8);
  }

  bool run_statement() {
    double numbers[3];
    choose_.fill(numbers);
    const double* point = choose_.below(8) != 0 ? numbers : nullptr;
    const uint32_t id = actor();
    switch (choose_.below(17)) {
      case 0: return attempt(fps_world_heal, world(), id, choose_.number());
      case 1:
        return attempt(fps_world_give, world(), id,
                       choose_.one_of({"rifle", "shotgun", "pickup.2", "kit", "", nullptr}));
      case 2: return attempt(fps_world_push, world(), id, point);
      case 3: return attempt(fps_world_respawn, world(), id);
      case 4: return attempt(fps_world_set_team, world(), id, team());
      case 5: return attempt(fps_world_add_score, world(), team(), id != 0 ? team() : INT32_MAX);
      case 6: return attempt(fps_world_end, world(), team());
      case 7: return attempt(fps_world_open, world(), object());
      case 8: return attempt(fps_world_close, world(), object());
      case 9: return attempt(fps_world_enable, world(), object());
      case 10: return attempt(fps_world_disable, world(), object());
      case 11: return attempt(fps_world_spawn_object, world(), object(), point);
      case 12:
        return attempt(fps_world_order, world(), id,
                       choose_.one_of({"go_to", "follow", "attack", "hold", "", nullptr}),
                       choose_.flag() * actor(), choose_.flag() != 0 ? point : nullptr);
      case 13:
        return attempt(fps_world_signal, world(), choose_.one_of({"bell", "\xff", "", nullptr}), id,
                       choose_.number());
      case 14:
        return attempt(fps_world_set_variable, world(), choose_.below(4), team(),
                       choose_.one_of({"alarm", "banked", "keys", "", nullptr}), numbers[0]);
      case 15:
        return attempt(fps_world_set_user_bytes, world(), choose_.below(14), point,
                       choose_.below(14));
      default:
        return attempt(fps_world_run, world(),
                       choose_.one_of({"remove('crate')", "damage('crate', 9)", "alarm /= alarm",
                                       "teleport('kit', 'hero')", "push('crate', [1, 2, 3])",
                                       "spawn('robot', 'random')", "", nullptr}));
    }
  }

  bool change() {
    if (choose_.below(3) == 0) return run_statement();
    const uint64_t seed = choose_.below(8);
    switch (choose_.below(16)) {
      case 0: {
        const fps_placement place = placement();
        const char* archetype =
            choose_.one_of({"player", "bot", "robot", "ghost", "patroller", "", nullptr});
        return attempt(fps_world_spawn, world(), archetype,
                       choose_.one_of({nullptr, "new", "hero", "\xff"}),
                       static_cast<int32_t>(choose_.below(6)) - 2, &place,
                       choose_.size_of(sizeof place), nullptr);
      }
      case 1: {
        const fps_placement place = placement();
        return attempt(fps_world_teleport, world(), actor(), &place, choose_.size_of(sizeof place));
      }
      case 2: return attempt(fps_world_damage, world(), actor(), choose_.number(), actor());
      case 3: return attempt(fps_world_remove, world(), actor());
      case 4:
        return attempt(
            fps_world_set_brain_state, world(), actor(),
            choose_.one_of({"idle", "chase", "attack", "die", "fight", "patrol", nullptr}));
      case 5:
        return attempt(fps_world_reset, world(), &seed, static_cast<int32_t>(choose_.below(5)) - 2);
      case 6: return attempt(fps_world_reseed, world(), seed);
      case 7: return attempt(fps_world_snapshot_into, world(), saved_.data(), saved_.size()), false;
      case 8: return attempt(fps_world_restore_from, world(), saved_.data(), saved_.size());
      case 9: return step_task();
      case 10:
      case 11: return set_parameter();
      default: return step();
    }
  }

  void query() {
    double a[3];
    double b[3];
    choose_.fill(a);
    choose_.fill(b);
    const float x = choose_.number();
    const float y = choose_.number();
    fps_hit hit{};
    size_t count = 0;
    int32_t complete = 0;
    fps_hud hud{};
    fps_actor seen{};
    fps_transform transform{};
    const fps_shape shape{{a[0], a[1], a[2]}, {x, y, 1}, x, x, y, choose_.below(7)};
    const double hull[12]{a[0], a[1], a[2], b[0], b[1], b[2], x, y, 0, 0, 0, 1};
    switch (choose_.below(8)) {
      case 0:
        attempt(fps_world_raycast, world(), a, b, x, FPS_ALL_LAYERS, actor(), &hit, sizeof hit);
        break;
      case 1:
        attempt(fps_world_sweep, world(), a, x, y, b, choose_.number(), 1, actor(), &hit,
                sizeof hit);
        break;
      case 2:
        attempt(fps_world_find_route, world(), a, b, actor(), nullptr, 0, &count, &complete);
        attempt(fps_world_nearest_point, world(), a, actor(), b, &complete);
        attempt(fps_world_random_point, world(), count, a, actor(), b, &complete);
        break;
      case 3: attempt(fps_world_hud, world(), actor(), &hud, choose_.size_of(sizeof hud)); break;
      case 4: attempt(fps_world_debug_draw, world(), FPS_DRAW_ALL, nullptr, 0, 0, &count); break;
      case 5:
        attempt(fps_world_overlap, world(), &shape, sizeof shape, hull, choose_.below(5), 1,
                nullptr, 0, 0, &count);
        break;
      case 6:
        attempt(fps_world_variables, world(), choose_.below(4), team(), a, choose_.below(4),
                &count);
        attempt(fps_world_user_bytes, world(), a, choose_.below(sizeof a), &count);
        attempt(fps_world_evaluate, world(),
                choose_.one_of({"random() / alarm", "sees('hero', actor(7))", "", nullptr}), a);
        break;
      default:
        attempt(fps_stepper_actors, stepper_.get(), world(), &seen, sizeof seen, 1, &count);
        attempt(fps_world_transform, world(), &seen, sizeof seen, choose_.below(4),
                choose_.below(5), &transform, sizeof transform);
    }
  }

  Choices choose_;
  std::shared_ptr<fps_world> world_ = create_world(scenario());
  std::shared_ptr<fps_stepper> stepper_ =
      create(fps_stepper_destroy, fps_stepper_create, nullptr, 0);
  std::vector<std::byte> saved_ = std::vector<std::byte>(1U << 15U);
};

}  // namespace

void fuzz(std::string_view data) { Caller(data).run(); }

}  // namespace fpssim::testing
