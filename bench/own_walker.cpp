// fpssim's side of the walks: a whole fps_world_step for each move, through the public header.
#include <nlohmann/json.hpp>

#include "support/handles.hpp"
#include "walks.hpp"

namespace fpssim::bench {
namespace {

using namespace testing;

constexpr uint32_t walker_id = 1;
// Bullet has no inertia: this acceleration reverses a walk within one tick.
constexpr float at_once = 2 * walk_speed * tick_rate;

std::string scenario_text(const LevelFile& file, Vec3 start) {
  nlohmann::json level{{"file", file.path}, {"navmesh", false}};
  if (file.up) level["up"] = *file.up == UpAxis::y ? "y" : "z";
  if (file.scale) level["scale"] = *file.scale;
  const nlohmann::json walker{
      {"name", "walker"},
      {"archetype", "player"},
      {"position", {start.x, start.y, start.z}},
      {"body", {{"radius", body_radius}, {"height", body_height}}},
      {"movement",
       {{"walk_speed", walk_speed}, {"acceleration", at_once}, {"air_acceleration", at_once}}},
      {"weapon", nullptr},
      {"animation", nullptr}};
  const nlohmann::json scenario{{"tick_rate", tick_rate},
                                {"level", level},
                                {"actors", nlohmann::json::array({walker})},
                                {"rules", {{"mode", "sandbox"}}}};
  return scenario.dump();
}

class OwnWalker : public Walker {
 public:
  explicit OwnWalker(const fps_scenario* scenario) : world_(create_world(scenario)) {}

  bool place(Vec3 feet) override {
    const fps_placement placement{.position = {feet.x, feet.y, feet.z}};
    return fps_world_teleport(world_.get(), walker_id, &placement, sizeof placement, nullptr) ==
           FPS_OK;
  }

  void face(float yaw) override { input_.aim[0] = yaw; }

  void step() override {
    call(fps_world_step, world_.get(), &input_, sizeof input_, nullptr, 1, 1);
  }

  Vec3 feet() const override {
    fps_actor actor{};
    call(fps_world_actor, world_.get(), walker_id, &actor, sizeof actor);
    return to_local({actor.position[0], actor.position[1], actor.position[2]}, {});
  }

 private:
  std::shared_ptr<fps_world> world_;
  fps_input input_{.forward = 1, .use_aim = 1};
};

}  // namespace

std::shared_ptr<Walker> own_walker(const LevelFile& file, Vec3 start) {
  const std::string text = scenario_text(file, start);
  const auto scenario = create(fps_scenario_destroy, fps_scenario_from_bytes, text.data(),
                               text.size(), nullptr, nullptr, 0);
  return std::make_shared<OwnWalker>(scenario.get());
}

}  // namespace fpssim::bench
