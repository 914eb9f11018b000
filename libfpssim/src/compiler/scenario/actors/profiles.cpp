
#include "compiler/scenario/actors/profiles.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/scenario/actors/read_effect.hpp"
#include "compiler/scenario/actors/read_machine.hpp"
#include "compiler/scenario/actors/settings.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/scenario/task/read_policy.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

constexpr size_t max_inheritance = 64;

constexpr std::array archetype_keys{
    rows::custom("base", "The archetype to start from; by default the built-in of the same name.",
                 "text"),
    rows::custom("team", "A number from 0, or null for a team of one; by default 1.", "whole"),
    rows::custom("player", "Whether it takes a player's inputs; by default false.", "flag"),
    rows::custom("body", "Keys to change.", "body"),
    rows::custom("movement", "Keys to change.", "movement"),
    rows::custom("health", "Keys to change.", "health"),
    rows::custom("weapon", "Keys to change in the first weapon, a built-in's name, or null.",
                 "text | weapon"),
    rows::custom("weapons", "A list of weapons that replaces the inherited ones.",
                 "list[text | weapon]"),
    rows::custom("brain", "Keys to change, a built-in's name, or null.", "text | brain"),
    rows::custom("policy", "Plays it in place of its brain: a file, one of `policies`, or null.",
                 "text | object"),
    rows::custom("animation", "Keys to change, or null to turn it off.", "animation"),
};

bool gives(const Node& object, std::string_view group, std::string_view key) {
  const std::optional<Node> values = object.given(group);
  return values && !values->is_text() && values->find(key);
}

void follow_given_keys(const Node& object, Profile& profile) {
  for (size_t i = 0; i < dependencies.size(); ++i) {
    const auto& [group, key, leader, follow] = dependencies.at(i);
    profile.inherited.at(i) =
        gives(object, group, key)
            ? std::nullopt
            : std::optional(real_of(profile.params, setting_named(group, key)));
    if (gives(object, group, leader)) follow_leader(i, profile.inherited, profile.params);
  }
}

}  // namespace

constinit const ParamGroup archetype_table{"archetypes.*", archetype_keys};

ProfileReader::ProfileReader(Node built_ins, std::optional<Node> archetypes, Scenario& scenario)
    : built_ins_(std::move(built_ins)), own_(std::move(archetypes)), scenario_(scenario) {
  std::set<std::string> names;
  for (const std::string& name : built_ins_.at("archetypes").keys()) names.insert(name);
  for (const std::string& name : own_ ? own_->keys() : std::vector<std::string>{}) {
    with_error_context(own_->path(), Fault::scenario, [&] { check_name(name); });
    names.insert(name);
  }
  if (names.size() > max_actors)
    own_->fail("more than " + std::to_string(max_actors) + " archetypes");
  names_.assign(names.begin(), names.end());
}

Profile ProfileReader::blank() const {
  Profile profile{};
  for (const ActorGroup& group : actor_groups()) {
    defaults_of(scenario_).fill(*group.table,
                                reinterpret_cast<std::byte*>(&profile.params) + group.offset);
  }
  return profile;
}

const Profile& ProfileReader::named_by(const Node& reference) {
  const std::string name = reference.word();
  if (!std::binary_search(names_.begin(), names_.end(), name)) {
    std::vector<std::string_view> known(names_.size());
    std::ranges::copy(names_, known.begin());
    reference.fail("unknown archetype " + in_quotes(reference.text()) + "; " +
                   suggestion(name, known));
  }
  if (resolving_.contains(name)) reference.fail(in_quotes(name) + " is its own base");
  if (resolving_.size() > max_inheritance) reference.fail("bases are nested more than 64 deep");
  return archetype(name);
}

const Profile& ProfileReader::archetype(const std::string& name) {
  if (const auto found = resolved_.find(name); found != resolved_.end()) return found->second;
  resolving_.insert(name);
  const std::optional<Node> standard = built_ins_.at("archetypes").find(name);
  const std::optional<Node> own = own_ ? own_->find(name) : std::nullopt;
  if (own) check_keys(*own, archetype_table);
  const std::optional<Node> base = own ? own->given("base") : std::nullopt;

  Profile profile = blank();
  if (base && !(standard && base->word() == name)) {
    profile = named_by(*base);
  } else if (standard) {
    if (const auto standard_base = standard->given("base")) profile = named_by(*standard_base);
    apply(*standard, profile);
    const size_t figure = std::ranges::find(figure_names, name) - figure_names.begin();
    if (figure < figure_names.size()) profile.figure = static_cast<FigureKind>(figure);
  }
  if (own) apply(*own, profile);
  profile.archetype = scenario_.storage.keep(name);
  profile.label = scenario_.names.add_label(name);
  profile.customised |= own.has_value();
  resolving_.erase(name);
  return resolved_[name] = profile;
}

Profile ProfileReader::profile_of(const Node& object) {
  Profile profile = named_by(object.at("archetype"));
  apply(object, profile);
  profile.customised = true;
  return profile;
}

