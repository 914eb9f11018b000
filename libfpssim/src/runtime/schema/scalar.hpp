// The types of number that fields and files hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fpssim {

// The numbers are stored in files.
enum class Scalar : uint8_t { u8 = 1, u16 = 2, u32 = 3, i32 = 4, u64 = 5, f32 = 6, f64 = 7 };

constexpr size_t size_of(Scalar type) {
  switch (type) {
    case Scalar::u8: return 1;
    case Scalar::u16: return 2;
    case Scalar::u64:
    case Scalar::f64: return 8;
    default: return 4;
  }
}

template <class T>
constexpr Scalar scalar_of() {
  if constexpr (std::is_enum_v<T>) {
    return scalar_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
  } else if constexpr (std::is_same_v<T, int32_t>) {
    return Scalar::i32;
  } else if constexpr (sizeof(T) == 1) {
    return Scalar::u8;
  } else {
    static_assert(std::is_unsigned_v<T>);
    return sizeof(T) == 2 ? Scalar::u16 : sizeof(T) == 4 ? Scalar::u32 : Scalar::u64;
  }
}

}  // namespace fpssim
