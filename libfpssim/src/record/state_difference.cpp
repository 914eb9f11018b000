#include "record/state_difference.hpp"

#include <algorithm>
#include <charconv>

#include "io/text.hpp"
#include "sim/names.hpp"

namespace fpssim {
namespace {

// Null where the state has no such row, which counts as zeros.
const std::byte* row_at(const State& state, size_t section, uint32_t index, uint32_t part) {
  const SectionLayout& layout = state.layout().sections.at(section);
  const size_t row = size_t{index} * layout.width + part;
  if (part >= layout.width || row >= layout.rows) return nullptr;
  return state.data() + layout.offset + row * state_table()[section].row_bytes;
}

template <class T>
std::string number_at(const std::byte* data) {
  T value{};
  std::memcpy(&value, data, sizeof value);
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string number_at(const std::byte* data, Scalar type) {
  switch (type) {
    case Scalar::u8: return number_at<uint8_t>(data);
    case Scalar::u16: return number_at<uint16_t>(data);
    case Scalar::u32: return number_at<uint32_t>(data);
    case Scalar::i32: return number_at<int32_t>(data);
    case Scalar::u64: return number_at<uint64_t>(data);
    case Scalar::f32: return number_at<float>(data);
    default: return number_at<double>(data);
  }
}

std::string value_text(const std::byte* row, const Field& field) {
  constexpr std::array<std::byte, 8> zero{};
  std::string text;
  for (uint32_t i = 0; i < field.count; ++i) {
    const std::byte* data =
        row != nullptr ? row + field.offset + i * size_of(field.type) : zero.data();
    text += (i == 0 ? "" : ", ") + number_at(data, field.type);
  }
  return field.count == 1 ? text : "[" + text + "]";
}

bool differs(const std::byte* a, const std::byte* b, const Field& field) {
  if (a == nullptr && b == nullptr) return false;
  if (a == nullptr || b == nullptr)
    return !is_zero((a != nullptr ? a : b) + field.offset, field.bytes());
  return std::memcmp(a + field.offset, b + field.offset, field.bytes()) != 0;
}

// Says whose a row is, in `actor` and in words.
std::string describe_owner(const Sim& before, const Sim& after, const SectionTable& table,
                           uint32_t index, std::string& actor) {
  if (table.name == "game") return "the game";
  std::string row = std::string(table.name) + " " + std::to_string(index);
  for (const Sim* sim : {&before, &after}) {
    if (table.per_actor && index < sim->slot_count() && sim->actor(index).id != 0)
      return "actor " + in_quotes(actor = actor_name(*sim, index));
    if (table.name != "projectile" || index >= sim->game().projectile_count) continue;
    const uint32_t shooter = sim->slot_of(sim->state.projectiles()[index].attack.attacker);
    if (shooter != no_slot)
      return row + " of actor " + in_quotes(actor = actor_name(*sim, shooter));
  }
  return row;
}

std::optional<Difference> section_difference(const Sim& before, const Sim& after, size_t section) {
  const SectionTable& table = state_table()[section];
  const SectionLayout& first = before.model.layout.sections.at(section);
  const SectionLayout& second = after.model.layout.sections.at(section);
  const uint32_t width = std::max({first.width, second.width, 1U});
  for (uint32_t i = 0; i < std::max(first.rows, second.rows) * width; ++i) {
    const std::byte* a = row_at(before.state, section, i / width, i % width);
    const std::byte* b = row_at(after.state, section, i / width, i % width);
    for (const Field& field : table.fields) {
      if (field.derived || !differs(a, b, field)) continue;
      const std::string name(field.name);
      Difference found{.field = table.name == "actor" ? name : std::string(table.name) + "." + name,
                       .expected = value_text(a, field),
                       .actual = value_text(b, field)};
      found.message = describe_owner(before, after, table, i / width, found.actor);
      found.message += " has " + (table.per_actor ? found.field : name) + " " + found.actual +
                       " instead of " + found.expected;
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Difference> first_difference(const Sim& before, const Sim& after) {
  // The game's own fields come last: they usually follow from what happened to somebody.
  for (size_t i = 1; i <= section_count; ++i) {
    const size_t section = i % section_count;
    if (!state_table()[section].hashed) continue;
    if (auto difference = section_difference(before, after, section)) return difference;
  }
  return std::nullopt;
}

}  // namespace fpssim
