#include "model/read_variety.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "io/text.hpp"
#include "model/overridden.hpp"
#include "model/profiles.hpp"
#include "model/read_actors.hpp"
#include "schema/name_key.hpp"

namespace fpssim {
namespace {

constexpr std::array<std::string_view, 4> place_names{"position.x", "position.y", "position.z",
                                                      "yaw"};

std::vector<uint32_t> read_level_choice(const Node& levels, const Model& model) {
  const auto total = static_cast<double>(model.levels.size());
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

void read_range(const Node& range, double least, double most, bool whole, Variation& variation) {
  const auto read = [&](const Node& end) {
    return whole ? static_cast<double>(end.whole(least, most)) : end.number(least, most);
  };
  if (!range.is_number() && (!range.is_list() || range.size() != 2))
    range.fail_expecting("[lowest, highest], or one number");
  variation.low = read(range.is_list() ? range.item(0) : range);
  variation.high = read(range.is_list() ? range.item(1) : range);
  if (variation.high < variation.low) range.fail("the lowest must come first");
}

Variation read_variation(const Node& range, const std::string& parameter) {
  Variation variation{.key = short_key(parameter)};
  variation.what = static_cast<Varied>(
      std::find(place_names.begin(), place_names.end(), parameter) - place_names.begin());
  if (variation.what != Varied::parameter) {
    read_range(range, -max_coordinate, max_coordinate, false, variation);
    return variation;
  }
  variation.setting =
      concerning(range.path(), Fault::scenario, [&] { return &require_setting(parameter); });
  const Param& param = *variation.setting->param;
  if (param.type != ParamType::real && param.type != ParamType::whole &&
      param.type != ParamType::duration)
    range.fail("only a number can be drawn from a range");
  read_range(range, param.min, param.max, param.type == ParamType::whole, variation);
  return variation;
}

void check_fits(const Node& range, const Variation& variation, const Model& model) {
  const ListedActor& actor = model.actors[variation.slot];
  const Profile& profile = model.profiles[actor.profile];
  if (variation.what < Varied::yaw && actor.placement.kind != PositionKind::given)
    range.fail(R"(the actor's position must be a point, not "random" or "spawn")");
  const Setting* setting = variation.setting;
  if (setting == nullptr) return;
  if (setting->table == &brain_table && !profile.machine) range.fail("the actor has no brain");
  if (setting->table == &weapon_table && profile.weapons.empty())
    range.fail("the actor has no weapon");
}

// Ranges of two related keys need only hold one pair that is in order, since a reset draws again.
void check_in_order(const Variation& variation, const Variety& variety, const Model& model) {
  if (variation.setting == nullptr) return;
  if (const std::optional<OrderedRanges> both = ordered_ranges(variety, variation)) {
    return check_order(*both->order, static_cast<float>(both->low->low),
                       static_cast<float>(both->high->high));
  }
  const Profile& profile = model.profiles[model.actors[variation.slot].profile];
  for (const double end : {variation.low, variation.high}) {
    const std::array change{number_override(0, 1, *variation.setting, end, model.tick_rate)};
    check_consistent(overridden_params(profile, change, 0));
  }
}

// Keys have lost their capitals.
std::string name_as_written(const std::string& key, const Model& model) {
  if (model.slots_by_name.contains(key)) return key;
  for (const ListedActor& actor : model.actors) {
    const std::string name = lower_case(actor.name);
    if (name == key || name == key + ".0") return actor.name.substr(0, key.size());
  }
  return key;
}

// The path's last one or two words are the parameter; an actor's name may hold dots too.
void read_path(const std::string& path, const Node& range, const Model& model, Variety& variety) {
  size_t dot = path.rfind('.');
  if (dot != std::string::npos && dot > 0 && !path.ends_with(".yaw"))
    dot = path.rfind('.', dot - 1);
  if (dot == std::string::npos)
    range.fail("expected an actor and its parameter, as in guard.movement.walk_speed");
  Variation variation = read_variation(range, path.substr(dot + 1));
  const std::vector<Variation> earlier_paths = variety.variations;
  for (const uint32_t slot :
       slots_called(range, name_as_written(path.substr(0, dot), model), model)) {
    // Paths are sorted, so guard.0 comes before its group guard, and keeps its own range.
    const auto is_same = [&](const Variation& earlier) {
      return earlier.slot == slot && earlier.key == variation.key;
    };
    if (std::ranges::any_of(earlier_paths, is_same)) continue;
    variation.slot = slot;
    check_fits(range, variation, model);
    variety.variations.push_back(variation);
  }
}

}  // namespace

Variety read_variety(const Node& task, const Model& model) {
  Variety variety;
  if (const auto levels = task.given("levels")) variety.levels = read_level_choice(*levels, model);
  if (const auto ranges = task.given("randomize")) {
    std::vector<std::string> paths;  // by variation
    for (const std::string& path : ranges->keys()) {
      const std::optional<Node> range = ranges->given(path);
      if (!range) continue;
      read_path(path, *range, model, variety);
      paths.resize(variety.variations.size(), range->path());
    }
    for (size_t i = 0; i < paths.size(); ++i) {
      concerning(paths[i], Fault::scenario,
                 [&] { check_in_order(variety.variations[i], variety, model); });
    }
  }
  return variety;
}

}  // namespace fpssim
