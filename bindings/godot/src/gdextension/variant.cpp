#include "../variant.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "api.hpp"

namespace fpssim::godot {
namespace {

GDExtensionVariantType type_of(const Variant& value) {
  return api.variant_get_type(value.native());
}

std::string to_utf8(const void* string) {
  std::string text(api.string_to_utf8_chars(string, nullptr, 0), '\0');
  api.string_to_utf8_chars(string, text.data(), std::ssize(text));
  return text;
}

std::string name_of(GDExtensionVariantType type) {
  String name;
  api.variant_get_type_name(type, name.native());
  return to_utf8(name.native());
}

// The value inside a Variant. Godot has no constant form of this call.
void* contents(const Variant& value, GDExtensionVariantType type) {
  if (type_of(value) != type)
    throw std::runtime_error("expected " + name_of(type) + ", not " + value.type_name());
  return api.variant_get_ptr_internal_getter(type)(const_cast<void*>(value.native()));
}

std::vector<const void*> pointers_to(std::initializer_list<Variant> values) {
  std::vector<const void*> pointers;
  for (const Variant& value : values) pointers.push_back(value.native());
  return pointers;
}

Variant construct(GDExtensionVariantType type, std::initializer_list<Variant> arguments = {}) {
  Variant result;
  GDExtensionCallError error{};
  api.variant_construct(type, result.native(), pointers_to(arguments).data(),
                        static_cast<int32_t>(arguments.size()), &error);
  if (error.error != GDEXTENSION_CALL_OK)
    throw std::runtime_error("cannot make a " + name_of(type));
  return result;
}

}  // namespace

Variant::Variant(const Variant& other) { api.variant_new_copy(native(), other.native()); }

Variant::~Variant() { api.variant_destroy(native()); }

Variant::Variant(bool value) {
  api.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_BOOL)(native(), &value);
}

Variant::Variant(int64_t value) {
  api.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_INT)(native(), &value);
}

Variant::Variant(double value) {
  api.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_FLOAT)(native(), &value);
}

Variant::Variant(const char* text) {
  if (text == nullptr) return;
  String string(text);
  api.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(native(), string.native());
}

Variant Variant::array() { return construct(GDEXTENSION_VARIANT_TYPE_ARRAY); }

Variant Variant::dictionary(Fields fields) {
  Variant result = construct(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : fields) result.set(key, value);
  return result;
}

Variant Variant::bytes(std::string_view bytes) {
  Variant result = construct(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (bytes.empty()) return result;
  result.call("resize", {bytes.size()});
  if (result.size() != std::ssize(bytes)) throw std::bad_alloc();
  void* array = contents(result, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  std::copy(bytes.begin(), bytes.end(), api.packed_byte_array_operator_index(array, 0));
  return result;
}

Variant Variant::vector3(double x, double y, double z) {
  return construct(GDEXTENSION_VARIANT_TYPE_VECTOR3, {x, y, z});
}

Variant Variant::transform(const Variant& x, const Variant& y, const Variant& z,
                           const Variant& origin) {
  return construct(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, {x, y, z, origin});
}

Variant Variant::copy_of(const void* native) {
  Variant result;
  api.variant_new_copy(result.native(), native);
  return result;
}

std::string Variant::type_name() const { return name_of(type_of(*this)); }

bool Variant::is_null() const { return type_of(*this) == GDEXTENSION_VARIANT_TYPE_NIL; }

bool Variant::is_text() const {
  return type_of(*this) == GDEXTENSION_VARIANT_TYPE_STRING ||
         type_of(*this) == GDEXTENSION_VARIANT_TYPE_STRING_NAME;
}

bool Variant::is_object() const { return type_of(*this) == GDEXTENSION_VARIANT_TYPE_OBJECT; }

bool Variant::as_bool() const { return api.variant_booleanize(native()) != 0; }

int64_t Variant::as_integer() const {
  return *static_cast<const int64_t*>(contents(*this, GDEXTENSION_VARIANT_TYPE_INT));
}

double Variant::as_number() const {
  if (type_of(*this) == GDEXTENSION_VARIANT_TYPE_INT) return static_cast<double>(as_integer());
  return *static_cast<const double*>(contents(*this, GDEXTENSION_VARIANT_TYPE_FLOAT));
}

std::string Variant::as_text() const {
  if (type_of(*this) == GDEXTENSION_VARIANT_TYPE_STRING_NAME)
    return construct(GDEXTENSION_VARIANT_TYPE_STRING, {*this}).as_text();
  return to_utf8(contents(*this, GDEXTENSION_VARIANT_TYPE_STRING));
}

std::string Variant::as_bytes() const {
  const void* array = contents(*this, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (size() == 0) return {};
  const uint8_t* first = api.packed_byte_array_operator_index_const(array, 0);
  return {first, first + size()};
}

Variant Variant::operator[](const Variant& key) const {
  Variant result;
  GDExtensionBool found = 0;
  api.variant_get(native(), key.native(), result.native(), &found);
  if (found == 0) {
    throw std::runtime_error("this " + type_name() + " has no " +
                             (key.is_text() ? '"' + key.as_text() + '"' : "such item"));
  }
  return result;
}

void Variant::set(const Variant& key, const Variant& value) {
  GDExtensionBool is_set = 0;
  api.variant_set(native(), key.native(), value.native(), &is_set);
  if (is_set == 0) throw std::runtime_error("cannot change a " + type_name());
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  Variant result;
  GDExtensionCallError error{};
  api.variant_call(const_cast<void*>(native()), StringName(method).native(),
                   pointers_to(arguments).data(), std::ssize(arguments), result.native(), &error);
  if (error.error != GDEXTENSION_CALL_OK)
    throw std::runtime_error("cannot call " + std::string(method) + " on a " + type_name());
  return result;
}

}  // namespace fpssim::godot
