#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/schema/scalar.hpp"

namespace fpssim {

// Named, typed, little-endian arrays: the content of every chunk of a stored file. Readers skip
// names that they do not know and find absent ones empty, which is how formats grow.
class Record {
 public:
  // Checks every length against what is there.
  static Record decode(std::string_view bytes);
  // Fields come out sorted by name, so equal records give equal bytes.
  std::string encode() const;

  void put_raw(std::string_view name, Scalar type, std::string bytes);
  // Empty if absent; an error if stored with another type.
  std::string_view raw(std::string_view name, Scalar type) const;
  bool has(std::string_view name) const;

  void put_bytes(std::string_view name, std::string_view bytes) {
    put_raw(name, Scalar::u8, std::string(bytes));
  }
  std::string_view bytes(std::string_view name) const { return raw(name, Scalar::u8); }

  // None of them may be empty or hold a line end.
  void put_names(std::string_view name, const std::vector<std::string>& names);
  std::vector<std::string> names(std::string_view name) const;

  template <class T>
  void put_array(std::string_view name, const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const char*>(values.data());
    put_raw(name, scalar_of<T>(), std::string(first, first + values.size() * sizeof(T)));
  }

  template <class T>
  std::vector<T> array(std::string_view name) const {
    const std::string_view stored = raw(name, scalar_of<T>());
    std::vector<T> values(stored.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), stored.data(), stored.size());
    return values;
  }

  template <class T>
  void put_value(std::string_view name, T value) {
    put_array(name, std::vector<T>{value});
  }

  // Zero if absent.
  template <class T>
  T value(std::string_view name) const {
    const std::vector<T> values = array<T>(name);
    return values.empty() ? T{} : values.front();
  }

 private:
  struct Entry {
    Scalar type;
    std::string bytes;
  };
  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace fpssim
