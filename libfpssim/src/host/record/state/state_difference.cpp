
#include "host/record/state/state_difference.hpp"

#include <algorithm>
#include <charconv>

#include "compiler/support/columns.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/workspace.hpp"
#include "runtime/model/overrides.hpp"

namespace fpssim {
namespace {

// Null where the state has no such row, which counts as zeros.
const std::byte* row_at(const StateView& state, size_t section, uint32_t index, uint32_t part) {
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

enum class ZeroSign : bool { ignored, shown };

std::string value_text(const std::byte* row, const Field& field, ZeroSign sign) {
  constexpr std::array<std::byte, 8> zero{};
  std::string text;
  for (uint32_t i = 0; i < field.count; ++i) {
    const std::byte* data =
        row != nullptr ? row + field.offset + i * size_of(field.type) : zero.data();
    const std::string number = number_at(data, field.type);
    text += (i == 0 ? "" : ", ") + (number == "-0" && sign == ZeroSign::ignored ? "0" : number);
  }
  return field.count == 1 ? text : "[" + text + "]";
}

bool differs(const std::byte* a, const std::byte* b, const Field& field) {
  if (a == nullptr && b == nullptr) return false;
  if (a == nullptr || b == nullptr)
    return !is_zero((a != nullptr ? a : b) + field.offset, field.bytes());
  return std::memcmp(a + field.offset, b + field.offset, field.bytes()) != 0;
}

std::optional<Difference> field_difference(const std::byte* a, const std::byte* b,
                                           const Field& field, ZeroSign sign) {
  if (field.derived || !differs(a, b, field)) return std::nullopt;
  Difference found{.field = std::string(field.name),
                   .expected = value_text(a, field, sign),
                   .actual = value_text(b, field, sign)};
  return found.expected != found.actual ? std::optional(found) : std::nullopt;
}

// 0 if the row is not an object's.
uint32_t object_of_row(const SimView& sim, size_t section, uint32_t index) {
  uint32_t id = 0;
  for_each_object_kind([&](auto list) {
    using Row = typename SpecIn<decltype(list)>::Row;
    const auto specs = sim.objects().*list;
    if constexpr (!std::is_void_v<Row>) {
      if (section == section_of<Row>() && index < specs.size()) id = specs[index].id;
    }
  });
  return id;
}

// Says which parameter a row changes, and whose. Empty if it changes none.
std::string describe_override(const SimView& sim, uint32_t index, std::string& name) {
  if (index >= sim.game().override_count) return "";
  const Override& change = sim.state.overrides()[index];
  const Setting* setting = change.is_an_actors() ? find_setting(change.key) : nullptr;
  if (setting == nullptr) return "";
  return "the change to " + std::string(setting->table->name) + "." +
         std::string(setting->param->name) + " of actor " + in_quotes(name = sim.name(change.slot));
}

// Says whose a row is, in `name` and in words.
std::string describe_owner(const SimView& before, const SimView& after, size_t section,
                           uint32_t index, std::string& name) {
  if (section == section_of<Game>() || section == section_of<WorldVariable>()) return "the game";
  const SectionTable& table = state_table()[section];
  const std::string kind(table.name);
  if (section == section_of<TeamVariable>())
    return index < after.game().team_count
               ? "team " + std::to_string(after.state.rows<Team>()[index].number)
               : "a team of one";
  std::string row = kind + " " + std::to_string(index);
  for (const SimView* sim : {&before, &after}) {
    if (table.per_actor && index < sim->slot_count() && sim->actor(index).id != 0)
      return "actor " + in_quotes(name = sim->name(index));
    if (section == section_of<Override>()) {
      if (std::string change = describe_override(*sim, index, name); !change.empty()) return change;
    }
    if (const uint32_t id = object_of_row(*sim, section, index))
      return kind + " " + in_quotes(name = scenario_of(*sim).object_names[id - 1]);
    if (section != section_of<Projectile>() || index >= sim->game().projectile_count) continue;
    const uint32_t shooter = sim->slot_of(sim->state.projectiles()[index].attack.attacker);
    if (shooter != no_slot) return row + " of actor " + in_quotes(name = sim->name(shooter));
  }
  return row;
}

// Empty if the row is not a variable.
std::string variable_name(const Scenario& scenario, size_t section, size_t row) {
  const std::array sections{section_of<WorldVariable>(), section_of<TeamVariable>(),
                            section_of<ActorVariable>()};
  const auto scope = static_cast<size_t>(std::ranges::find(sections, section) - sections.begin());
  if (scope == sections.size() || scenario.variable_names.at(scope).empty()) return "";
  return "variables." +
         scenario.variable_names.at(scope)[row % scenario.variable_names.at(scope).size()];
}

// The first of the host's bytes that differs in that row.
Difference user_byte_difference(const std::byte* a, const std::byte* b, size_t row) {
  const auto at = [](const std::byte* bytes, size_t i) {
    return bytes != nullptr ? static_cast<int>(bytes[i]) : 0;
  };
  size_t i = 0;
  while (i + 1 < sizeof(UserBytes) && at(a, i) == at(b, i)) ++i;
  return owned_by("the game",
                  {.field = "user_bytes[" + std::to_string(row * sizeof(UserBytes) + i) + "]",
                   .expected = std::to_string(at(a, i)),
                   .actual = std::to_string(at(b, i))});
}

std::optional<Difference> section_difference(const SimView& before, const SimView& after,
                                             size_t section, const FieldSet* only) {
  const SectionTable& table = state_table()[section];
  const SectionLayout& first = before.model.layout.sections.at(section);
  const SectionLayout& second = after.model.layout.sections.at(section);
  const uint32_t width = std::max({first.width, second.width, 1U});
  const ZeroSign sign = only != nullptr ? ZeroSign::ignored : ZeroSign::shown;
  for (uint32_t i = 0; i < std::max(first.rows, second.rows) * width; ++i) {
    const std::byte* a = row_at(before.state, section, i / width, i % width);
    const std::byte* b = row_at(after.state, section, i / width, i % width);
    for (const Field& field : table.fields) {
      std::optional<Difference> found = field_difference(a, b, field, sign);
      if (!found) continue;
      const std::string column = column_name(table, field.name);
      if (only != nullptr && !only->contains(column)) continue;
      if (section == section_of<UserBytes>()) return user_byte_difference(a, b, i);
      const bool is_actors_own = section == section_of<Actor>();
      const std::string variable = variable_name(scenario_of(after), section, i);
      if ((table.per_actor && !is_actors_own) || !variable.empty())
        found->field = variable.empty() ? column : variable;
      const std::string owner = describe_owner(before, after, section, i / width, found->actor);
      found = owned_by(owner, *found);
      if (!is_actors_own && variable.empty()) found->field = column;
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Difference> first_difference(const SimView& before, const SimView& after,
                                           const FieldSet* only) {
  if (before.now() != after.now())
    return section_difference(before, after, section_of<Game>(), only);
  // A changed parameter is a cause, and the game's own fields are mostly effects.
  if (auto difference = section_difference(before, after, section_of<Override>(), only))
    return difference;
  for (size_t i = 1; i <= section_count; ++i) {
    const size_t section = i % section_count;
    if (!state_table()[section].hashed) continue;
    if (auto difference = section_difference(before, after, section, only)) return difference;
  }
  return std::nullopt;
}

std::optional<Difference> first_difference(const RowTable& table, const void* before,
                                           const void* after) {
  for (const Field& field : table.fields) {
    if (auto found =
            field_difference(static_cast<const std::byte*>(before),
                             static_cast<const std::byte*>(after), field, ZeroSign::ignored))
      return found;
  }
  return std::nullopt;
}

Difference owned_by(const std::string& owner, Difference difference) {
  difference.message = owner + " has " + difference.field + " " + difference.actual +
                       " instead of " + difference.expected;
  return difference;
}

}  // namespace fpssim
