#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// One run of a condition or of a trigger's statements. After a failure the rest of an expression
// is still worked out, with zeros, but nothing may be done with the result.
struct Evaluation {
  const SimView& sim;
  EventFields event;
  int32_t team = FPS_NO_TEAM;     // for `for_each`
  uint64_t stream = 0;            // sets its random numbers apart from those of others on this tick
  const Sim* editor = nullptr;    // the same as `sim`, for statements
  const Sim* reporter = nullptr;  // during a tick: one whose events come at once
  Refusal failure = Refusal::none;

  Value fail(Refusal cause) {
    if (failure == Refusal::none) failure = cause;
    return {};
  }
  bool has_failed() const { return failure != Refusal::none; }

  Value value(const Expression& expression) { return expression.operation->run(*this, expression); }
  double number(const Expression& expression) { return value(expression).x; }
  uint32_t id(const Expression& expression) { return static_cast<uint32_t>(number(expression)); }

  // These fail if there is no such thing. Those that give a slot then give no_slot.
  uint32_t slot(const Expression& actor);
  uint32_t living_slot(const Expression& actor);
  ObjectRef object(const Expression& object);
  std::optional<uint32_t> team_row(const Expression& team_number);
  int32_t known_team(const Expression& team_number);
  // A whole number within the range of teams and scores.
  int32_t whole(const Expression& expression);
  // In metres from the level's origin.
  Vec3 place(const Expression& point);
};

inline bool is_given(const Expression& argument) { return argument.operation != nullptr; }

template <class Number>
constexpr Value to_value(Number number) {
  return {static_cast<double>(number)};
}
constexpr Value to_value(Value value) { return value; }

// One line of a table of operations. Its result sees the Evaluation as `in`, its own Expression as
// `self`, and the arguments as `arg`.
#define FPSSIM_OPERATION(name, signature, ...)                                     \
  Operation {                                                                      \
    name, signature, [](Evaluation& in [[maybe_unused]], const Expression& self) { \
      const auto arg [[maybe_unused]] = self.arguments;                            \
      return to_value(__VA_ARGS__);                                                \
    }                                                                              \
  }

// Of an expression that stands for a variable.
inline uint32_t index_in(const Expression& self) { return static_cast<uint32_t>(self.constant.x); }

// Emits `trigger_error`. `name` is a number, and `statement` counts from 1; 0 is the condition.
void report_failure(const Sim& sim, const Evaluation& failed, uint32_t name, uint32_t statement);

}  // namespace fpssim
