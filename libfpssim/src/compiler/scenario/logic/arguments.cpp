
#include "compiler/scenario/logic/arguments.hpp"

#include <algorithm>
#include <utility>

#include "compiler/scenario/logic/tokens.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/sim/ai/orders.hpp"

namespace fpssim {
namespace {

bool is_one_of(Type type, std::initializer_list<Type> types) {
  return std::ranges::find(types, type) != types.end();
}

// Whether an argument could be one, if any name in it turns out to be right.
bool could_be(const Typed& argument, const Parameter& wanted) {
  using enum Type;
  const Type given = argument.type;
  if (given == none && !wanted.keyword.empty()) return true;
  switch (wanted.type) {
    case number: return is_one_of(given, {number, team});
    case truth: return is_one_of(given, {number, actor, object});
    case vector: return given == point;
    case point:
    case place: return is_one_of(given, {point, actor, object, text});
    case prop:
    case zone:
    case platform:
    case original: return is_one_of(given, {object, text});
    case weapon: return is_one_of(given, {weapon, object, text});
    case team: return is_one_of(given, {team, number, actor, text});
    case team_or_none: return is_one_of(given, {team, number, actor, text, none});
    case value: return is_one_of(given, {number, team, point, text, none});
    case action: return given == text && lower_case(argument.syntax->text) == wanted.action;
    case none: return given == none;
    default: return given == wanted.type || given == text;
  }
}

// Whatever can be known of a value before the game runs.
void check_value(const Vocabulary& vocabulary, const Typed& given, const Param* param) {
  const bool takes_vector = param != nullptr && param->type == ParamType::vector;
  if (given.type == Type::none ? param == nullptr || !param->nullable()
                               : takes_vector != (given.type == Type::point))
    throw Error("expected " + describe(takes_vector ? Type::vector : Type::number) + ", found " +
                describe(given.type));
  Override trial{};
  if (param != nullptr && given.syntax->kind == Syntax::Kind::number &&
      !store_checked(*param, trial.value.data(), given.expression.constant,
                     vocabulary.scenario.tick_rate))
    throw Error(number_text(given.syntax->number) + " is not a value of " + in_quotes(param->name) +
                ", which goes from " + number_text(param->min) + " to " + number_text(param->max));
}

Expression convert(const Vocabulary& vocabulary, const Typed& argument, const Parameter& parameter,
                   std::span<const Expression> before) {
  const Type wanted = parameter.type;
  if (wanted == Type::action)
    return constant_of(1 + static_cast<double>(std::ranges::find(order_names, parameter.action) -
                                               order_names.begin()));
  if (argument.type == Type::text)
    return resolve_name(vocabulary, argument.syntax->text, wanted, before);
  if (wanted == Type::value) check_value(vocabulary, argument, parameter_in(before.back()));
  if (argument.type == Type::none)
    return wanted == Type::team_or_none ? constant_of(own_team)
           : wanted == Type::none       ? constant_of(0)
                                        : Expression{};
  if (!is_one_of(argument.type, {Type::actor, Type::object})) return argument.expression;
  const bool takes_team = is_one_of(wanted, {Type::team, Type::team_or_none});
  if (!takes_team && !is_one_of(wanted, {Type::point, Type::place})) return argument.expression;
  return {field_named(takes_team ? ".team" : ".position", argument.type),
          vocabulary.storage.keep(std::vector{argument.expression})};
}

// Why a signature does not take a call's arguments. The one that got furthest is reported.
struct Misfit {
  size_t progress = 0;
  uint32_t column = 0;
  std::string problem;
};

class CallFitter {
 public:
  CallFitter(const Vocabulary& vocabulary, const Syntax& call, std::span<const Typed> arguments)
      : vocabulary_(vocabulary), call_(call), arguments_(arguments) {}

  std::optional<std::vector<Expression>> fit(const Signature& signature) {
    const std::optional<std::vector<const Typed*>> placed = place(signature);
    if (!placed) return std::nullopt;
    for (size_t i = 0; i < placed->size(); ++i) {
      const Typed* argument = (*placed)[i];
      if (argument != nullptr && !could_be(*argument, signature.parameters[i]))
        return note(
            {1 + i, argument->syntax->column, mismatch(*argument, signature.parameters[i])});
    }
    std::vector<Expression> expressions;
    for (size_t i = 0; i < placed->size(); ++i) {
      const Typed* argument = (*placed)[i];
      try {
        expressions.push_back(argument != nullptr ? convert(vocabulary_, *argument,
                                                            signature.parameters[i], expressions)
                                                  : Expression{});
      } catch (const Error& error) {
        return note(
            {wrong_name + 2 * i + (is_of_other_kind(*argument, signature.parameters[i]) ? 0 : 1),
             argument->syntax->column, error.what()});
      }
    }
    return expressions;
  }

