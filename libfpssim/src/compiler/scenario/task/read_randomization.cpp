
#include "compiler/scenario/task/read_randomization.hpp"

#include <algorithm>

#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/actors/settings.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/model/overrides.hpp"
#include "runtime/schema/name_key.hpp"

namespace fpssim {
namespace {

constexpr std::array<std::string_view, 4> place_names{"position.x", "position.y", "position.z",
                                                      "yaw"};

std::vector<uint32_t> read_level_choice(const Node& levels, const Scenario& scenario) {
  const auto total = static_cast<double>(scenario.baked_levels.size());
  std::vector<uint32_t> chosen;
  if (levels.is_list()) {
    if (levels.size() == 0) levels.fail_expecting("a list of at least one level");
    for (size_t i = 0; i < levels.size(); ++i) chosen.push_back(levels.item(i).whole(0, total - 1));
    return chosen;
  }
  levels.allow_keys(std::array<std::string_view, 2>{"first", "count"});
  const int64_t first = levels.given("first") ? levels.at("first").whole(0, total - 1) : 0;
  const double rest = total - static_cast<double>(first);
  const int64_t count =
      levels.given("count") ? levels.at("count").whole(1, rest) : static_cast<int64_t>(rest);
  for (int64_t i = 0; i < count; ++i) chosen.push_back(first + i);
  return chosen;
}

void read_range(const Node& range, double least, double most, bool whole,
                RandomRange& random_range) {
  const auto read = [&](const Node& end) {
    return whole ? static_cast<double>(end.whole(least, most)) : end.number(least, most);
  };
  if (!range.is_number() && (!range.is_list() || range.size() != 2))
    range.fail_expecting("[lowest, highest], or one number");
  random_range.low = read(range.is_list() ? range.item(0) : range);
  random_range.high = read(range.is_list() ? range.item(1) : range);
  if (random_range.high < random_range.low) range.fail("the lowest must come first");
}

RandomRange read_random_range(const Node& range, const std::string& parameter) {
  RandomRange random_range{.key = short_key(parameter)};
  random_range.what = static_cast<RandomTarget>(
      std::find(place_names.begin(), place_names.end(), parameter) - place_names.begin());
  if (random_range.what != RandomTarget::parameter) {
    read_range(range, -max_coordinate, max_coordinate, false, random_range);
    return random_range;
  }
  random_range.setting = with_error_context(range.path(), Fault::scenario,
                                            [&] { return &require_setting(parameter); });
  const Param& param = *random_range.setting->param;
  if (param.type != ParamType::real && param.type != ParamType::whole &&
      param.type != ParamType::duration)
    range.fail("only a number can be drawn from a range");
  read_range(range, param.min, param.max, param.type == ParamType::whole, random_range);
  return random_range;
}

void check_fits(const Node& range, const RandomRange& random_range, const Scenario& scenario) {
  const ListedActor& actor = scenario.actors[random_range.slot];
  const Profile& profile = scenario.profiles[actor.profile];
  if (random_range.what < RandomTarget::yaw && actor.placement.kind != PositionKind::given)
    range.fail(R"(the actor's position must be a point, not "random" or "spawn")");
  const Setting* setting = random_range.setting;
  if (setting == nullptr) return;
  if (setting->table == &brain_table && profile.machine == nullptr)
    range.fail("the actor has no brain");
  if (setting->table == &weapon_table && profile.weapons.empty())
    range.fail("the actor has no weapon");
}

// Ranges of two related keys need only hold one pair that is in order, since a reset draws again.
void check_in_order(const RandomRange& random_range, const Randomization& randomization,
                    const Scenario& scenario) {
  if (random_range.setting == nullptr) return;
  if (const std::optional<OrderedRanges> both = ordered_ranges(randomization, random_range)) {
    return check_order(*both->order, static_cast<float>(both->low->low),
                       static_cast<float>(both->high->high));
  }
  const Profile& profile = scenario.profiles[scenario.actors[random_range.slot].profile];
  for (const double end : {random_range.low, random_range.high}) {
    const std::array change{number_override(0, 1, *random_range.setting, end, scenario.tick_rate)};
    check_consistent(overridden_params(profile, change, 0));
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

// The path's last one or two words are the parameter; an actor's name may hold dots too.
void read_path(const std::string& path, const Node& range, const Scenario& scenario,
               std::vector<RandomRange>& ranges) {
  size_t dot = path.rfind('.');
  if (dot != std::string::npos && dot > 0 && !path.ends_with(".yaw"))
    dot = path.rfind('.', dot - 1);
  if (dot == std::string::npos)
    range.fail("expected an actor and its parameter, as in guard.movement.walk_speed");
  RandomRange random_range = read_random_range(range, path.substr(dot + 1));
  const std::vector<RandomRange> earlier_paths = ranges;
  for (const uint32_t slot :
       slots_called(range, name_as_written(path.substr(0, dot), scenario), scenario)) {
    // Paths are sorted, so guard.0 comes before its group guard, and keeps its own range.
    const auto is_same = [&](const RandomRange& earlier) {
      return earlier.slot == slot && earlier.key == random_range.key;
    };
    if (std::ranges::any_of(earlier_paths, is_same)) continue;
    random_range.slot = slot;
    check_fits(range, random_range, scenario);
    ranges.push_back(random_range);
  }
}

}  // namespace

Randomization read_randomization(const Node& task, const Scenario& scenario, Storage& storage) {
  Randomization randomization;
  if (const auto levels = task.given("levels"))
    randomization.levels = storage.keep(read_level_choice(*levels, scenario));
  const std::optional<Node> randomize = task.given("randomize");
  if (!randomize) return randomization;
  std::vector<RandomRange> ranges;
  std::vector<std::string> paths;  // by range
  for (const std::string& path : randomize->keys()) {
    const std::optional<Node> range = randomize->given(path);
    if (!range) continue;
    read_path(path, *range, scenario, ranges);
    paths.resize(ranges.size(), range->path());
  }
  randomization.ranges = storage.keep(std::move(ranges));
  for (size_t i = 0; i < paths.size(); ++i) {
    with_error_context(paths[i], Fault::scenario,
                       [&] { check_in_order(randomization.ranges[i], randomization, scenario); });
  }
  return randomization;
}

}  // namespace fpssim
