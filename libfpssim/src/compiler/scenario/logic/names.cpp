
#include "compiler/scenario/logic/names.hpp"

#include <algorithm>

#include "compiler/scenario/actors/settings.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/sim/logic/hit_fields.hpp"

namespace fpssim {
namespace {

Expression named_actor(const Vocabulary& vocabulary, const std::string& name) {
  const Scenario& scenario = vocabulary.scenario;
  if (const auto listed = scenario.slots_by_name.find(name); listed != scenario.slots_by_name.end())
    return constant_of(listed->second + 1);
  const SimView* world = vocabulary.world;
  if (scenario.logic_needs.actor_names.contains(name) ||
      (world != nullptr && world->slot_named(name) != no_slot))
    return {.operation = operation_named("@actor"), .text = vocabulary.storage.keep(name)};
  if (std::ranges::find(scenario.object_names, name) != scenario.object_names.end())
    throw Error(in_quotes(name) + " is an object, not an actor");
  std::vector<std::string_view> known(scenario.logic_needs.actor_names.begin(),
                                      scenario.logic_needs.actor_names.end());
  for (const ListedActor& actor : scenario.actors) known.push_back(actor.name);
  for (uint32_t slot = 0; world != nullptr && slot < world->slot_count(); ++slot) {
    if (world->actor(slot).id != 0) known.push_back(world->name(slot));
  }
  throw Error(unknown_name("actor", name, known));
}

bool is_of_type(const Objects& objects, const ObjectRef& object, Type type) {
  switch (type) {
    case Type::prop: return object.kind == FPS_OBJECT_PROP;
    case Type::zone: return object.kind == FPS_OBJECT_ZONE;
    case Type::platform: return object.kind == FPS_OBJECT_PLATFORM;
    case Type::original:
      return object.kind == FPS_OBJECT_PROP || object.kind == FPS_OBJECT_ZONE ||
             object.kind == FPS_OBJECT_PICKUP;
    case Type::weapon:
      return object.kind == FPS_OBJECT_PICKUP &&
             objects.pickups[object.index].params.kind == PickupKind::weapon;
    default: return true;
  }
}

// Calls visit(level, spec) for the objects of that type on every level.
template <class Visit>
void for_each_of_type(const Scenario& scenario, Type type, Visit visit) {
  for (size_t level = 0; level < scenario.levels.size(); ++level) {
    const Objects& objects = *scenario.levels[level].objects;
    for_each_object_kind([&](auto list) {
      uint32_t index = 0;
      for (const auto& spec : objects.*list) {
        if (is_of_type(objects, {&spec, spec.kind.number, index++}, type)) visit(level, spec);
      }
    });
  }
}

// `known` holds any other names that the parameter takes.
Expression named_object(const Vocabulary& vocabulary, const std::string& name, Type type,
                        std::vector<std::string_view> known = {}) {
  const Scenario& scenario = vocabulary.scenario;
  std::vector<uint32_t> ids(scenario.levels.size());
  for_each_of_type(scenario, type, [&](size_t level, const ObjectSpec& spec) {
    if (scenario.object_names[spec.id - 1] != name) return;
    if (type == Type::original && spec.copies == 0 && spec.original == spec.id)
      throw Error(in_quotes(name) + R"( has no copies; give it "copies")");
    ids[level] = spec.id;
  });
  const bool is_on_all = std::ranges::count(ids, ids[0]) == std::ssize(ids);
  if (!is_on_all)
    return {.operation = operation_named("@object"),
            .ids = vocabulary.storage.keep(std::move(ids))};
  if (ids[0] != 0) return constant_of(ids[0]);
  if (std::ranges::find(scenario.object_names, name) != scenario.object_names.end())
    throw Error(in_quotes(name) + " is not " + describe(type));
  for_each_of_type(scenario, type, [&](size_t, const ObjectSpec& spec) {
    if (spec.original == spec.id) known.emplace_back(scenario.object_names[spec.id - 1]);
  });
  const std::string what = describe(type == Type::original ? Type::object : type);
  throw Error(unknown_name(what.substr(what.find(' ') + 1), name, known));
}

// A pickup comes before a built-in weapon of the same name.
Expression named_weapon(const Vocabulary& vocabulary, const std::string& name) {
  const Scenario& scenario = vocabulary.scenario;
  bool is_pickup = false;
  for_each_of_type(scenario, Type::weapon, [&](size_t, const ObjectSpec& spec) {
    is_pickup |= scenario.object_names[spec.id - 1] == name;
  });
  std::vector<std::string_view> known;
  for (const NamedWeapon& weapon : scenario.logic.weapons) {
    known.push_back(weapon.name);
    if (is_pickup || weapon.name != lower_case(name)) continue;
    if (vocabulary.compiling != nullptr) vocabulary.compiling->logic_needs.weapons.insert(&weapon);
    return constant_of(weapon.key);
  }
  return named_object(vocabulary, name, Type::weapon, known);
}

Expression label_among(std::string_view what, const std::string& name,
                       const std::vector<std::string_view>& known) {
  if (std::ranges::find(known, name) == known.end()) throw Error(unknown_name(what, name, known));
  return constant_of(label_of(name));
}

std::vector<std::string_view> weapon_names(const Scenario& scenario) {
  std::vector<std::string_view> names;
  for (const WeaponParams& weapon : scenario.weapons) {
    if (weapon.name != 0) names.emplace_back(scenario.names.find(weapon.name));
  }
  return names;
}

std::vector<std::string_view> policy_names(const Scenario& scenario) {
  std::vector<std::string_view> names;
  for (const Policy* policy : scenario.policies) {
    if (!policy->name.empty()) names.push_back(policy->name);
  }
  return names;
}

Expression named_archetype(const Scenario& scenario, const std::string& name) {
  const auto found = scenario.archetypes.find(name);
  if (found != scenario.archetypes.end())
    return {.operation = operation_named("@constant"),
            .constant = {static_cast<double>(short_key(name)), static_cast<double>(found->second)}};
  std::vector<std::string_view> known;
  for (const auto& entry : scenario.archetypes) known.emplace_back(entry.first);
  throw Error(unknown_name("archetype", name, known));
}

Expression named_state(const Scenario& scenario, const std::string& name) {
  std::vector<std::string_view> known;
  for (const Profile& profile : scenario.profiles) {
    for (const MachineState& state :
         profile.machine != nullptr ? profile.machine->states : std::span<const MachineState>()) {
      if (state.name == name) return constant_of(state.number);
      known.push_back(state.name);
    }
  }
  throw Error(unknown_name("state", name, known));
}

Expression named_signal(const Vocabulary& vocabulary, const std::string& name) {
  check_name(name);
  if (vocabulary.compiling == nullptr) return constant_of(vocabulary.scenario.names.add_late(name));
  vocabulary.compiling->logic_needs.signals.insert(name);
  return constant_of(vocabulary.compiling->names.add(name));
}

Expression named_term(const Vocabulary& vocabulary, const std::string& name) {
  if (vocabulary.compiling == nullptr) throw Error("only a trigger can give a reward");
  check_name(name);
  if (reward_table.find(name) != nullptr)
    throw Error(in_quotes(name) + " is a built-in term; give yours another name");
  const uint32_t number = vocabulary.compiling->names.add(name);
  std::vector<uint32_t>& terms = vocabulary.compiling->logic_needs.reward_terms;
  if (std::ranges::find(terms, number) == terms.end()) terms.push_back(number);
  if (terms.size() > max_own_terms)
    throw Error("more than the limit of " + std::to_string(max_own_terms) + " reward terms");
  return constant_of(number);
}

Expression named_parameter(const Vocabulary& vocabulary, const std::string& name) {
  if (name == "health") return constant_of(0);
  const uint32_t key = require_setting(name).key;
  if (vocabulary.compiling != nullptr) vocabulary.compiling->logic_needs.settings.insert(key);
  return constant_of(key);
}

Expression named_choice(const Param* param, const std::string& name) {
  if (param != nullptr && param->type == ParamType::layers && name == "all")
    return constant_of(all_layers);
  if (param == nullptr || param->choices.empty())
    throw Error("this parameter does not take a name");
  const auto found = std::ranges::find(param->choices, name);
  if (found == param->choices.end())
    throw Error(unknown_name(param->name, name, to_vector(param->choices)));
  return constant_of(static_cast<double>(found - param->choices.begin()));
}

Expression field_of(const Vocabulary& vocabulary, const Operation* field, const Expression& owner) {
  return {field, vocabulary.storage.keep(std::vector{owner})};
}

Expression named_position(const Vocabulary& vocabulary, const std::string& name) {
  const std::vector<std::string>& objects = vocabulary.scenario.object_names;
  const Type type = std::ranges::find(objects, name) != objects.end() ? Type::object : Type::actor;
  return field_of(vocabulary, field_named(".position", type),
                  resolve_name(vocabulary, name, type, {}));
}

Expression text_constant(const Vocabulary& vocabulary, const std::string& name) {
  return {.operation = operation_named("@constant"), .text = vocabulary.storage.keep(name)};
}

}  // namespace

Expression constant_of(double number) {
  return {.operation = operation_named("@constant"), .constant = {number}};
}

Expression resolve_name(const Vocabulary& vocabulary, const std::string& name, Type type,
                        std::span<const Expression> before) {
  switch (type) {
    case Type::actor: return named_actor(vocabulary, name);
    case Type::team:
    case Type::team_or_none:
      return field_of(vocabulary, field_named(".team", Type::actor), named_actor(vocabulary, name));
    case Type::place:
      return name == "random" || name == "spawn" ? text_constant(vocabulary, name)
                                                 : named_position(vocabulary, name);
    case Type::point: return named_position(vocabulary, name);
    case Type::archetype: return named_archetype(vocabulary.scenario, lower_case(name));
    case Type::weapon: return named_weapon(vocabulary, name);
    case Type::weapon_name: return label_among("weapon", name, weapon_names(vocabulary.scenario));
    case Type::hit_zone:
      return label_among("hit zone", name, {hit_zone_names.begin(), hit_zone_names.end()});
    case Type::policy:
      return label_among("policy", lower_case(name), policy_names(vocabulary.scenario));
    case Type::state: return named_state(vocabulary.scenario, lower_case(name));
    case Type::signal: return named_signal(vocabulary, name);
    case Type::term: return named_term(vocabulary, lower_case(name));
    case Type::parameter: return named_parameter(vocabulary, lower_case(name));
    case Type::value: return named_choice(parameter_in(before.back()), lower_case(name));
    case Type::new_name: check_name(name); return text_constant(vocabulary, name);
    default: return named_object(vocabulary, name, type);
  }
}

const Param* parameter_in(const Expression& argument) {
  const Setting* setting = find_setting(static_cast<uint32_t>(argument.constant.x));
  return setting != nullptr ? setting->param : nullptr;
}

std::string unknown_name(std::string_view what, std::string_view name,
                         std::vector<std::string_view> known) {
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  return "unknown " + std::string(what) + " " + in_quotes(name) + "; " +
         (known.empty() ? "the scenario has none" : suggestion(name, known));
}

}  // namespace fpssim
