
#include "compiler/scenario/logic/expressions.hpp"

#include <algorithm>

#include "compiler/scenario/logic/arguments.hpp"
#include "compiler/scenario/logic/tokens.hpp"
#include "compiler/support/text.hpp"
#include "runtime/sim/logic/evaluation.hpp"

namespace fpssim {
namespace {

constexpr auto context_words = std::to_array<std::string_view>(
    {"actor", "other", "object", "amount", "position", "state", "name", "weapon", "part", "team"});

// By fps_scope.
constexpr std::array<std::string_view, 3> variable_reads{"@world_variable", "@team_variable",
                                                         "@actor_variable"};
constexpr std::array<std::string_view, 3> variable_writes{
    "@assign_world_variable", "@assign_team_variable", "@assign_actor_variable"};

bool has_word(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

template <class Test>
std::vector<const Signature*> signatures_where(std::string_view name, Test test) {
  std::vector<const Signature*> found;
  for (auto [each, end] = signatures().equal_range(name); each != end; ++each) {
    if (test(each->second)) found.push_back(&each->second);
  }
  return found;
}

// Those that can be written as a word, without any dot.
template <class Test>
std::vector<std::string_view> names_where(Test test) {
  std::vector<std::string_view> names;
  for (const auto& [name, signature] : signatures()) {
    const std::string_view word = name.substr(name.starts_with('.') ? 1 : 0);
    if (is_identifier(word) && !is_reserved_word(word) && word != "negative" && test(signature))
      names.push_back(word);
  }
  return names;
}

bool is_field(const Signature& signature) { return signature.operation->name.starts_with('.'); }
bool is_edit(const Signature& signature) { return !signature.result; }
bool is_function(const Signature& signature) {
  return !is_edit(signature) && !is_field(signature) && !signature.is_word;
}

class Checker {
 public:
  Checker(const Vocabulary& vocabulary, const Context& context)
      : vocabulary_(vocabulary), context_(context) {}

  Typed value(const Syntax& syntax) const {
    switch (syntax.kind) {
      case Syntax::Kind::number: return {constant_of(syntax.number), Type::number, &syntax};
      case Syntax::Kind::text: return {{}, Type::text, &syntax};
      case Syntax::Kind::word: return word(syntax);
      case Syntax::Kind::call:
        return syntax.text.starts_with('.') ? field(syntax) : function(syntax);
      default: return {{}, Type::none, &syntax};
    }
  }

  Expression statement(const Syntax& syntax) const {
    if (syntax.kind == Syntax::Kind::assignment) return assignment(syntax);
    const std::vector<const Signature*> edits = signatures_where(syntax.text, is_edit);
    if (syntax.kind == Syntax::Kind::call && !edits.empty())
      return fitted_call(vocabulary_, syntax, edits, arguments_of(syntax)).expression;
    if (syntax.kind == Syntax::Kind::call && !syntax.text.starts_with('.') &&
        !signatures().contains(syntax.text))
      fail_at(syntax.column, unknown_name("edit", syntax.text, names_where(is_edit)));
    fail_at(syntax.column,
            syntax.text == "=="
                ? R"(this only compares; to assign, write "=")"
                : "a statement is an assignment or an edit, and this changes nothing");
  }

 private:
  std::vector<Typed> arguments_of(const Syntax& call) const {
    std::vector<Typed> arguments;
    arguments.reserve(call.arguments.size());
    for (const Syntax& argument : call.arguments) arguments.push_back(value(argument));
    return arguments;
  }

  const std::vector<std::string>& variables(fps_scope scope) const {
    return vocabulary_.scenario.variable_names.at(scope);
  }

  std::optional<Expression> variable(fps_scope scope, std::string_view name,
                                     std::vector<Expression> owner) const {
    const auto found = std::ranges::find(variables(scope), name);
    if (found == variables(scope).end()) return std::nullopt;
    return Expression{operation_named(variable_reads.at(scope)),
                      vocabulary_.storage.keep(std::move(owner)),
                      {static_cast<double>(found - variables(scope).begin())}};
  }

  bool is_in_context(std::string_view word) const {
    return !has_word(context_words, word) || has_word(context_, word);
  }

  Typed word(const Syntax& syntax) const {
    const std::string& name = syntax.text;
    if (const auto found = variable(FPS_SCOPE_WORLD, name, {}))
      return {*found, Type::number, &syntax};
    const auto words = signatures_where(name, [](const Signature& each) { return each.is_word; });
    if (!words.empty() && is_in_context(name)) return fitted_call(vocabulary_, syntax, words, {});
    if (!words.empty())
      fail_at(syntax.column,
              "there is no " + in_quotes(name) + " here" +
                  (name == "actor" || name == "team"
                       ? "; name one, as in " + name + (name == "team" ? "(0)" : "('hero')") +
                             R"(, or give a trigger "for_each")"
                       : ""));
    fail_at(syntax.column, unknown_word(name));
  }

  std::string unknown_word(const std::string& name) const {
    const Scenario& scenario = vocabulary_.scenario;
    if (variable(FPS_SCOPE_ACTOR, name, {}))
      return in_quotes(name) + " is an actor's variable; write actor." + name;
    if (variable(FPS_SCOPE_TEAM, name, {}))
      return in_quotes(name) + " is a team's variable; write team(0)." + name;
    if (scenario.slots_by_name.contains(name) ||
        std::ranges::count(scenario.object_names, name) != 0)
      return "a name goes in quotes, as in '" + name + "'";
    if (signatures().contains(name))
      return in_quotes(name) + " needs brackets, as in " +
             describe(signatures().lower_bound(name)->second);
    std::vector<std::string_view> known = names_where(
        [&](const Signature& each) { return each.is_word && is_in_context(each.operation->name); });
    known.insert(known.end(), variables(FPS_SCOPE_WORLD).begin(), variables(FPS_SCOPE_WORLD).end());
    return unknown_name("name", name, known);
  }

  // A name before a dot is an object's or an actor's.
  Typed owner_of(const Syntax& field) const {
    const Syntax& owner = field.arguments[0];
    if (owner.kind != Syntax::Kind::text) return value(owner);
    const Syntax call{
        Syntax::Kind::call,
        std::ranges::count(vocabulary_.scenario.object_names, owner.text) != 0 ? "object" : "actor",
        owner.column,
        {owner}};
    Typed named = function(call);
    named.syntax = &owner;
    return named;
  }

  Typed field(const Syntax& syntax) const {
    const Typed owner = owner_of(syntax);
    const std::string name = syntax.text.substr(1);
    const fps_scope scope = owner.type == Type::actor ? FPS_SCOPE_ACTOR : FPS_SCOPE_TEAM;
    const bool has_variables = owner.type == Type::actor || owner.type == Type::team;
    if (const auto found = has_variables ? variable(scope, name, {owner.expression}) : std::nullopt)
      return {*found, Type::number, &syntax};
    const auto is_its = [&](const Signature& each) {
      return is_field(each) &&
             each.parameters[0].type == (owner.type == Type::point ? Type::vector : owner.type);
    };
    if (const auto fields = signatures_where(syntax.text, is_its); !fields.empty())
      return fitted_call(vocabulary_, syntax, fields, std::span(&owner, 1));
    std::vector<std::string_view> known = names_where(is_its);
    if (known.empty()) fail_at(syntax.column, describe(owner.type) + " has no fields");
    if (has_variables) known.insert(known.end(), variables(scope).begin(), variables(scope).end());
    fail_at(syntax.column, unknown_name("field", name, known));
  }

  Typed function(const Syntax& syntax) const {
    const std::vector<const Signature*> functions = signatures_where(syntax.text, is_function);
    if (functions.empty()) {
      const bool edits = !signatures_where(syntax.text, is_edit).empty();
      fail_at(syntax.column, edits
                                 ? in_quotes(syntax.text) + " is an edit, and gives no value"
                                 : unknown_name("function", syntax.text, names_where(is_function)));
    }
    std::vector<Typed> arguments = arguments_of(syntax);
    if (syntax.text == "==" && arguments[0].type == Type::text && arguments[1].type == Type::text)
      fail_at(syntax.column, "this compares two names, so it never changes");
    // These two take any number of arguments from two.
    while ((syntax.text == "min" || syntax.text == "max") && arguments.size() > 2) {
      const Syntax* first = arguments[0].syntax;
      arguments[0] = fitted_call(vocabulary_, syntax, functions, std::span(arguments).first(2));
      arguments[0].syntax = first;
      arguments.erase(arguments.begin() + 1);
    }
    return fitted_call(vocabulary_, syntax, functions, arguments);
  }

  Expression assignment(const Syntax& syntax) const {
    const Syntax& written = syntax.arguments[0];
    const Expression target = value(written).expression;
    const size_t scope =
        std::ranges::find(variable_reads, is_given(target) ? target.operation->name : "") -
        variable_reads.begin();
    if (scope == variable_reads.size())
      fail_at(written.column, std::string("only a variable can be assigned to") +
                                  (written.text == ".score"      ? "; use add_score"
                                   : written.text == ".position" ? "; use teleport"
                                   : written.text == ".team"     ? "; use set_team"
                                   : written.text == ".health"   ? "; use heal, damage or set"
                                                                 : ""));
    const Expression number = converted(vocabulary_, value(syntax.arguments[1]), Type::number);
    return {operation_named(variable_writes.at(scope)),
            vocabulary_.storage.keep(std::vector{target, number})};
  }

  const Vocabulary& vocabulary_;
  const Context& context_;
};

}  // namespace

Expression compile_expression(std::string_view source, const Vocabulary& vocabulary,
                              const Context& context) {
  const Syntax syntax = parse_expression(source);
  const Typed value = Checker(vocabulary, context).value(syntax);
  return converted(vocabulary, value, value.type == Type::team ? Type::number : Type::truth);
}

Expression compile_statement(std::string_view source, const Vocabulary& vocabulary,
                             const Context& context) {
  return Checker(vocabulary, context).statement(parse_statement(source));
}

}  // namespace fpssim
