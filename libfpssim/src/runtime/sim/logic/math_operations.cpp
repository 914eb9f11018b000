
#include <cmath>
#include <functional>

#include "runtime/sim/logic/evaluation.hpp"
#include "runtime/sim/logic/operations.hpp"

namespace fpssim {
namespace {

Value finite(Evaluation& in, Value value) {
  return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z)
             ? value
             : in.fail(Refusal::out_of_range);
}

// The left one is always worked out first, since `random` and failures depend on the order.
template <auto Combine>
Value on_numbers(Evaluation& in, const Expression& self) {
  const double left = in.number(self.arguments[0]);
  return finite(in, to_value(Combine(left, in.number(self.arguments[1]))));
}

template <auto Combine>
Value on_points(Evaluation& in, const Expression& self) {
  const Value left = in.value(self.arguments[0]);
  return finite(in, to_value(Combine(left, in.value(self.arguments[1]))));
}

template <auto Divide>
Value dividing(Evaluation& in, const Expression& self) {
  const Value left = in.value(self.arguments[0]);
  const double right = in.number(self.arguments[1]);
  return right != 0 ? finite(in, to_value(Divide(left, right)))
                    : in.fail(Refusal::division_by_zero);
}

constexpr Value sum(Value a, Value b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Value scaled(Value a, Value by) { return {a.x * by.x, a.y * by.x, a.z * by.x}; }
constexpr Value scaled_from_left(Value by, Value a) { return scaled(a, by); }
constexpr Value difference(Value a, Value b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Value quotient(Value a, double by) { return {a.x / by, a.y / by, a.z / by}; }
constexpr bool is_same(Value a, Value b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr double least(double a, double b) { return b < a ? b : a; }
constexpr double greatest(double a, double b) { return b > a ? b : a; }

// As in Python, it has the sign of the divisor.
double modulo(Value a, double by) {
  const double rest = std::fmod(a.x, by);
  return rest != 0 && (rest < 0) != (by < 0) ? rest + by : rest;
}

double floor_quotient(Value a, double by) { return std::floor((a.x - modulo(a, by)) / by + 0.5); }

double length_of(Value a) { return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }
double distance_between(Value a, Value b) { return length_of(difference(a, b)); }

// Like Python's `and` and `or`, it gives the last operand that it looked at.
template <bool StopsAt>
Value short_circuit(Evaluation& in, const Expression& self) {
  const Value left = in.value(self.arguments[0]);
  return (left.x != 0) == StopsAt ? left : in.value(self.arguments[1]);
}

Value choose(Evaluation& in, const Expression& self) {
  return in.value(self.arguments[in.number(self.arguments[0]) != 0 ? 1 : 2]);
}

// clang-format off
constexpr std::array math_table{
    FPSSIM_OPERATION("@constant", "", self.constant),
    FPSSIM_OPERATION("[]", "number, number, number -> point",
                     Value{in.number(arg[0]), in.number(arg[1]), in.number(arg[2])}),
    Operation{"+", "number, number -> number", on_numbers<std::plus{}>},
    Operation{"+", "point, point -> point", on_points<sum>},
    Operation{"-", "number, number -> number", on_numbers<std::minus{}>},
    Operation{"-", "point, point -> point", on_points<difference>},
    Operation{"*", "number, number -> number", on_numbers<std::multiplies{}>},
    Operation{"*", "point, number -> point", on_points<scaled>},
    Operation{"*", "number, point -> point", on_points<scaled_from_left>},
    Operation{"/", "number, number -> number", dividing<quotient>},
    Operation{"/", "point, number -> point", dividing<quotient>},
    Operation{"//", "number, number -> number", dividing<floor_quotient>},
    Operation{"%", "number, number -> number", dividing<modulo>},
    FPSSIM_OPERATION("negative", "number -> number", 0 - in.number(arg[0])),
    FPSSIM_OPERATION("negative", "point -> point", difference({}, in.value(arg[0]))),
    Operation{"<", "number, number -> number", on_numbers<std::less{}>},
    Operation{"<=", "number, number -> number", on_numbers<std::less_equal{}>},
    Operation{">", "number, number -> number", on_numbers<std::greater{}>},
    Operation{">=", "number, number -> number", on_numbers<std::greater_equal{}>},
    Operation{"==", "number, number -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "state, state -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "signal, signal -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "archetype, archetype -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "weapon_name, weapon_name -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "hit_zone, hit_zone -> number", on_numbers<std::equal_to{}>},
    Operation{"==", "vector, vector -> number", on_points<is_same>},
    Operation{"and", "truth, truth -> number", short_circuit<false>},
    Operation{"or", "truth, truth -> number", short_circuit<true>},
    FPSSIM_OPERATION("not", "truth -> number", in.number(arg[0]) == 0),
    Operation{"if", "truth, number, number -> number", choose},
    Operation{"if", "truth, actor, actor -> actor", choose},
    Operation{"if", "truth, object, object -> object", choose},
    Operation{"if", "truth, point, point -> point", choose},
    Operation{"if", "truth, weapon, weapon -> weapon", choose},
    Operation{"min", "number, number -> number", on_numbers<least>},
    Operation{"max", "number, number -> number", on_numbers<greatest>},
    FPSSIM_OPERATION("abs", "number -> number", std::fabs(in.number(arg[0]))),
    Operation{"distance", "point, point -> number", on_points<distance_between>},
    FPSSIM_OPERATION(".x", "vector -> number", in.value(arg[0]).x),
    FPSSIM_OPERATION(".y", "vector -> number", in.value(arg[0]).y),
    FPSSIM_OPERATION(".z", "vector -> number", in.value(arg[0]).z),
    FPSSIM_OPERATION(".length", "vector -> number", finite(in, {length_of(in.value(arg[0]))})),
};
// clang-format on

}  // namespace

std::span<const Operation> math_operations() { return math_table; }

}  // namespace fpssim
