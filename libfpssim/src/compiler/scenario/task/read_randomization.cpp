
#include "compiler/scenario/task/read_randomization.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/actors/settings.hpp"
#include "compiler/scenario/logic/names.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/model/overrides.hpp"
#include "runtime/schema/name_key.hpp"

namespace fpssim {
namespace {

constexpr std::array<std::string_view, 4> place_names{"position.x", "position.y", "position.z",
                                                      "yaw"};

void read_level_choice(const Node& levels, const Scenario& scenario, Randomization& randomization,
                       Storage& storage) {
  const double total = level_count(scenario);
  std::vector<uint32_t> chosen;
  if (levels.is_list()) {
    if (levels.size() == 0) levels.fail_expecting("a list of at least one level");
    for (size_t i = 0; i < levels.size(); ++i) chosen.push_back(levels.item(i).whole(0, total - 1));
  } else {
    levels.allow_keys(std::array<std::string_view, 2>{"first", "count"});
    const int64_t first = levels.given("first") ? levels.at("first").whole(0, total - 1) : 0;
    const double rest = total - static_cast<double>(first);
    const int64_t count =
        levels.given("count") ? levels.at("count").whole(1, rest) : static_cast<int64_t>(rest);
    if (scenario.is_endless) {
      randomization.first_level = first;
      randomization.level_count = count;
      return;
    }
    for (int64_t i = 0; i < count; ++i) chosen.push_back(first + i);
  }
  randomization.levels = storage.keep(std::move(chosen));
}

void read_values(const Node& given, RandomRange& range, Storage& storage) {
  const Param* param = range.setting != nullptr ? range.setting->param : nullptr;
  if (param != nullptr && param->type != ParamType::real && param->type != ParamType::whole &&
      param->type != ParamType::duration)
    given.fail("only a number can be drawn from a range");
  const auto read = [&](const Node& value) {
    if (param == nullptr) return value.number(-max_coordinate, max_coordinate);
    return param->type == ParamType::whole
               ? static_cast<double>(value.whole(param->min, param->max))
               : value.number(param->min, param->max);
  };
  constexpr const char* forms =
      R"([lowest, highest], one number, {"log": [lowest, highest]} or {"choices": [...]})";
  const bool is_object = given.json().is_object();
  if (is_object) given.allow_keys(std::array<std::string_view, 2>{"choices", "log"});
  if (is_object && given.keys().size() != 1) given.fail_expecting(forms);
  if (is_object && given.find("choices")) {
    std::vector<double> choices;
    for (const Node& choice : given.items_of("choices")) choices.push_back(read(choice));
    if (choices.empty()) given.at("choices").fail_expecting("a list of at least one number");
    range.low = std::ranges::min(choices);
    range.high = std::ranges::max(choices);
    range.choices = storage.keep(std::move(choices));
    return;
  }
  range.is_logarithmic = is_object;
  const Node ends = is_object ? given.at("log") : given;
  if (!ends.is_number() && (!ends.is_list() || ends.size() != 2)) ends.fail_expecting(forms);
  range.low = read(ends.is_list() ? ends.item(0) : ends);
  range.high = read(ends.is_list() ? ends.item(1) : ends);
  if (range.high < range.low) ends.fail("the lowest must come first");
  if (range.is_logarithmic && range.low < 1e-30) ends.fail("the lowest must be above 0");
}

// The last words of a path, which name a parameter of an actor.
struct ParameterPath {
  std::string owner;
  RandomRange range;
};

// An owner's name may hold dots too.
ParameterPath split_parameter(const std::string& path) {
  static const std::regex form(
      R"((.+)\.weapons\.(\d{1,2})\.([^.]+)|(.+)\.(yaw)|(.+)\.([^.]+\.[^.]+))");
  std::smatch parts;
  if (path.size() > 256 || !std::regex_match(path, parts, form))
    throw Error("expected an actor and its parameter, as in guard.movement.walk_speed");
  const size_t group = parts[1].matched ? 1 : parts[4].matched ? 4 : 6;
  const std::string parameter = group == 1 ? "weapon." + parts.str(3) : parts.str(group + 1);
  RandomRange range{.key = short_key(parameter)};
  if (group == 1) range.weapon = std::stoi(parts.str(2)) + 1;
  range.key += 2 * (range.weapon - 1);
  range.what =
      static_cast<RandomTarget>(std::ranges::find(place_names, parameter) - place_names.begin());
  if (range.what == RandomTarget::parameter) range.setting = &require_setting(parameter);
  return {parts.str(group), range};
}

// Null if the range is of a weapon's name or of the rules.
const Profile* profile_for(const RandomRange& range, const Scenario& scenario) {
  if (range.slot < Override::rules_slot)
    return &scenario.profiles[scenario.actors[range.slot].profile];
  for (const auto& [name, index] : scenario.archetypes) {
    if (label_of(name) == range.slot && range.weapon != Override::named_weapon)
      return &scenario.profiles[index];
  }
  return nullptr;
}

void check_fits(const RandomRange& range, const Scenario& scenario) {
  const Setting* setting = range.setting;
  if (range.slot >= Override::rules_slot && (setting == nullptr || setting->table == &body_table))
    throw Error("a place or a body is drawn only for actors; name them");
  if (range.what < RandomTarget::yaw &&
      scenario.actors[range.slot].placement.kind != PositionKind::given)
    throw Error(R"(the actor's position must be a point, not "random" or "spawn")");
  const Profile* profile = profile_for(range, scenario);
  if (setting == nullptr || profile == nullptr) return;
  if (setting->table == &brain_table && profile->machine == nullptr)
    throw Error("the actor has no brain");
  if (setting->table == &weapon_table && profile->weapons.size() < range.weapon)
    throw Error(profile->weapons.empty() ? "the actor has no weapon"
                                         : "the actor has no such weapon; they count from 0");
}

// Ranges of two related keys need only hold one pair that is in order, since a reset draws again.
void check_in_order(const RandomRange& random_range, const Randomization& randomization,
                    const Scenario& scenario) {
  if (random_range.setting == nullptr) return;
  if (const std::optional<OrderedRanges> both = ordered_ranges(randomization, random_range)) {
    return check_order(*both->order, static_cast<float>(both->low->low),
                       static_cast<float>(both->high->high));
  }
  const Profile* profile = profile_for(random_range, scenario);
  if (profile == nullptr) return;
  for (const double end : {random_range.low, random_range.high}) {
    const std::array change{number_override(0, 1, *random_range.setting, end, scenario.tick_rate)};
    check_consistent(overridden_params(*profile, change, 0));
  }
}

// Keys have lost their capitals.
std::string name_as_written(const std::string& key, const Scenario& scenario) {
  if (scenario.slots_by_name.contains(key)) return key;
  for (const ListedActor& actor : scenario.actors) {
    const std::string name = lower_case(actor.name);
    if (name == key || name == key + ".0") return std::string(actor.name.substr(0, key.size()));
  }
  return key;
}

RandomRange rule_range(const std::string& key) {
  const Setting* setting = find_rule_setting(short_key(key));
  if (setting != nullptr)
    return {Override::rules_slot, RandomTarget::parameter, setting, setting->key};
  if (rules_table.find(key) != nullptr) throw Error("this rule cannot be drawn");
  std::vector<std::string_view> known;
  for (const Param& param : rules_table.params) known.push_back(param.name);
  throw Error(unknown_name("rule", key, known));
}

// `path` is a weapon's name and a key.
RandomRange weapon_range(const std::string& path, const Scenario& scenario) {
  const size_t dot = path.rfind('.');
  const std::string name = path.substr(0, dot);
  const Setting& setting = require_setting("weapon." + path.substr(dot + 1));
  std::vector<std::string_view> known;
  for (const WeaponParams& weapon : scenario.weapons) {
    if (weapon.name == 0) continue;
    if (lower_case(known.emplace_back(scenario.names.find(weapon.name))) == name)
      return {weapon.name, RandomTarget::parameter, &setting, setting.key, 0,
              0,           Override::named_weapon};
  }
  throw Error(unknown_name("weapon", name, known));
}

// What a path stands for, without the values. An actor's name comes before any other meaning.
std::vector<RandomRange> targets_of(const std::string& path, const Scenario& scenario) {
  const auto after = [&](std::string_view word) -> std::optional<std::string> {
    const std::string actor = name_as_written(std::string(word), scenario);
    if (!path.starts_with(std::string(word) + ".") || scenario.slots_by_name.contains(actor) ||
        scenario.slots_by_name.contains(actor + ".0"))
      return std::nullopt;
    return path.substr(word.size() + 1);
  };
  if (const auto rest = after("rules")) return {rule_range(*rest)};
  if (const auto rest = after("weapons")) return {weapon_range(*rest, scenario)};
  const std::optional<std::string> in_archetype = after("archetypes");
  auto [owner, range] = split_parameter(in_archetype.value_or(path));
  if (in_archetype) {
    std::vector<std::string_view> known;
    for (const auto& entry : scenario.archetypes) known.emplace_back(entry.first);
    if (!scenario.archetypes.contains(owner)) throw Error(unknown_name("archetype", owner, known));
    range.slot = label_of(owner);
    return {range};
  }
  std::vector<RandomRange> all;
  const Json nothing;
  for (const uint32_t slot :
       slots_called(Node(nothing), name_as_written(owner, scenario), scenario))
    all.emplace_back(range).slot = slot;
  return all;
}

void read_path(const std::string& path, const Node& given, const Scenario& scenario,
               std::vector<RandomRange>& ranges, Storage& storage) {
  const std::vector<RandomRange> earlier_paths = ranges;
  for (RandomRange range : with_error_context(given.path(), Fault::scenario,
                                              [&] { return targets_of(path, scenario); })) {
    // Paths are sorted, so guard.0 comes before its group guard, and keeps its own range.
    const auto is_same = [&](const RandomRange& earlier) {
      return earlier.slot == range.slot && earlier.key == range.key;
    };
    if (std::ranges::any_of(earlier_paths, is_same)) continue;
    read_values(given, range, storage);
    with_error_context(given.path(), Fault::scenario, [&] { check_fits(range, scenario); });
    ranges.push_back(range);
  }
}

}  // namespace

Randomization read_randomization(const Node& task, const Scenario& scenario, Storage& storage) {
  Randomization randomization;
  if (const auto levels = task.given("levels"))
    read_level_choice(*levels, scenario, randomization, storage);
  const std::optional<Node> randomize = task.given("randomize");
  if (!randomize) return randomization;
  std::vector<RandomRange> ranges;
  std::vector<std::string> paths;  // by range
  for (const std::string& path : randomize->keys()) {
    const std::optional<Node> range = randomize->given(path);
    if (!range) continue;
    read_path(path, *range, scenario, ranges, storage);
    paths.resize(ranges.size(), range->path());
  }
  randomization.ranges = storage.keep(std::move(ranges));
  std::vector<const RandomRange*> by_slot;
  by_slot.reserve(randomization.ranges.size());
  for (const RandomRange& each : randomization.ranges) by_slot.push_back(&each);
  std::ranges::stable_sort(by_slot, {}, &RandomRange::slot);
  randomization.by_slot = storage.keep(std::move(by_slot));
  for (size_t i = 0; i < paths.size(); ++i) {
    with_error_context(paths[i], Fault::scenario,
                       [&] { check_in_order(randomization.ranges[i], randomization, scenario); });
  }
  return randomization;
}

}  // namespace fpssim
