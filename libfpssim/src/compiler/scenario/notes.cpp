#include "compiler/scenario/notes.hpp"

#include <algorithm>

#include "compiler/scenario/actors/settings.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// A host may send any signal, so only a name that is close to one of the scenario's stands out.
void note_misspelt_signals(const LogicNeeds& needs, std::vector<std::string>& notes) {
  const std::vector<std::string_view> sent(needs.sent_signals.begin(), needs.sent_signals.end());
  for (const std::string& name : needs.signals) {
    if (sent.empty() || needs.sent_signals.contains(name)) continue;
    const std::string hint = suggestion(name, sent);
    if (hint.starts_with("did"))
      notes.push_back("no statement sends the signal " + in_quotes(name) + "; " + hint);
  }
}

bool waits_for_noise(const MachineState& state) {
  return std::ranges::any_of(state.transitions, [](const Transition& transition) {
    return std::ranges::any_of(transition.conditions, [](const Condition& condition) {
      return condition.test == ConditionKind::heard;
    });
  });
}

void note_deaf_listeners(const Scenario& scenario, std::vector<std::string>& notes) {
  if (scenario.logic_needs.settings.contains(require_setting("brain.hearing").key)) return;
  for (const ListedActor& actor : scenario.actors) {
    const Profile& profile = scenario.profiles[actor.profile];
    if (profile.machine == nullptr || profile.params.brain.hearing > 0 ||
        std::ranges::none_of(profile.machine->states, waits_for_noise))
      continue;
    notes.push_back("the brain of " + in_quotes(actor.name) +
                    R"( waits for "heard", but its "hearing" is 0)");
    return;
  }
}

void note_idle_combat_keys(const Scenario& scenario, std::vector<std::string>& notes) {
  for (const ListedActor& actor : scenario.actors) {
    const Profile& profile = scenario.profiles[actor.profile];
    const auto lacks_projectiles = [](const WeaponParams& weapon) {
      return weapon.kind != WeaponKind::projectile && (weapon.bounce > 0 || weapon.fuse != never);
    };
    const size_t before = notes.size();
    if (std::ranges::any_of(profile.weapons, lacks_projectiles)) {
      notes.push_back("a weapon of " + in_quotes(actor.name) +
                      R"( has "bounce" or "fuse", but its "kind" is not "projectile")");
    }
    if (profile.params.health.armor > most_armor(profile.params.health))
      notes.push_back("the armor of " + in_quotes(actor.name) + R"( is cut to its "max_armor")");
    if (notes.size() > before) return;
  }
}

}  // namespace

std::vector<std::string> likely_mistakes(const Scenario& scenario) {
  std::vector<std::string> notes;
  note_misspelt_signals(scenario.logic_needs, notes);
  note_deaf_listeners(scenario, notes);
  note_idle_combat_keys(scenario, notes);
  return notes;
}

}  // namespace fpssim
