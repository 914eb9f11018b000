// A value of Godot's. Only the files in gdextension/ need Godot's own header.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace fpssim::godot {

// Reading it as what it is not throws std::runtime_error, with the types in the message.
class Variant {
 public:
  using Fields = std::initializer_list<std::pair<const char*, Variant>>;

  Variant() = default;
  Variant(const Variant& other);
  Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Variant();

  Variant(bool value);
  Variant(int64_t value);
  template <std::integral Integer>
  Variant(Integer value) : Variant(static_cast<int64_t>(value)) {}
  Variant(double value);
  // A null pointer gives null.
  Variant(const char* text);

  static Variant array();
  static Variant dictionary(Fields fields = {});
  static Variant bytes(std::string_view bytes);
  static Variant vector3(double x, double y, double z);
  // From four Vector3.
  static Variant transform(const Variant& x, const Variant& y, const Variant& z,
                           const Variant& origin);

  // To and from the engine's own pointers.
  static Variant copy_of(const void* native);
  void* native() { return storage_.data(); }
  const void* native() const { return storage_.data(); }

  std::string type_name() const;
  bool is_null() const;
  bool is_text() const;
  bool is_object() const;

  bool as_bool() const;
  int64_t as_integer() const;
  double as_number() const;
  std::string as_text() const;
  std::string as_bytes() const;

  // An item, a component or a property.
  Variant operator[](const Variant& key) const;
  void set(const Variant& key, const Variant& value);
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;
  int64_t size() const { return call("size").as_integer(); }
  void append(const Variant& item) { call("append", {item}); }

 private:
  // Room for a Variant of either precision. Zeros are null, and the bytes may be moved.
  alignas(8) std::array<std::byte, 40> storage_{};
};

}  // namespace fpssim::godot
