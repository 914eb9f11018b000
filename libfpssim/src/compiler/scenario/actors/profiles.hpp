// Resolves archetypes: table defaults, then the built-in or base, then the scenario's own keys.
#pragma once

#include <set>

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

extern const ParamGroup archetype_table;

class ProfileReader {
 public:
  ProfileReader(Node built_ins, std::optional<Node> archetypes, Scenario& scenario);

  // Built-in and the scenario's own, sorted.
  const std::vector<std::string>& names() const { return names_; }
  const Profile& archetype(const std::string& name);
  // The archetype that an object's `archetype` key names, with the object's own keys on top.
  Profile profile_of(const Node& object);
  // A built-in's name, or an object of keys to put on `inherited`.
  WeaponParams weapon(const Node& value, const WeaponParams* inherited) const;
  std::vector<NamedWeapon> built_in_weapons() const;
  // A built-in's name, or an object of changes.
  PowerUpEffect effect(const Node& value) const;
  // Every name that some `health.drops` holds, other than "weapon".
  const std::vector<Node>& dropped_names() const { return dropped_names_; }

 private:
  const Profile& named_by(const Node& reference);
  Profile blank() const;
  Node built_in(std::string_view kind, const Node& reference) const;
  WeaponParams named_weapon(const Node& reference) const;
  void apply(const Node& object, Profile& profile);
  // The inherited `weapons`, with the object's own keys on top.
  std::vector<WeaponParams> weapons_of(const Node& object, std::vector<WeaponParams> weapons) const;
  void apply_drops(const Node& value, Profile& profile);
  void apply_brain(const Node& value, Profile& profile);

  Node built_ins_;
  std::optional<Node> own_;
  Scenario& scenario_;
  std::vector<std::string> names_;
  std::map<std::string, Profile> resolved_;
  std::set<std::string> resolving_;
  std::vector<Node> dropped_names_;
};

}  // namespace fpssim
