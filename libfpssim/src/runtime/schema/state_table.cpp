#include "runtime/schema/state_table.hpp"

namespace fpssim {
namespace {

template <class Row>
constexpr auto row_fields = [] {
  if constexpr (requires { Row::fields(); }) {
    return Row::fields();
  } else {
    return Row::own_fields();
  }
}();

template <class... Row>
constexpr std::array<SectionTable, section_count> tables_of(const std::tuple<Row...>* /*types*/) {
  return {SectionTable{
      {Row::info.name, row_fields<Row>, sizeof(Row)}, Row::info.per_actor, Row::info.hashed}...};
}

constexpr auto sections = tables_of(static_cast<const RowTypes*>(nullptr));

}  // namespace

std::span<const SectionTable> state_table() { return sections; }

}  // namespace fpssim
