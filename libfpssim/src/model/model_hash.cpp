#include "model/model_hash.hpp"

#include <xxhash.h>
#include "model/defaults.hpp"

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
  void list(const std::vector<T>& values) {
    bytes(values.data(), values.size() * sizeof(T));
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

void add(Digest& digest, const Machine& machine) {
  digest.text(machine.start);
  for (const MachineState& state : machine.states) {
    digest.text(state.name);
    digest.value(state.action);
    digest.value(state.run);
    for (const Transition& transition : state.transitions) {
      digest.text(transition.go);
      for (const Condition& condition : transition.conditions) {
        digest.text(test_names.at(static_cast<size_t>(condition.test)));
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
  for (const WeaponParams& weapon : profile.weapons) digest.params(weapon_table, weapon);
  if (profile.machine) add(digest, *profile.machine);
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

template <class Spec, class AddRest>
void add(Digest& digest, const ParamGroup& table, const std::vector<Spec>& specs,
         AddRest add_rest) {
  for (const Spec& spec : specs) {
    digest.text(table.name);
    digest.value(spec.position);
    digest.params(table, spec.params);
    add_rest(spec);
  }
}

void add(Digest& digest, const Objects& objects) {
  add(digest, prop_table, objects.props, [](const PropSpec&) {});
  add(digest, platform_table, objects.platforms, [&](const PlatformSpec& platform) {
    digest.bytes(platform.mesh->triangles().data(), platform.mesh->triangles().size_bytes());
    digest.list(platform.waypoints);
    digest.value(platform.zone);
  });
  add(digest, zone_table, objects.zones, [&](const ZoneSpec& zone) {
    digest.list(zone.corners);
    if (zone.target) digest.value(*zone.target);
  });
  add(digest, pickup_table, objects.pickups, [&](const PickupSpec& pickup) {
    digest.value(pickup.is_random);
    if (pickup.params.kind == PickupKind::weapon) digest.params(weapon_table, pickup.weapon);
  });
  add(digest, spawner_table, objects.spawners,
      [&](const SpawnerSpec& spawner) { add(digest, spawner.placement); });
}

void add(Digest& digest, const TaskSpec& task) {
  digest.params(task_table, task.params);
  digest.params(reward_table, task.weights);
  digest.params(action_table, task.actions.params);
  digest.list(task.actions.controls);
  for (const auto& [name, command] : task.actions.choices) {
    digest.text(name);
    digest.value(command);
  }
  for (const SensorSpec& sensor : task.sensors) {
    digest.text(sensor.name);
    digest.value(sensor.kind);
    digest.params(sensor_table(sensor.kind), sensor.params);
    digest.list(sensor.fields);
    digest.value(sensor.numbers_classes);
  }
  digest.list(task.variety.levels);
  for (const Variation& variation : task.variety.variations) {
    digest.value(variation.slot);
    digest.value(variation.key);
    digest.value(variation.low);
    digest.value(variation.high);
  }
}

}  // namespace

uint64_t hash_model(const Model& model) {
  Digest digest(model.tick_rate);
  digest.text(model.name);
  digest.params(rules_table, model.rules);
  digest.params(capacity_table, model.given_capacity);
  for (const std::string& name : model.object_names) digest.text(name);
  for (const Level& level : model.levels) {
    digest.text(shape_record(level).encode());
    add(digest, *level.objects);
  }
  for (const Profile& profile : model.profiles) {
    if (profile.customised) add(digest, profile);
  }
  for (const ListedActor& actor : model.actors) {
    digest.text(actor.name);
    digest.value(actor.entry);
    add(digest, actor.placement);
    for (const ScriptLine& line : actor.script) {
      digest.value(line.from_tick);
      digest.rows(input_table, &line.input, 1);
    }
  }
  add(digest, model.task);
  return digest.result();
}

}  // namespace fpssim
