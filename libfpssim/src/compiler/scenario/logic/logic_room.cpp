
#include "compiler/scenario/logic/logic_room.hpp"

#include <algorithm>

#include "runtime/sim/logic/evaluation.hpp"

namespace fpssim {
namespace {

void add_statement(LogicRoom& room, const Expression& statement, int64_t firings) {
  const std::string_view edit = statement.operation->name;
  if (edit == "spawn")
    room.spawned.push_back(static_cast<uint32_t>(statement.arguments[0].constant.y));
  const Expression* team =
      edit == "spawn" || edit == "set_team" ? &statement.arguments.back() : nullptr;
  if (team != nullptr && is_given(*team) && team->operation->name == "@constant" &&
      team->constant.x >= 0 && team->constant.x <= 1e9)
    room.teams.insert(static_cast<int32_t>(team->constant.x));
  if (edit == "reward") room.events += firings;
  room.pending_events += firings * pending_events_of(statement);
}

}  // namespace

int64_t pending_events_of(const Expression& statement) {
  const Operation& edit = *statement.operation;
  // A prop reports its damage and its end.
  return edit.name == "signal"                                         ? 1
         : edit.name == "damage" && edit.signature.starts_with("prop") ? 2
                                                                       : 0;
}

LogicRoom room_for_logic(const Logic& logic, int64_t slots) {
  constexpr int64_t most_by_default = 4096;
  LogicRoom room;
  for (const TriggerSpec& trigger : logic.triggers) {
    const int64_t subjects = trigger.for_each != ForEach::none ? slots : 1;
    // One that waits for an event may hear one from everybody in the same tick.
    const int64_t firings = trigger.once ? 1 : subjects * (trigger.on < on_start ? slots : 1);
    room.events += 2 * firings;
    for (const Expression& statement : trigger.statements) add_statement(room, statement, firings);
    if (trigger.delay == 0) continue;
    const int64_t overlapping =
        trigger.on == on_tick ? 1 + trigger.delay / std::max(trigger.every, 1) : 4;
    room.timers += trigger.once ? 1 : firings * overlapping;
  }
  for (const ScriptedEdit& line : logic.scripted) {
    room.events += 2;
    for (const Expression& statement : line.trigger.statements) add_statement(room, statement, 1);
  }
  for (int64_t* amount : {&room.events, &room.pending_events, &room.timers})
    *amount = std::min(*amount, std::max(most_by_default, 4 * slots));
  return room;
}

}  // namespace fpssim
