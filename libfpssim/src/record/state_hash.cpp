#include "record/state_hash.hpp"

#include <algorithm>
#include <charconv>

#include "io/text.hpp"
#include "sim/names.hpp"

namespace fpssim {
namespace {

uint64_t hash_field(const std::byte* data, size_t bytes, uint64_t key) {
  uint64_t sum = 0;
  if (bytes % 4 != 0) {
    for (size_t i = 0; i < bytes; ++i) {
      if (data[i] != std::byte{}) sum += scramble(key + (i << 32U) + static_cast<uint8_t>(data[i]));
    }
    return sum;
  }
  for (size_t i = 0; i < bytes; i += 4) {
    uint32_t word = 0;
    std::memcpy(&word, data + i, sizeof word);
    if (word != 0) sum += scramble(key + (i << 32U) + word);
  }
  return sum;
}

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

std::string owner_text(const Sim& before, const Sim& after, const SectionTable& table,
                       uint32_t index) {
  if (table.name == "game") return "the game";
  for (const Sim* sim : {&before, &after}) {
    if (table.per_actor && index < sim->slot_count() && sim->actor(index).id != 0) {
      return "actor " + in_quotes(actor_name(*sim, index));
    }
  }
  std::string row = std::string(table.name) + " " + std::to_string(index);
  if (table.name != "projectile" || index >= after.game().projectile_count) return row;
  const uint32_t shooter = after.slot_of(after.state.projectiles()[index].attack.attacker);
  return shooter == no_slot ? row : row + " of actor " + in_quotes(actor_name(after, shooter));
}

std::optional<std::string> section_difference(const Sim& before, const Sim& after, size_t section) {
  const SectionTable& table = state_table()[section];
  const SectionLayout& first = before.model.layout.sections.at(section);
  const SectionLayout& second = after.model.layout.sections.at(section);
  const uint32_t width = std::max({first.width, second.width, 1U});
  for (uint32_t i = 0; i < std::max(first.rows, second.rows) * width; ++i) {
    const std::byte* a = row_at(before.state, section, i / width, i % width);
    const std::byte* b = row_at(after.state, section, i / width, i % width);
    for (const Field& field : table.fields) {
      if (field.derived || !differs(a, b, field)) continue;
      const std::string group =
          table.per_actor && table.name != "actor" ? std::string(table.name) + "." : "";
      return owner_text(before, after, table, i / width) + " has " + group +
             std::string(field.name) + " " + value_text(b, field) + " instead of " +
             value_text(a, field);
    }
  }
  return std::nullopt;
}

}  // namespace

uint64_t hash_state(const State& state) {
  uint64_t sum = 0;
  for (size_t section = 0; section < section_count; ++section) {
    const SectionTable& table = state_table()[section];
    const SectionLayout& layout = state.layout().sections[section];
    if (!table.hashed || layout.rows == 0) continue;
    const uint64_t section_key = name_key(table.name);
    for (uint32_t index = 0; index < layout.rows; ++index) {
      const std::byte* row = state.data() + layout.offset + index * table.row_bytes;
      if (is_zero(row, table.row_bytes)) continue;
      const uint64_t row_key =
          combine(section_key, uint64_t{index / layout.width} << 8U | index % layout.width);
      for (const Field& field : table.fields) {
        if (!field.derived)
          sum += hash_field(row + field.offset, field.bytes(), row_key ^ field.key);
      }
    }
  }
  return scramble(sum);
}

std::optional<std::string> first_difference(const Sim& before, const Sim& after) {
  // The game's own fields come last: they usually follow from what happened to somebody.
  for (size_t i = 1; i <= section_count; ++i) {
    const size_t section = i % section_count;
    if (!state_table()[section].hashed) continue;
    if (auto difference = section_difference(before, after, section)) return difference;
  }
  return std::nullopt;
}

}  // namespace fpssim
