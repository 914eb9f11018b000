#include "compiler/import/quake/quake_wiring.hpp"

#include <nlohmann/json.hpp>
#include <set>

namespace fpssim::quake {
namespace {

constexpr size_t max_fired = 64;
constexpr size_t max_statements = 64;  // in one trigger

double delay_of(const Entity& entity, Game game) {
  const double delay = entity.kind() == "target_delay"
                           ? entity.nonzero("delay", entity.nonzero("wait", 1))
                       : game != Game::quake3 ? entity.number("delay", 0)
                                              : 0;
  return std::max(delay, 0.0);
}

std::vector<Firing> firings_from(const Importer& importer, const Entity& source) {
  std::vector<Firing> firings{{&source, &source}};
  for (size_t i = 0; i < firings.size(); ++i) {
    const Entity& sender = *firings[i].target;
    if (i > 0 && !is_relay(sender, importer.game())) continue;
    const double delay = firings[i].delay + delay_of(sender, importer.game());
    for (const Entity* target : importer.targets_of(sender)) {
      if (std::ranges::count(firings, target, &Firing::target) != 0) continue;
      if (firings.size() > max_fired) throw Error("it fires too many");
      firings.push_back({&source, target, delay});
    }
  }
  // What is shot also moves itself.
  if (!is_shot(source)) firings.erase(firings.begin());
  return firings;
}

// By their delay.
using Statements = std::map<double, std::vector<std::string>>;

void append(Statements& all, double delay, const std::vector<std::string>& statements) {
  for (const std::string& each : statements) {
    std::vector<std::string>& list = all[std::min(delay, longest_wait)];
    if (std::ranges::count(list, each) == 0) list.push_back(each);
  }
}

Statements statements_for(Importer& importer, std::span<const Firing> firings) {
  Statements all;
  for (const Firing& firing : firings) {
    if (is_relay(*firing.target, importer.game()) || acts_by_zone(firing)) continue;
    const auto found = importer.wiring.responses.find(firing.target);
    if (found == importer.wiring.responses.end()) {
      importer.leave_out("the firing of " + label_of(*firing.target));
      continue;
    }
    append(all, firing.delay, found->second.now);
    append(all, firing.delay + found->second.seconds, found->second.later);
  }
  return all;
}

// Its zone is off until all that it fired is back, and its own wait is over.
void add_triggers(Importer& importer, const Entity& source, Statements all) {
  const std::string zone = importer.name_for("trigger", source);
  const double wait = source.nonzero("wait", source.kind() == "func_button" ? 1 : 0.5);
  if (!fires_once(source))
    append(all, std::max({wait, all.rbegin()->first, 0.1}), {statement("enable", zone)});
  append(all, 0, {statement("disable", zone)});

  Json sensor = zone_for(importer, source);
  sensor["name"] = zone;
  importer.add_zone(sensor, touch_box(source).corners());
  const std::string object = is_shot(source) ? importer.name_for("door", source) : zone;
  Json trigger{{"on", is_shot(source) ? "hit" : "enter"},
               {"if", "object == '" + object + "' and " + statement("object", zone) + ".active"}};
  // The last of them switches the zone off, so the others have been looked at by then.
  // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile the standard library's views.
  for (auto group = all.rbegin(); group != all.rend(); ++group) {
    const auto& [delay, statements] = *group;
    trigger["delay"] = delay;
    for (size_t i = 0; i < statements.size(); i += max_statements) {
      trigger["do"] =
          std::span(statements).subspan(i, std::min(max_statements, statements.size() - i));
      importer.add("triggers", trigger);
    }
  }
}

void add_source(Importer& importer, const Entity& source, std::span<const Firing> firings) {
  if (is_shot(source) && !importer.wiring.responses.contains(&source)) return;
  if (firings.empty()) throw Error("its target is missing");
  if (Statements all = statements_for(importer, firings); !all.empty())
    add_triggers(importer, source, std::move(all));
  // After the sensor, which has to notice a body before a teleporter takes it away.
  for (const Firing& firing : firings) {
    if (acts_by_zone(firing)) add_zones_for(importer, firing);
  }
}

}  // namespace

bool is_shot(const Entity& entity) {
  return (is_door(entity) || entity.kind() == "func_button") &&
         parse_number(entity.text("health")).value_or(0) > 0;
}

bool is_touched(const Entity& entity) {
  return is_one_of(entity.kind(), {"trigger_multiple", "trigger_once", "func_button"}) &&
         !is_shot(entity);
}

bool is_relay(const Entity& entity, Game game) {
  // Quake III's can choose by team or by lot.
  const bool chooses =
      game == Game::quake3 && parse_number(entity.text("spawnflags")).value_or(0) != 0;
  return is_one_of(entity.kind(), {"target_relay", "trigger_relay", "target_delay"}) && !chooses;
}

bool fires_once(const Entity& source) {
  return source.kind() == "trigger_once" || source.number("wait", 0) < 0;
}

Box touch_box(const Entity& source) {
  const double margin = source.kind().starts_with("func_") ? 2 : 0;
  return box_of(required_volumes(source)).grown({margin, margin, margin});
}

Json zone_for(const Importer& importer, const Entity& source) {
  constexpr uint32_t red_only = 1;
  constexpr uint32_t blue_only = 2;
  if (importer.game() != Game::quake3 || source.kind() != "trigger_multiple" ||
      source.has_flag(red_only) == source.has_flag(blue_only))
    return Json::object();
  return {{"team", source.has_flag(red_only) ? 0 : 1}};
}

std::string statement(std::string_view edit, std::string_view name) {
  return std::string(edit) + "('" + std::string(name) + "')";
}

void trace_firings(Importer& importer, std::span<const Entity* const> entities) {
  Wiring& wiring = importer.wiring;
  for (const Entity* source : entities) {
    if (!is_touched(*source) && !is_shot(*source)) continue;
    importer.unless_faulty(*source, [&] {
      if (wiring.from.size() == max_imported) throw Error("there are too many");
      required_volumes(*source);
      const std::vector<Firing> firings = firings_from(importer, *source);
      for (const Firing& firing : firings) wiring.at[firing.target].push_back(firing);
      wiring.from[source] = firings;
    });
  }
}

void add_wiring(Importer& importer, std::span<const Entity* const> entities) {
  for (const Entity* source : entities) {
    if (const auto found = importer.wiring.from.find(source); found != importer.wiring.from.end())
      importer.unless_faulty(*source, [&] { add_source(importer, *source, found->second); });
  }
}

}  // namespace fpssim::quake
