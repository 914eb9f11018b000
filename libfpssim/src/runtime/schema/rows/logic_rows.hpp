// The rows that sim/logic and sim/triggers own, and the one of sim/core.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct WorldVariable {
  static constexpr RowInfo info{"variable"};
  FPSSIM_FIELDS(WorldVariable, (double, value))
};

// So many for each row of Team, and then for each slot, for teams of one.
struct TeamVariable {
  static constexpr RowInfo info{"team_variable"};
  FPSSIM_FIELDS(TeamVariable, (double, value))
};

struct ActorVariable {
  static constexpr RowInfo info{"actor_variable", true};
  FPSSIM_FIELDS(ActorVariable, (double, value))
};

struct UserBytes {
  using Bytes = std::array<uint8_t, 64>;
  static constexpr RowInfo info{"user"};
  FPSSIM_FIELDS(UserBytes, (Bytes, bytes))
};

// What an expression can see of an event.
struct EventFields {
  FPSSIM_FIELDS(EventFields,
      (uint32_t, actor),     // an id, or 0; likewise the next two
      (uint32_t, other),
      (uint32_t, object),
      (uint32_t, state),     // the number of a name, or 0
      (uint32_t, previous),  // likewise
      (float, amount),
      (Vec3, position))      // m
};

// An event that a statement has caused, for the next tick to report. Those in use come first.
struct PendingEvent {
  static constexpr RowInfo info{"pending_event"};
  FPSSIM_FIELDS(PendingEvent, (uint32_t, kind))  // an fps_event_kind; 0 if it is not in use
  EventFields event;

  static constexpr auto fields() {
    return with_part(own_fields(), EventFields::own_fields(), offsetof(PendingEvent, event));
  }
};

// A trigger that is waiting out its delay. Those in use come first.
struct Timer {
  static constexpr RowInfo info{"timer"};
  FPSSIM_FIELDS(Timer,
      (uint32_t, due_at),   // 0 if it is not in use
      (uint32_t, trigger),  // an index
      (int32_t, team))      // for `for_each`
  EventFields event;

  static constexpr auto fields() {
    return with_part(own_fields(), EventFields::own_fields(), offsetof(Timer, event));
  }
};

// One for each trigger, if any has `once`.
struct TriggerState {
  static constexpr RowInfo info{"trigger"};
  FPSSIM_FIELDS(TriggerState, (uint32_t, spent))  // it has `once`, and has fired
};

}  // namespace fpssim
// clang-format on
