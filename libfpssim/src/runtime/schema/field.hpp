// Describes a plain struct field by field, so that it can be hashed, compared and stored by name.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "runtime/math/vec3.hpp"
#include "runtime/schema/name_key.hpp"
#include "runtime/schema/scalar.hpp"

// Describes one member of a struct that is declared elsewhere, and that the scope calls `Row`.
#define FPSSIM_FIELD(member) \
  ::fpssim::make_field<decltype(Row::member)>(#member, offsetof(Row, member))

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

// The fields of a part that lies `offset` bytes into a row, after the row's other fields.
template <size_t N, size_t M>
constexpr std::array<Field, N + M> with_part(const std::array<Field, N>& fields,
                                             const std::array<Field, M>& part, size_t offset) {
  std::array<Field, N + M> all;
  for (size_t i = 0; i < N; ++i) all[i] = fields[i];
  for (size_t i = 0; i < M; ++i) (all[N + i] = part[i]).offset += offset;
  return all;
}

}  // namespace fpssim
