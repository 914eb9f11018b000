#include "sim/names.hpp"

#include <algorithm>
#include <charconv>

#include "io/error.hpp"
#include "io/text.hpp"

namespace fpssim {
namespace {

Name& name_row(const Sim& sim, uint32_t slot) {
  return sim.state.rows<Name>()[slot - sim.model.actors.size()];
}

}  // namespace

std::string_view actor_name(const Sim& sim, uint32_t slot) {
  if (slot < sim.model.actors.size()) return sim.model.actors[slot].name;
  return name_row(sim, slot).text.data();
}

void give_name(const Sim& sim, uint32_t slot, std::string_view name) {
  auto& text = name_row(sim, slot).text = {};
  if (!name.empty()) {
    std::copy(name.begin(), name.end(), text.begin());
    return;
  }
  // A long archetype is cut, between characters, to leave room for the id.
  const std::string& archetype = sim.profile(slot).archetype;
  size_t length = std::min<size_t>(archetype.size(), max_name_bytes - 11);
  while (length > 0 && (static_cast<uint8_t>(archetype[length]) & 0xc0U) == 0x80) --length;
  char* end = std::copy_n(archetype.data(), length, text.data());
  *end = '#';
  std::to_chars(end + 1, text.data() + max_name_bytes, sim.actor(slot).id);
}

uint32_t find_actor(const Sim& sim, std::string_view name) {
  const Model& model = sim.model;
  if (const auto listed = model.slots_by_name.find(name); listed != model.slots_by_name.end())
    return listed->second;
  uint32_t newest = no_slot;
  for (auto slot = static_cast<uint32_t>(model.actors.size()); slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id == 0 || actor_name(sim, slot) != name) continue;
    if (newest == no_slot || sim.actor(slot).id > sim.actor(newest).id) newest = slot;
  }
  return newest;
}

uint32_t require_actor(const Sim& sim, std::string_view name) {
  if (const uint32_t slot = find_actor(sim, name); slot != no_slot) return slot;
  std::vector<std::string_view> known;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id != 0) known.push_back(actor_name(sim, slot));
  }
  throw Error("unknown actor " + in_quotes(name) +
              (known.empty() ? "" : "; " + suggestion(name, known)));
}

uint32_t require_actor(const Sim& sim, uint32_t id) {
  if (const uint32_t slot = sim.slot_of(id); slot != no_slot) return slot;
  const bool is_gone = id != 0 && id <= sim.game().last_id;
  throw Error(is_gone ? "the actor with id " + std::to_string(id) + " is gone"
                      : "unknown actor id " + std::to_string(id));
}

}  // namespace fpssim
