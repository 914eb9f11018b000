// Where items lie, and when they come back.
#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_import.hpp"
#include "compiler/import/quake/quake_item_kinds.hpp"
#include "compiler/import/quake/quake_wiring.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {
namespace {

constexpr uint32_t suspended = 1;
constexpr size_t max_team_size = 16;

struct Place {
  Point point;
  std::optional<Importer::Deck> deck = {};
};

Place place_of(Importer& importer, const Entity& entity) {
  constexpr double longest_drop = 4096;
  Point origin = entity.point("origin");
  if (importer.game() == Game::quake3 && entity.has_flag(suspended)) return {origin};
  // Quake I places its boxes by a corner.
  if (importer.game() == Game::quake1 &&
      is_one_of(entity.kind(),
                {"item_health", "item_shells", "item_spikes", "item_rockets", "item_cells"}))
    origin = origin + Point{16, 16, 0};
  const Point from = origin + up(1);
  const std::optional<Point> floor = importer.floor_under(from, longest_drop);
  if (const auto deck = importer.deck_under(from, floor ? from.z - floor->z - 0.5 : longest_drop))
    return {deck->place, deck};
  return {floor.value_or(origin)};
}

void keep_on_deck(Importer& importer, const std::string& name, const Importer::Deck& deck) {
  const std::string item = statement("object", name);
  const std::string place = statement("object", deck.platform) + ".position + " +
                            importer.json(deck.place - deck.platform_position).dump();
  importer.add("triggers",
               {{"on", "tick"},
                {"every", 0.1},
                {"if", item + ".active and distance(" + item + ", " + place + ") > 0.01"},
                {"do", "teleport(" + item + ", " + place + ")"}});
}

// Negative for never.
double respawn_delay_of(const Entity& entity, const Item& item) {
  return std::min(entity.nonzero("wait", item.respawn_delay), longest_wait);
}

// With a name in `keys`, statements can bring it out.
void add_pickup(Importer& importer, const Entity& entity, const Item& item, Json keys) {
  const Place place = place_of(importer, entity);
  keys.update(item.pickup);
  keys["position"] = importer.json(place.point);
  if (place.deck) keys["name"] = importer.name_for("item", entity);
  importer.add("pickups", keys);
  if (place.deck) keep_on_deck(importer, keys["name"], *place.deck);
  if (!item.stand_in.empty())
    importer.leave_out(label_of(entity) + " (it gives " + item.stand_in + ")");
  if (parse_number(entity.text("random")).value_or(0) != 0)
    importer.leave_out("the random part of an item's wait");
}

void add_lone_item(Importer& importer, const Entity& entity, const Item& item) {
  Json keys = Json::object();
  if (const double delay = respawn_delay_of(entity, item); delay > 0) keys["respawn_delay"] = delay;
  if (importer.game() != Game::quake3 || entity.text("targetname").empty())
    return add_pickup(importer, entity, item, keys);
  if (!importer.wiring.at.contains(&entity)) throw Error("it is hidden until it is fired or given");
  const std::string name = importer.name_for("item", entity);
  keys.update({{"name", name}, {"enabled", false}});
  add_pickup(importer, entity, item, keys);
  importer.wiring.responses[&entity] = {{statement("enable", name)}};
}

// The first is there at the start. When one is taken, any of them is the next.
void add_team_of_items(Importer& importer, std::span<const Entity* const> team) {
  std::vector<std::pair<std::string, double>> members;
  for (const Entity* entity : team) {
    importer.unless_faulty(*entity, [&] {
      if (members.size() == max_team_size) throw Error("its team is too large");
      const Item item = item_of(*entity, importer.game());
      const std::string name = importer.name_for("item", *entity);
      const double delay = respawn_delay_of(*entity, item);
      add_pickup(importer, *entity, item, {{"name", name}, {"enabled", members.empty()}});
      members.emplace_back(name, delay);
    });
  }
  std::string next;
  for (size_t i = 0; i < members.size(); ++i) {
    next += "'" + members[i].first + "'";
    if (const size_t left = members.size() - i; left > 1)
      next += " if random() < 1 / " + std::to_string(left) + " else ";
  }
  for (const auto& [name, delay] : members) {
    if (delay <= 0) continue;
    importer.add("triggers", {{"on", "pickup"},
                              {"if", "object == '" + name + "'"},
                              {"delay", delay},
                              {"do", "enable(" + next + ")"}});
  }
}

}  // namespace

void add_items(Importer& importer, std::span<const Entity* const> entities) {
  std::map<std::string_view, std::vector<const Entity*>> teams;
  for (const Entity* entity : entities) {
    if (!is_item(*entity, importer.game())) continue;
    if (!entity->text("team").empty()) teams[entity->text("team")].push_back(entity);
  }
  std::erase_if(teams, [](const auto& team) { return team.second.size() == 1; });
  for (const Entity* entity : entities) {
    if (!is_item(*entity, importer.game()) || teams.contains(entity->text("team"))) continue;
    importer.unless_faulty(
        *entity, [&] { add_lone_item(importer, *entity, item_of(*entity, importer.game())); });
  }
  for (const auto& named : teams)
    importer.unless_faulty(*named.second[0], [&] { add_team_of_items(importer, named.second); });
}

std::optional<int32_t> flag_team(const Entity& entity) {
  if (is_one_of(entity.kind(), {"team_ctf_redflag", "item_flag_team1"})) return 0;
  if (is_one_of(entity.kind(), {"team_ctf_blueflag", "item_flag_team2"})) return 1;
  return {};
}

bool add_flag(Importer& importer, const Entity& entity) {
  const std::optional<int32_t> team = flag_team(entity);
  if (!team) return false;
  importer.add("flags",
               {{"team", *team}, {"position", importer.json(place_of(importer, entity).point)}});
  return true;
}

}  // namespace fpssim::quake
