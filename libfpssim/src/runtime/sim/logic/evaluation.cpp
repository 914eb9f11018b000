
#include "runtime/sim/logic/evaluation.hpp"

#include <cmath>

#include "runtime/sim/space/team_queries.hpp"

namespace fpssim {

uint32_t Evaluation::slot(const Expression& actor) {
  const uint32_t found = sim.slot_of(id(actor));
  if (found == no_slot) fail(Refusal::absent);
  return found;
}

uint32_t Evaluation::living_slot(const Expression& actor) {
  const uint32_t found = slot(actor);
  if (found == no_slot || sim.actor(found).alive()) return found;
  fail(Refusal::not_alive);
  return no_slot;
}

ObjectRef Evaluation::object(const Expression& object) {
  const ObjectRef found = find_object(sim.objects(), id(object));
  if (found.spec == nullptr) fail(Refusal::absent);
  return found;
}

std::optional<uint32_t> Evaluation::team_row(const Expression& team_number) {
  const std::optional<uint32_t> row = team_index(sim, whole(team_number));
  if (!row) fail(Refusal::absent);
  return row;
}

int32_t Evaluation::known_team(const Expression& team_number) {
  const int32_t found = whole(team_number);
  if (!team_index(sim, found)) fail(Refusal::absent);
  return found;
}

int32_t Evaluation::whole(const Expression& expression) {
  const double given = number(expression);
  return static_cast<int32_t>(std::fabs(given) <= 1e9 && given == std::floor(given)
                                  ? given
                                  : fail(Refusal::out_of_range).x);
}

Vec3 Evaluation::place(const Expression& point) {
  const Value given = value(point);
  const bool is_in_bounds =
      std::max({std::fabs(given.x), std::fabs(given.y), std::fabs(given.z)}) <= max_coordinate;
  return sim.local(is_in_bounds ? given : fail(Refusal::out_of_range));
}

void report_failure(const Sim& sim, const Evaluation& failed, uint32_t name, uint32_t statement) {
  const EventFields& cause = failed.event;
  Event& event = sim.emit(FPS_EVENT_TRIGGER_ERROR, cause.actor, cause.other, cause.position, {},
                          static_cast<float>(statement));
  event.object = cause.object;
  event.state = name;
  event.previous = sim.model.logic.causes[static_cast<size_t>(failed.failure)];
}

}  // namespace fpssim
