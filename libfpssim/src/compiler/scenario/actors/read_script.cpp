#include "compiler/scenario/actors/read_script.hpp"

#include <algorithm>

#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/read_params.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr size_t max_script_lines = 10'000'000;

namespace script {
using Group = Input;
constexpr std::array keys{
    custom("at", "Seconds from which the line holds; by default 0.", "number"),
    custom("actor", "A name, or that of a whole `count`; by default the first player.", "text"),
    real(FPSSIM_KEY(forward), 0, -1e6, 1e6, "", "Clamped to [-1, 1]."),
    real(FPSSIM_KEY(right), 0, -1e6, 1e6, "", "Clamped to [-1, 1]."),
    real(FPSSIM_KEY(up), 0, -1e6, 1e6, "", "Clamped to [-1, 1]; for flying."),
    real(FPSSIM_KEY(turn_left), 0, -1e6, 1e6, "degrees", "Added on each tick."),
    real(FPSSIM_KEY(look_up), 0, -1e6, 1e6, "degrees", "Added on each tick."),
    custom("aim", "[yaw, pitch] to look along, or null to let go.", "list[number, 2]"),
    flag(FPSSIM_KEY(jump), false, "Held."),
    flag(FPSSIM_KEY(run), false, "Held."),
    flag(FPSSIM_KEY(crouch), false, "Held."),
    flag(FPSSIM_KEY(fire), false, "Held."),
    flag(FPSSIM_KEY(reload), false, "Held."),
    custom("weapon_slot", "Counted from 1; 0 keeps the weapon in hand.", "whole"),
};

}  // namespace script

void apply_line(const Node& line, Input& input, int32_t tick_rate) {
  read_params(line, script_table, &input, tick_rate);
  if (const auto slot = line.find("weapon_slot"))
    input.weapon_slot = static_cast<uint16_t>(slot->whole(0, max_weapons));
  const std::optional<Node> aim = line.find("aim");
  if (!aim) return;
  input.use_aim = aim->is_null() ? 0 : 1;
  if (input.use_aim != 0 && (!aim->is_list() || aim->size() != 2))
    aim->fail_expecting("[yaw, pitch]");
  for (size_t i = 0; i < 2; ++i) {
    input.aim[i] = input.use_aim != 0 ? static_cast<float>(aim->item(i).number(-1e6, 1e6)) : 0;
  }
}

std::vector<uint32_t> slots_of(const Node& line, const Scenario& scenario) {
  const std::optional<Node> actor = line.given("actor");
  if (!actor) {
    for (uint32_t slot = 0; slot < scenario.actors.size(); ++slot) {
      if (scenario.profiles[scenario.actors[slot].profile].player) return {slot};
    }
    line.fail(R"(there is no player, so it needs an "actor")");
  }
  return slots_called(*actor, actor->text(), scenario);
}

}  // namespace

constinit const ParamGroup script_table{"script", script::keys};

void read_script(const std::vector<Node>& lines, Scenario& scenario) {
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < lines.size(); ++i) {
    check_keys(lines[i], script_table);
    const std::optional<Node> at = lines[i].find("at");
    order.emplace_back(at ? at->number(0, max_duration) : 0, i);
  }
  std::sort(order.begin(), order.end());
  scenario.has_script = !lines.empty();
  size_t total = 0;
  std::map<uint32_t, std::vector<ScriptLine>> scripts;  // by slot
  for (const auto& [time, index] : order) {
    const auto tick = static_cast<uint32_t>(to_ticks(time, scenario.tick_rate));
    for (const uint32_t slot : slots_of(lines[index], scenario)) {
      if (++total > max_script_lines)
        lines[index].fail("more than ten million lines over all actors");
      std::vector<ScriptLine>& script = scripts[slot];
      if (script.empty() || script.back().from_tick != tick) {
        script.push_back({tick, script.empty() ? Input{} : script.back().input});
      }
      apply_line(lines[index], script.back().input, scenario.tick_rate);
    }
  }
  for (auto& [slot, script] : scripts)
    scenario.actor_list.items()[slot].script = scenario.storage.keep(std::move(script));
}

}  // namespace fpssim
