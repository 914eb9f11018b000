
#include "compiler/scenario/resolved.hpp"

#include "compiler/scenario/actors/settings.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

std::string column_of(const ParamGroup& table, const Param& param) {
  return std::string(table.name) + "." + std::string(param.name);
}

// Calls visit(table, groups) with the address of every group that the table describes.
template <class Byte, class Profiles, class Weapons, class Visit>
void for_each_table(Profiles profiles, Weapons& weapons, Visit visit) {
  for (const ActorGroup& group : actor_groups()) {
    std::vector<Byte*> groups;
    groups.reserve(profiles.size());
    for (auto& profile : profiles)
      groups.push_back(reinterpret_cast<Byte*>(&profile.params) + group.offset);
    visit(*group.table, groups);
  }
  std::vector<Byte*> groups;
  groups.reserve(weapons.size());
  for (auto& weapon : weapons) groups.push_back(reinterpret_cast<Byte*>(&weapon));
  visit(weapon_table, groups);
}

std::vector<WeaponParams> all_weapons(const Model& model) {
  std::vector<WeaponParams> weapons;
  for (const Profile& profile : model.profiles)
    weapons.insert(weapons.end(), profile.weapons.begin(), profile.weapons.end());
  return weapons;
}

void put_columns(Record& record, const ParamGroup& table, const std::vector<const char*>& groups) {
  for (const Param& param : table.params) {
    std::string column;
    for (const char* group : groups) column.append(group + param.offset, size_of(param.type));
    if (!column.empty()) record.put_bytes(column_of(table, param), column);
  }
}

void take_columns(const Record& record, const ParamGroup& table, const std::vector<char*>& groups,
                  int32_t tick_rate) {
  for (const Param& param : table.params) {
    const std::string_view column = record.bytes(column_of(table, param));
    const size_t size = size_of(param.type);
    bool is_sound = column.empty() || column.size() == size * groups.size();
    for (size_t i = 0; is_sound && i * size < column.size(); ++i) {
      std::memcpy(groups[i] + param.offset, column.data() + i * size, size);
      is_sound = holds_valid_value(param, groups[i], tick_rate);
    }
    if (!is_sound) throw Error("the stored " + column_of(table, param) + " is impossible");
  }
}

}  // namespace

void put_resolved(Record& record, const Scenario& scenario) {
  put_columns(record, capacity_table, {reinterpret_cast<const char*>(&scenario.capacity)});
  const std::vector<WeaponParams> weapons = all_weapons(scenario);
  for_each_table<const char>(
      scenario.profiles, weapons,
      [&](const ParamGroup& table, const auto& groups) { put_columns(record, table, groups); });
}

void take_resolved_profiles(const Record& record, Scenario& scenario) {
  std::span<WeaponParams> weapons = scenario.storage.keep(all_weapons(scenario));
  for_each_table<char>(scenario.profile_list.items(), weapons,
                       [&](const ParamGroup& table, const auto& groups) {
                         take_columns(record, table, groups, scenario.tick_rate);
                       });
  for (Profile& profile : scenario.profile_list.items()) {
    profile.weapons = weapons.first(profile.weapons.size());
    weapons = weapons.subspan(profile.weapons.size());
    check_consistent(profile.params);
    profile.params.slopes = slope_limits(profile.params.movement);
  }
}

Capacity resolved_capacity(const Record& record, const Scenario& scenario) {
  Capacity capacity = scenario.given_capacity;
  take_columns(record, capacity_table, {reinterpret_cast<char*>(&capacity)}, scenario.tick_rate);
  return capacity;
}

}  // namespace fpssim
