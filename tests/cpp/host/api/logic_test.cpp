// Game logic from C: the edits that stand for statements, variables, user bytes and after_tick.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string_view>

#include "support/handles.hpp"

namespace fpssim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr uint32_t hero = 1;
constexpr uint32_t guard = 2;
constexpr double point[3]{1, 2, 0.5};
constexpr double no_point[3]{0, NAN, 0};

// The hero looks at the gate, which is within its reach.
std::shared_ptr<fps_scenario> compile_yard() {
  constexpr std::string_view json = R"({
      "level": {"boxes": [{"min": [-20, -20, -1], "max": [20, 20, 0]}]},
      "actors": [{"name": "hero", "archetype": "player"},
                 {"name": "guard", "archetype": "robot", "position": [-15, 15, 0]}],
      "rules": {"mode": "sandbox"}, "capacity": {"user_bytes": 5, "weapons": 2},
      "variables": {"world": {"alarm": 1, "uses": 0}, "team": {"banked": 2}, "actor": {"keys": 3}},
      "props": [{"name": "it's", "position": [0, 5, 0], "copies": 1}],
      "platforms": [{"name": "gate", "min": [1, -1, 0], "max": [1.3, 1, 3],
                     "waypoints": [[0, 0, 3]], "trigger": "manual"}],
      "triggers": [{"on": "use", "do": "uses += 1"}]})";
  return create(fps_scenario_destroy, fps_scenario_from_bytes, json.data(), json.size(), nullptr,
                nullptr, 0);
}

class HostLogic : public ::testing::Test {
 protected:
  // The call must change the world, and just as the statement does.
  template <class Function, class... Arguments>
  void expect_as(const char* statement, Function function, Arguments... arguments) {
    const uint64_t before = fps_world_hash(world.get());
    const auto twin = create(fps_world_destroy, fps_world_clone, world.get());
    call(fps_world_run, twin.get(), statement);
    call(function, world.get(), arguments...);
    EXPECT_NE(fps_world_hash(world.get()), before) << statement;
    EXPECT_EQ(fps_world_hash(world.get()), fps_world_hash(twin.get())) << statement;
    EXPECT_EQ(function(nullptr, arguments..., nullptr), FPS_ERROR_INPUT) << statement;
  }

  template <class Function, class... Arguments>
  void expect_refusal(const char* words, Function function, Arguments... arguments) {
    const uint64_t before = fps_world_hash(world.get());
    fps_error error{};
    EXPECT_EQ(function(world.get(), arguments..., &error), FPS_ERROR_INPUT) << words;
    EXPECT_THAT(error.message, HasSubstr(words));
    EXPECT_EQ(fps_world_hash(world.get()), before) << words;
  }

  double value_of(const char* expression) const {
    double value = 0;
    call(fps_world_evaluate, world.get(), expression, &value);
    return value;
  }

  std::shared_ptr<fps_scenario> scenario = compile_yard();
  std::shared_ptr<fps_world> world = create_world(scenario.get());
};

