

#include "compiler/scenario/scenario_hash.hpp"

#include <xxhash.h>

#include "compiler/scenario/defaults.hpp"
#include "compiler/scenario/level/level_record.hpp"
#include "compiler/scenario/level/link_sources.hpp"
#include "compiler/scenario/logic/read_logic.hpp"
#include "compiler/support/columns.hpp"
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sim/logic/evaluation.hpp"

namespace fpssim {
namespace {

class Digest {
 public:
  explicit Digest(int32_t tick_rate) : tick_rate_(tick_rate) { value(tick_rate); }

  uint64_t result() const { return hash_; }

  void bytes(const void* data, size_t size) { hash_ = combine(hash_, XXH3_64bits(data, size)); }
  void text(std::string_view text) { bytes(text.data(), text.size()); }

  template <class T>
  void value(const T& value) {
    bytes(&value, sizeof value);
  }

  template <class T>
  void list(std::span<const T> values) {
    bytes(values.data(), values.size_bytes());
  }

  template <class Group>
  void params(const ParamGroup& table, const Group& group) {
    const std::byte* standard = first_default<Group>(table);
    uint64_t sum = 0;
    for (const Param& param : table.params) {
      const auto* own = reinterpret_cast<const std::byte*>(&group) + param.offset;
      const auto* usual = standard + param.offset;
      const size_t size = size_of(param.type);
      if (std::memcmp(own, usual, size) != 0)
        sum += XXH3_64bits_withSeed(own, size, name_key(param.name));
    }
    value(sum);
  }

  void rows(const RowTable& table, const void* rows, size_t count) {
    Record record;
    put_rows(record, table, rows, count);
    text(record.encode());
  }

 private:
  // A parameter that has this value adds nothing, so that adding one to a table moves no hash.
  template <class Group>
  const std::byte* first_default(const ParamGroup& table) {
    std::vector<std::byte>& group = first_defaults_[&table];
    if (group.empty()) {
      group.resize(sizeof(Group));
      Defaults(first_defaults().get(), tick_rate_).fill(table, group.data());
    }
    return group.data();
  }

