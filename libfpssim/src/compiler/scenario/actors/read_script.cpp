#include "compiler/scenario/actors/read_script.hpp"

#include <algorithm>

#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/read_params.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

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
    flag(FPSSIM_KEY(use), false, "Held."),
    custom("do", "A statement, or a list of them, to run once at that time.", "text | list[text]"),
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

// One that only has statements leaves the actor to its brain.
bool gives_inputs(const Node& line) {
  const auto is_input = [](const std::string& key) {
    return key != "at" && key != "actor" && key != "do";
  };
  return !line.given("do") || std::ranges::any_of(line.keys(), is_input);
}

}  // namespace

constinit const ParamGroup script_table{"script", script::keys};

uint32_t script_tick(const Node& line, int32_t tick_rate) {
  const std::optional<Node> at = line.find("at");
  return at ? static_cast<uint32_t>(to_ticks(at->number(0, max_duration), tick_rate)) : 0;
}

std::vector<uint32_t> script_slots(const Node& line, const Scenario& scenario) {
  if (const auto actor = line.given("actor")) return slots_called(*actor, actor->text(), scenario);
  for (uint32_t slot = 0; slot < scenario.actors.size(); ++slot) {
    if (scenario.profiles[scenario.actors[slot].profile].player) return {slot};
  }
  return {};
}

void read_script(const std::vector<Node>& lines, Scenario& scenario) {
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < lines.size(); ++i) {
    check_keys(lines[i], script_table);
    const std::optional<Node> at = lines[i].find("at");
    if (gives_inputs(lines[i])) order.emplace_back(at ? at->number(0, max_duration) : 0, i);
  }
  std::sort(order.begin(), order.end());
  scenario.has_script = !order.empty();
  size_t total = 0;
  std::map<uint32_t, std::vector<ScriptLine>> scripts;  // by slot
  for (const auto& [time, index] : order) {
    const uint32_t tick = script_tick(lines[index], scenario.tick_rate);
    const std::vector<uint32_t> slots = script_slots(lines[index], scenario);
    if (slots.empty() && !lines[index].given("actor"))
      lines[index].fail(R"(there is no player, so it needs an "actor")");
    for (const uint32_t slot : slots) {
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