TEST_F(HostLogic, EachTypedEditIsItsStatement) {
  call(fps_world_damage, world.get(), guard, 2.0F, 0);
  expect_as("heal('guard', 0.1)", fps_world_heal, guard, 0.1F);
  expect_as("give('hero', 'shotgun')", fps_world_give, hero, "shotgun");
  expect_as("push('hero', [1, 2, 0.5])", fps_world_push, hero, point);
  expect_as("respawn('guard')", fps_world_respawn, guard);
  expect_as("add_score(0, -3)", fps_world_add_score, 0, -3);
  expect_as("set_team('guard', 0)", fps_world_set_team, guard, 0);
  expect_as("set_team('guard', None)", fps_world_set_team, guard, FPS_OWN_TEAM);
  expect_as("add_score('guard', 2)", fps_world_add_score, -2, 2);
  expect_as("open('gate')", fps_world_open, "gate");
  expect_as("close('gate')", fps_world_close, "gate");
  expect_as(R"(disable("it's"))", fps_world_disable, "it's");
  expect_as(R"(enable("it's"))", fps_world_enable, "it's");
  expect_as(R"(spawn_object("it's", [1, 2, 0.5]))", fps_world_spawn_object, "it's", point);
  expect_as("order('guard', 'go_to', [1, 2, 0.5])", fps_world_order, guard, "go_to", 0, point);
  expect_as("order('guard', 'follow', 'hero')", fps_world_order, guard, "follow", hero, nullptr);
  expect_as("order('guard', 'hold')", fps_world_order, guard, "hold", 0, nullptr);
  expect_as("order('guard', None)", fps_world_order, guard, nullptr, 0, nullptr);
  expect_as("signal('bell', 'hero', -2)", fps_world_signal, "bell", hero, -2.0F);
  expect_as("signal('bell')", fps_world_signal, "bell", 0, 0.0F);
  expect_as("alarm = 1 / 3", fps_world_set_variable, FPS_SCOPE_WORLD, 0, "alarm", 1.0 / 3);
  expect_as("team(0).banked = -1e300", fps_world_set_variable, FPS_SCOPE_TEAM, 0, "banked", -1e300);
  expect_as("team('guard').banked = 7", fps_world_set_variable, FPS_SCOPE_TEAM, -2, "banked", 7.0);
  expect_as("actor(2).keys = 0", fps_world_set_variable, FPS_SCOPE_ACTOR, 2, "keys", 0.0);
  expect_as("end(0)", fps_world_end, 0);
  world = create_world(scenario.get());
  expect_as("end()", fps_world_end, FPS_NO_TEAM);
}

TEST_F(HostLogic, BadArgumentsAreRefusedAndChangeNothing) {
  double number = 0;
  size_t count = 0;
  expect_refusal("statement must not be NULL", fps_world_run, nullptr);
  expect_refusal("finite", fps_world_heal, hero, NAN);
  expect_refusal("unknown actor id 9", fps_world_heal, 9, 1.0F);
  expect_refusal("weapon must not be NULL", fps_world_give, hero, nullptr);
  expect_refusal("velocity must not be NULL", fps_world_push, hero, nullptr);
  expect_refusal("finite", fps_world_push, hero, no_point);
  expect_refusal("unknown actor id 0", fps_world_respawn, 0);
  expect_refusal("unknown actor id 9", fps_world_set_team, 9, 0);
  expect_refusal("not in the game", fps_world_add_score, -9, 1);
  expect_refusal("not in the game", fps_world_end, -9);
  expect_refusal("platform must not be NULL", fps_world_open, nullptr);
  expect_refusal("platform must not be NULL", fps_world_close, nullptr);
  expect_refusal("not a platform", fps_world_open, "it's");
  expect_refusal("object must not be NULL", fps_world_enable, nullptr);
  expect_refusal("object must not be NULL", fps_world_disable, nullptr);
  expect_refusal("like must not be NULL", fps_world_spawn_object, nullptr, point);
  expect_refusal("position must not be NULL", fps_world_spawn_object, "it's", nullptr);
  expect_refusal("order(", fps_world_order, guard, "go_to", 0, nullptr);
  expect_refusal("order(", fps_world_order, guard, nullptr, hero, nullptr);
  expect_refusal("name must not be NULL", fps_world_signal, nullptr, 0, 0.0F);
  expect_refusal("name must not be NULL", fps_world_set_variable, 0, 0, nullptr, 1.0);
  expect_refusal("alarm", fps_world_set_variable, FPS_SCOPE_WORLD, 0, "alarn", 1.0);
  expect_refusal("scope", fps_world_variables, 3, 0, &number, 1, &count);
  expect_refusal("count must not be NULL", fps_world_variables, 0, 0, &number, 1, nullptr);
  expect_refusal("expression must not be NULL", fps_world_evaluate, nullptr, &number);
  expect_refusal("out must not be NULL", fps_world_evaluate, "1", nullptr);
  expect_refusal("data must not be NULL", fps_world_set_user_bytes, 0, nullptr, 1);
  expect_refusal("count must not be NULL", fps_world_user_bytes, &number, 8, nullptr);
}

TEST_F(HostLogic, UserBytesStayWithinTheirBlockAndTheCallersBuffer) {
  call(fps_world_set_user_bytes, world.get(), 1, "abcd", 4);
  EXPECT_EQ(fps_world_set_user_bytes(world.get(), 2, "wxyz", 4, nullptr), FPS_ERROR_CAPACITY);
  EXPECT_EQ(fps_world_set_user_bytes(world.get(), SIZE_MAX, "wx", 2, nullptr), FPS_ERROR_CAPACITY);
  std::array<char, 4> read{'?', '?', '?', '?'};
  size_t size = 0;
  call(fps_world_user_bytes, world.get(), read.data(), 3, &size);
  EXPECT_EQ(size, 5U);
  EXPECT_THAT(read, ElementsAre('\0', 'a', 'b', '?'));
}

TEST_F(HostLogic, ABatchRunsAStatementInTheChosenWorlds) {
  const auto batch = create(fps_batch_destroy, fps_batch_create, scenario.get(), 2, nullptr, 0);
  const std::array<uint8_t, 2> mask{0, 1};
  call(fps_batch_run, batch.get(), "alarm = 0", mask.data());
  EXPECT_EQ(fps_batch_run(batch.get(), "uses = 1 / alarm", nullptr, nullptr), FPS_ERROR_INPUT);
  std::array<double, 4> values{};
  call(fps_batch_variables, batch.get(), FPS_SCOPE_WORLD, 0, values.data());
  EXPECT_THAT(values, ElementsAre(1, 0, 0, 0));
  EXPECT_EQ(fps_batch_run(batch.get(), nullptr, nullptr, nullptr), FPS_ERROR_INPUT);
  EXPECT_EQ(fps_batch_variables(batch.get(), 0, 0, nullptr, nullptr), FPS_ERROR_INPUT);
  EXPECT_EQ(fps_batch_evaluate(nullptr, "1", values.data(), nullptr), FPS_ERROR_INPUT);
}

TEST_F(HostLogic, ATapOfUseBetweenTicksReachesOne) {
  const auto stepper = create(fps_stepper_destroy, fps_stepper_create, nullptr, 0);
  const auto advance = [&](double seconds, uint8_t use) {
    const fps_input input{.use = use};
    call(fps_stepper_advance, stepper.get(), world.get(), seconds, &input, sizeof input, nullptr, 1,
         nullptr, 0);
  };
  advance(0, 1);
  advance(0.1, 0);
  EXPECT_EQ(value_of("uses"), 1);
  advance(0.1, 1);
  advance(0.1, 1);
  EXPECT_EQ(value_of("uses"), 2) << "a held button is one press";
}

TEST_F(HostLogic, AfterTickFollowsEveryTickOfAFrame) {
  int calls = 0;
  const fps_stepper_options options{.after_tick =
                                        [](void* context, fps_world* ticked) {
                                          ++*static_cast<int*>(context);
                                          call(fps_world_run, ticked, "uses = uses * 10 + tick");
                                        },
                                    .context = &calls};
  const auto stepper = create(fps_stepper_destroy, fps_stepper_create, &options, sizeof options);
  for (const double seconds : {0.001, 0.05})
    call(fps_stepper_advance, stepper.get(), world.get(), seconds, nullptr, 0, nullptr, 0, nullptr,
         0);
  EXPECT_EQ(calls, 3);
  EXPECT_EQ(value_of("uses"), 123);
}

}  // namespace
}  // namespace fpssim::testing