  std::map<const ParamGroup*, std::vector<std::byte>> first_defaults_;
  int32_t tick_rate_;
  uint64_t hash_ = 0;
};

void add(Digest& digest, const WeaponParams& weapon) {
  digest.params(weapon_table, weapon);
  if (weapon.ammo_type != 0 || weapon.has_own_name)
    digest.value(std::array{weapon.ammo_type, weapon.name});
}

void add(Digest& digest, const Expression& expression) {
  digest.text(is_given(expression) ? expression.operation->name : "");
  digest.value(expression.constant.x);
  digest.text(expression.text);
  digest.list(expression.ids);
  digest.value(static_cast<uint32_t>(expression.arguments.size()));
  for (const Expression& argument : expression.arguments) add(digest, argument);
}

void add(Digest& digest, const TriggerSpec& trigger) {
  digest.text(trigger.on < on_start    ? event_kind_names.at(trigger.on)
              : trigger.on == on_start ? "start"
                                       : "tick");
  digest.params(trigger_table, trigger);
  if (trigger.level) digest.value(*trigger.level);
  add(digest, trigger.condition);
  for (const Expression& statement : trigger.statements) add(digest, statement);
}

// A scenario with no logic adds nothing.
void add_logic(Digest& digest, const Scenario& scenario) {
  const Logic& logic = scenario.logic;
  for (size_t scope = 0; scope < logic.variables.size(); ++scope) {
    for (const std::string& name : scenario.variable_names.at(scope))
      digest.text(std::to_string(scope) + name);
    for (const double first : logic.variables.at(scope)) digest.value(first);
  }
  if (logic.causes.empty()) return;
  for (const std::string& name : std::span(scenario.names.all()).first(scenario.own_name_count))
    digest.text(name);
  for (const TriggerSpec& trigger : logic.triggers) add(digest, trigger);
  for (const auto& [tick, actor, trigger] : logic.scripted) {
    digest.value(std::array{tick, actor});
    add(digest, trigger);
  }
  for (const NamedWeapon* weapon : scenario.logic_needs.weapons) add(digest, weapon->params);
}

void add(Digest& digest, const StateMachine& machine) {
  digest.text(machine.start);
  for (const MachineState& state : machine.states) {
    digest.text(state.name);
    digest.value(state.action);
    digest.value(state.run);
    for (const Transition& transition : state.transitions) {
      digest.text(transition.go);
      if (transition.when != nullptr) add(digest, *transition.when);
      for (const Condition& condition : transition.conditions) {
        digest.text(condition_names.at(static_cast<size_t>(condition.test)));
        digest.value(condition.value);
        digest.text(condition.parameter != nullptr ? condition.parameter->name : "");
      }
    }
  }
}

void add(Digest& digest, const Profile& profile) {
  digest.text(profile.archetype);
  digest.params(body_table, profile.params.body);
  digest.params(movement_table, profile.params.movement);
  digest.params(health_table, profile.params.health);
  digest.params(brain_table, profile.params.brain);
  digest.params(animation_table, profile.params.animation);
  for (const WeaponParams& weapon : profile.weapons) add(digest, weapon);
  if (!profile.drops.empty()) digest.list(profile.drops);
  if (profile.machine != nullptr) add(digest, *profile.machine);
  if (profile.policy != nullptr) digest.value(profile.policy->key);
  digest.list(profile.markers);
  digest.value(profile.team);
  digest.value(profile.player);
  digest.value(profile.animated);
}

void add(Digest& digest, const Placement& placement) {
  digest.value(placement.kind);
  digest.value(placement.position);
  digest.value(placement.velocity);
  digest.value(placement.yaw.value_or(placement.kind == PositionKind::given ? 0 : unlimited));
  digest.value(placement.pitch.value_or(0));
}

// Each of these adds what a kind of object has besides its position and parameters.
void add_rest(Digest& /*digest*/, const ObjectSpec& /*spec*/) {}

void add_rest(Digest& digest, const PlatformSpec& platform) {
  digest.list(platform.mesh.triangles());
  digest.list(platform.waypoints);
  digest.value(platform.zone);
  if (!platform.poses.empty()) digest.value(platform.hinge);
}

void add_rest(Digest& digest, const ZoneSpec& zone) {
  digest.list(zone.corners);
  if (zone.target) digest.value(*zone.target);
  for (const ExitParams& exit : zone.exits) {
    digest.value(exit.target);
    if (exit.target_yaw != zone.params.target_yaw) digest.value(exit.target_yaw);
  }
}

void add_rest(Digest& digest, const PickupSpec& pickup) {
  digest.value(pickup.is_random);
  if (pickup.params.kind == PickupKind::weapon) add(digest, pickup.weapon);
  if (pickup.ammo_type != 0) digest.value(pickup.ammo_type);
  if (pickup.effect.key != 0) digest.value(pickup.effect.key);
}

void add_rest(Digest& digest, const SpawnerSpec& spawner) { add(digest, spawner.placement); }

void add(Digest& digest, const Objects& objects) {
  for_each_object_kind([&](auto list) {
    for (const auto& spec : objects.*list) {
      digest.text(spec.kind.table.name);
      digest.value(spec.position);
      digest.params(spec.kind.table, spec.params);
      if (spec.start != ObjectStatus::enabled) digest.value(spec.start);
      add_rest(digest, spec);
    }
  });
}

void add(Digest& digest, const TaskSpec& task, size_t own_terms) {
  digest.params(task_table, task.params);
  digest.params(reward_table, task.weights);
  for (const double weight : std::span(task.weights.own).first(own_terms)) digest.value(weight);
  digest.params(action_table, task.actions.params);
  digest.list(task.actions.controls);
  for (const auto& [name, command] : task.actions.choices) {
    digest.text(name);
    // Controls after the first release's count only where they are worked.
    const std::span<const float> values(command.values);
    const auto later = values.subspan(static_cast<size_t>(Control::use));
    digest.list(std::ranges::count(later, 0.0F) == std::ssize(later)
                    ? values.first(values.size() - later.size())
                    : values);
  }
  for (const SensorSpec& sensor : task.sensors) {
    digest.text(sensor.name);
    digest.value(sensor.kind);
    digest.params(sensor.type->table, sensor.params);
    // New kinds of event move the indices of these, but not their names.
    if (sensor.type->field_source == FieldSource::type) digest.list(sensor.fields);
    for (const uint32_t field : sensor.fields) {
      if (sensor.type->field_source != FieldSource::type) digest.text(sensor.field_names[field]);
    }
    digest.value(sensor.numbers_classes);
  }
  digest.list(task.randomization.levels);
  for (const RandomRange& random_range : task.randomization.ranges) {
    digest.value(random_range.slot);
    digest.value(random_range.key);
    digest.value(random_range.low);
    digest.value(random_range.high);
    if (random_range.is_logarithmic) digest.text("log");
    if (!random_range.choices.empty()) digest.list(random_range.choices);
  }
  if (const uint32_t count = task.randomization.level_count; count != 0)
    digest.value(std::array{task.randomization.first_level, count});
}

}  // namespace

uint64_t hash_scenario(const Scenario& scenario) {
  Digest digest(scenario.tick_rate);
  digest.text(scenario.name);
  digest.params(rules_table, scenario.rules);
  digest.params(capacity_table, scenario.given_capacity);
  for (const std::string& name : scenario.object_names) digest.text(name);
  for (const BakedLevel& level : scenario.baked_levels) {
    digest.text(shape_record(level).encode());
    add(digest, *level.objects);
  }
  for (const Profile& profile : scenario.profiles) {
    if (profile.customised) add(digest, profile);
  }
  for (const ListedActor& actor : scenario.actors) {
    digest.text(actor.name);
    digest.value(actor.entry);
    add(digest, actor.placement);
    for (const ScriptLine& line : actor.script) {
      digest.value(line.from_tick);
      digest.rows(input_table, &line.input, 1);
    }
  }
  if (scenario.is_endless) digest.value(scenario.baked_levels[0].description_key);
  for (const Policy* policy : scenario.policies) digest.value(combine(policy->hash, policy->key));
  add_logic(digest, scenario);
  add(digest, scenario.task, scenario.logic.reward_terms.size());
  return digest.result();
}

}  // namespace fpssim