  [[noreturn]] void fail(std::span<const Signature* const> candidates) const {
    if (best_.progress >= wrong_name) fail_at(best_.column, best_.problem);
    if (!is_identifier(call_.text) || is_reserved_word(call_.text) || call_.text == "negative")
      fail_at(call_.column, operator_misfit());
    std::string forms;
    for (const Signature* candidate : candidates)
      forms += (forms.empty() ? "" : " or ") + describe(*candidate);
    fail_at(best_.column, best_.problem + "; it is " + forms);
  }

 private:
  static constexpr size_t wrong_name = 100;

  std::nullopt_t note(Misfit misfit) {
    if (best_.problem.empty() || misfit.progress > best_.progress) best_ = std::move(misfit);
    return std::nullopt;
  }

  // So that a misspelt object is not reported as an unknown actor, where either would do.
  bool is_of_other_kind(const Typed& argument, const Parameter& parameter) const {
    const std::vector<std::string>& names = vocabulary_.scenario.object_names;
    if (parameter.type != Type::actor || names.empty()) return false;
    return suggestion(argument.syntax->text,
                      std::vector<std::string_view>(names.begin(), names.end()))
        .starts_with("did");
  }

  static std::string mismatch(const Typed& argument, const Parameter& parameter) {
    if (parameter.type != Type::action || argument.type != Type::text)
      return "expected " + describe(parameter.type) + ", found " + describe(argument.type);
    const std::string& order = argument.syntax->text;
    return std::ranges::count(order_names, lower_case(order)) != 0
               ? in_quotes(order) + " needs a target"
               : unknown_name("order", order, {order_names.begin(), order_names.end()});
  }

  std::string operator_misfit() const {
    if (call_.text == "[]") return "a point is three numbers, as in [1, 2, 0]";
    std::string types;
    for (const Typed& argument : arguments_)
      types += (types.empty() ? "" : " and ") + describe(argument.type);
    return in_quotes(call_.text == "negative" ? "-" : call_.text) + " does not work on " + types;
  }

  // For each parameter, its argument or null.
  std::optional<std::vector<const Typed*>> place(const Signature& signature) {
    const std::vector<Parameter>& parameters = signature.parameters;
    std::vector<const Typed*> placed(parameters.size());
    for (size_t i = 0; i < arguments_.size(); ++i) {
      const Syntax& syntax = *arguments_[i].syntax;
      const size_t index = syntax.keyword.empty() ? i
                                                  : std::ranges::find(parameters, syntax.keyword,
                                                                      &Parameter::keyword) -
                                                        parameters.begin();
      if (index >= parameters.size())
        return note({0, syntax.column,
                     syntax.keyword.empty() ? "too many arguments"
                                            : "unknown argument " + in_quotes(syntax.keyword)});
      if (std::exchange(placed[index], &arguments_[i]) != nullptr)
        return note({0, syntax.column, "this argument is given twice"});
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (placed[i] == nullptr && parameters[i].keyword.empty())
        return note({0, call_.column, "too few arguments"});
    }
    return placed;
  }

  const Vocabulary& vocabulary_;
  const Syntax& call_;
  std::span<const Typed> arguments_;
  Misfit best_;
};

}  // namespace

Expression converted(const Vocabulary& vocabulary, const Typed& argument, Type type) {
  if (!could_be(argument, {type}))
    fail_at(argument.syntax->column,
            "expected " + describe(type) + ", found " + describe(argument.type));
  return convert(vocabulary, argument, {type}, {});
}

Typed fitted_call(const Vocabulary& vocabulary, const Syntax& call,
                  std::span<const Signature* const> candidates, std::span<const Typed> arguments) {
  CallFitter fitter(vocabulary, call, arguments);
  for (const Signature* signature : candidates) {
    if (std::optional<std::vector<Expression>> fitted = fitter.fit(*signature))
      return {{signature->operation, vocabulary.storage.keep(std::move(*fitted))},
              signature->result.value_or(Type::none),
              &call};
  }
  fitter.fail(candidates);
}

}  // namespace fpssim