void ProfileReader::apply(const Node& object, Profile& profile) {
  ActorParams& params = profile.params;
  const int32_t rate = scenario_.tick_rate;
  if (const auto team = object.find("team")) {
    profile.team = team->is_null() ? own_team : static_cast<int32_t>(team->whole(0, 1e9));
  }
  if (const auto player = object.find("player")) profile.player = player->flag();
  if (const auto body = object.find("body")) read_params(*body, body_table, &params.body, rate);
  if (const auto movement = object.find("movement"))
    read_params(*movement, movement_table, &params.movement, rate);
  if (const auto health = object.find("health")) {
    read_params(*health, health_table, &params.health, rate);
    if (health->find("drops")) apply_drops(*health, profile);
  }
  if (const auto animation = object.find("animation")) {
    profile.animated = !animation->is_null();
    if (profile.animated) read_params(*animation, animation_table, &params.animation, rate);
  }
  if (object.find("weapon") || object.find("weapons"))
    profile.weapons = scenario_.storage.keep(weapons_of(object, to_vector(profile.weapons)));
  if (const auto brain = object.find("brain")) apply_brain(*brain, profile);
  if (const auto policy = object.find("policy")) profile.policy = read_policy(*policy, scenario_);
  follow_given_keys(object, profile);
  with_error_context(object.path(), Fault::scenario, [&] { check_consistent(params); });
  params.slopes = slope_limits(params.movement);
}

void ProfileReader::apply_drops(const Node& value, Profile& profile) {
  constexpr size_t max_drops = 16;
  const Node given = value.at("drops");
  const std::vector<Node> names = given.is_text() ? std::vector{given} : value.items_of("drops");
  if (names.size() > max_drops) given.fail("more than " + std::to_string(max_drops) + " drops");
  std::vector<uint32_t> drops;
  for (const Node& name : names) {
    drops.push_back(scenario_.names.add_label(read_name(name)));
    if (drops.back() != weapon_drop) dropped_names_.push_back(name);
  }
  profile.drops = scenario_.storage.keep(std::move(drops));
}

PowerUpEffect ProfileReader::effect(const Node& value) const {
  if (!value.is_text()) return read_effect(value, scenario_);
  PowerUpEffect effect = read_effect(built_in("effects", value), scenario_);
  effect.name = scenario_.names.add_label(value.word());
  return effect;
}

Node ProfileReader::built_in(std::string_view kind, const Node& reference) const {
  const Node all = built_ins_.at(kind);
  const std::vector<std::string> names = all.keys();
  const std::vector<std::string_view> known(names.begin(), names.end());
  Node found = all.at(known[reference.choice(known)]);
  // Built-ins come from stored files too, where a loop of bases must not be followed for ever.
  const std::optional<Node> base = found.given("base");
  if (base && all.at(base->word()).find("base")) base->fail("bases are nested too deep");
  return found;
}

WeaponParams ProfileReader::named_weapon(const Node& reference) const {
  WeaponParams params = weapon(built_in("weapons", reference), nullptr);
  params.name = scenario_.names.add_label(reference.word());
  return params;
}

WeaponParams ProfileReader::weapon(const Node& value, const WeaponParams* inherited) const {
  if (value.is_text()) return named_weapon(value);
  const std::optional<Node> base = value.given("base");
  WeaponParams params = base ? named_weapon(*base)
                        : inherited != nullptr
                            ? *inherited
                            : defaults_of(scenario_).read<WeaponParams>(weapon_table);
  const WeaponKind kind = params.kind;
  read_params(value, weapon_table, &params, scenario_.tick_rate);
  if (!value.find("range")) follow_kind(kind, params);
  if (const auto name = value.given("name")) {
    params.name = scenario_.names.add_label(read_name(*name));
    params.has_own_name = true;
  }
  if (const auto type = value.find("ammo_type"))
    params.ammo_type = type->is_null() ? 0 : scenario_.names.add_label(read_name(*type));
  if (params.falloff.y < params.falloff.x)
    value.at("falloff").fail("in [near, far, share], near must not be beyond far");
  return params;
}

std::vector<NamedWeapon> ProfileReader::built_in_weapons() const {
  const Node all = built_ins_.at("weapons");
  std::vector<NamedWeapon> weapons;
  for (const std::string& name : all.keys())
    weapons.push_back(
        {label_of(name), scenario_.storage.keep(name), named_weapon(Node(Json(name)))});
  return weapons;
}

std::vector<WeaponParams> ProfileReader::weapons_of(const Node& object,
                                                    std::vector<WeaponParams> weapons) const {
  if (const auto list = object.find("weapons")) {
    weapons.clear();
    for (const Node& item : object.items_of("weapons")) weapons.push_back(weapon(item, nullptr));
    if (weapons.size() > max_weapons)
      list->fail("more than " + std::to_string(max_weapons) + " weapons");
  }
  const std::optional<Node> first = object.find("weapon");
  if (!first) return weapons;
  if (object.find("weapons") && (first->is_null() || first->is_text())) {
    first->fail(R"(give either "weapon" or "weapons")");
  }
  if (first->is_null()) return {};
  if (first->is_text() || weapons.empty()) return {weapon(*first, nullptr)};
  weapons[0] = weapon(*first, weapons.data());
  return weapons;
}

void ProfileReader::apply_brain(const Node& value, Profile& profile) {
  const bool is_object = !value.is_null() && !value.is_text();
  const std::optional<Node> base = is_object ? value.given("base") : value;
  if (base) {
    profile.machine = nullptr;
    profile.params.brain = defaults_of(scenario_).read<BrainParams>(brain_table);
    if (!value.is_null()) apply_brain(built_in("brains", *base), profile);
  }
  if (!is_object) return;
  read_params(value, brain_table, &profile.params.brain, scenario_.tick_rate);
  profile.machine = read_machine(value, profile.machine, scenario_);
  if (!value.find("markers")) return;
  std::vector<WorldPoint> markers;
  for (const Node& marker : value.items_of("markers")) markers.push_back(marker.point());
  profile.markers = scenario_.storage.keep(std::move(markers));
}

}  // namespace fpssim
