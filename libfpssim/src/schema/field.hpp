// Describes a plain struct field by field, so that it can be hashed, compared and stored by name.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "io/record.hpp"
#include "math/vec3.hpp"
#include "schema/name_key.hpp"

// A table's scope names its struct `Row`.
#define FPSSIM_FIELD_AS(name, member) \
  ::fpssim::make_field<decltype(std::declval<Row>().member)>(name, offsetof(Row, member))
#define FPSSIM_FIELD(member) FPSSIM_FIELD_AS(#member, member)

namespace fpssim {

struct Field {
  std::string_view name;
  uint64_t key = 0;
  Scalar type = Scalar::u8;
  uint32_t count = 1;
  size_t offset = 0;
  bool derived = false;  // a cache, or worked out again after loading: neither hashed nor stored

  constexpr size_t bytes() const { return size_of(type) * count; }
};

// A struct that is not listed here can only be a derived field, and counts as bytes.
template <class T>
struct ScalarIn {
  using Type = std::conditional_t<std::is_class_v<T>, uint8_t, T>;
};
template <>
struct ScalarIn<Vec3> : ScalarIn<float> {};
template <>
struct ScalarIn<WorldPoint> : ScalarIn<double> {};
template <class T, size_t N>
struct ScalarIn<std::array<T, N>> : ScalarIn<T> {};
template <class T, size_t N>
struct ScalarIn<T[N]> : ScalarIn<T> {};

template <class T>
constexpr Field make_field(std::string_view name, size_t offset) {
  constexpr Scalar type = scalar_of<typename ScalarIn<T>::Type>();
  return {name, name_key(name), type, sizeof(T) / size_of(type), offset};
}

constexpr Field derived(Field field) {
  field.derived = true;
  return field;
}

struct RowTable {
  std::string_view name;
  std::span<const Field> fields;
  size_t row_bytes = 0;
};

// As table.field.
std::string column_name(const RowTable& table, std::string_view field);
// Stores each field as a column. Columns of zeros are left out.
void put_rows(Record& record, const RowTable& table, const void* rows, size_t count);
// Checks that every column has this many rows.
size_t count_rows(const Record& record, const RowTable& table);
// Fills rows that are zero, and refuses a number that is not finite.
void get_rows(const Record& record, const RowTable& table, void* rows, size_t count);

template <class Row>
void put_rows(Record& record, const RowTable& table, const std::vector<Row>& rows) {
  put_rows(record, table, rows.data(), rows.size());
}

template <class Row>
std::vector<Row> get_rows(const Record& record, const RowTable& table) {
  std::vector<Row> rows(count_rows(record, table));
  get_rows(record, table, rows.data(), rows.size());
  return rows;
}

}  // namespace fpssim
