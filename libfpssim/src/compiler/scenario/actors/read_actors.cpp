#include "compiler/scenario/actors/read_actors.hpp"

#include <algorithm>

#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

constexpr std::array actor_keys{
    rows::custom("name", "Unique; by default the archetype's.", "text"),
    rows::custom("archetype", "What it is. An archetype's keys, but for `base`, may be given too.",
                 "text"),
    rows::custom("position", R"(Of its feet, or "random" or "spawn"; by default the origin.)",
                 "point | 'random' | 'spawn'"),
    rows::custom("yaw", "By default 0, the spawn point's, or random at a random position.",
                 "number"),
    rows::custom("pitch", "By default 0.", "number"),
    rows::custom("velocity", "At the start; by default none.", "point"),
    rows::custom("count", "Makes this many, called name.0, name.1 and so on.", "whole"),
};

void add_actor(const Node& object, std::string name, ListedActor actor, Scenario& scenario) {
  const auto slot = static_cast<uint32_t>(scenario.actors.size());
  if (slot == max_actors)
    object.fail("more than the limit of " + std::to_string(max_actors) + " actors");
  if (!object.given("name") && scenario.slots_by_name.contains(name)) {
    name += "#" + std::to_string(slot + 1);
  }
  with_error_context(object.path(), Fault::scenario, [&] { check_name(name); });
  const auto [named, is_new] = scenario.slots_by_name.emplace(name, slot);
  if (!is_new) object.fail("another actor is already called " + in_quotes(name));
  actor.name = named->first;
  const ActorParams& params = scenario.profiles[actor.profile].params;
  const bool walks = params.body.solid && params.movement.mode != MovementMode::fly;
  if (!scenario.anchor && walks && actor.placement.kind == PositionKind::given)
    scenario.anchor = slot;
  scenario.actor_list.add(actor);
}

bool changes_its_archetype(const Node& object) {
  return std::ranges::any_of(archetype_table.params,
                             [&](const Param& key) { return object.find(key.name).has_value(); });
}

}  // namespace

constinit const ParamGroup actor_table{"actors", actor_keys};

void check_actor_keys(const Node& object) {
  std::vector<std::string_view> known;
  for (const Param& key : actor_table.params) known.push_back(key.name);
  for (const Param& key : archetype_table.params) {
    if (key.name != "base") known.push_back(key.name);
  }
  object.allow_keys(known);
}

Placement read_placement(const Node& object) {
  Placement placement;
  if (const auto position = object.find("position"); position && position->is_text()) {
    constexpr std::array<std::string_view, 2> kinds{"random", "spawn"};
    placement.kind = position->choice(kinds) == 0 ? PositionKind::random : PositionKind::spawn;
  } else if (position) {
    placement.position = position->point();
  }
  if (const auto yaw = object.given("yaw"))
    placement.yaw = static_cast<float>(yaw->number(-1e6, 1e6));
  if (const auto pitch = object.given("pitch"))
    placement.pitch = static_cast<float>(pitch->number(-90, 90));
  if (const auto velocity = object.given("velocity")) {
    placement.velocity = to_local(velocity->triple(-max_speed, max_speed), {});
  }
  return placement;
}

std::vector<uint32_t> slots_called(const Node& user, const std::string& name,
                                   const Scenario& scenario) {
  const auto& slots = scenario.slots_by_name;
  if (const auto found = slots.find(name); found != slots.end()) return {found->second};
  std::vector<uint32_t> group;
  for (auto found = slots.find(name + ".0"); found != slots.end();
       found = slots.find(name + "." + std::to_string(group.size()))) {
    group.push_back(found->second);
  }
  if (!group.empty()) return group;
  std::vector<std::string_view> known;
  for (const ListedActor& listed : scenario.actors) known.emplace_back(listed.name);
  user.fail("unknown actor " + in_quotes(name) + "; " + suggestion(name, known));
}

void read_actors(const Node& list, ProfileReader& profiles, Scenario& scenario) {
  if (list.size() > max_actors)
    list.fail("more than the limit of " + std::to_string(max_actors) + " actors");
  std::map<std::string_view, uint32_t>
      unchanged;  // by archetype, the first entry that uses it as it is
  for (uint32_t entry = 0; entry < list.size(); ++entry) {
    const Node object = list.item(entry);
    check_actor_keys(object);
    const Profile profile = profiles.profile_of(object);
    scenario.profile_list.add(profile);
    const uint32_t shared = changes_its_archetype(object)
                                ? entry
                                : unchanged.try_emplace(profile.archetype, entry).first->second;
    const std::optional<Node> given_name = object.given("name");
    const std::string name = given_name ? read_name(*given_name) : std::string(profile.archetype);
    const ListedActor actor{{}, entry, shared, read_placement(object)};
    const std::optional<Node> count = object.given("count");
    if (!count) add_actor(object, name, actor, scenario);
    for (int64_t i = 0, end = count ? count->whole(0, max_actors) : 0; i < end; ++i) {
      add_actor(object, name + "." + std::to_string(i), actor, scenario);
    }
  }
}

}  // namespace fpssim
