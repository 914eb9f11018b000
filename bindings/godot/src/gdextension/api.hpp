// The functions of Godot's C interface that the extension calls.
#pragma once

#include <gdextension_interface.h>

#define FPSSIM_GODOT_FUNCTIONS(X)                                                 \
  X(classdb_construct_object2, ClassdbConstructObject2)                           \
  X(classdb_register_extension_class4, ClassdbRegisterExtensionClass4)            \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)          \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)             \
  X(object_set_instance, ObjectSetInstance)                                       \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)               \
  X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)    \
  X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                  \
  X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                           \
  X(string_to_utf8_chars, StringToUtf8Chars)                                      \
  X(variant_booleanize, VariantBooleanize)                                        \
  X(variant_call, VariantCall)                                                    \
  X(variant_construct, VariantConstruct)                                          \
  X(variant_destroy, VariantDestroy)                                              \
  X(variant_get, VariantGet)                                                      \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor)                          \
  X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                \
  X(variant_get_type, VariantGetType)                                             \
  X(variant_get_type_name, VariantGetTypeName)                                    \
  X(variant_new_copy, VariantNewCopy)                                             \
  X(variant_set, VariantSet)

namespace fpssim::godot {

struct Api {
#define FPSSIM_DECLARE(name, Type) GDExtensionInterface##Type name;
  FPSSIM_GODOT_FUNCTIONS(FPSSIM_DECLARE)
#undef FPSSIM_DECLARE
};

// Filled when Godot loads the extension.
inline Api api;

// A String or a StringName outside a Variant. Each is one pointer, which is null when it is empty.
template <GDExtensionVariantType Type>
class EngineText {
 public:
  EngineText() = default;
  explicit EngineText(const char* text) {
    if constexpr (Type == GDEXTENSION_VARIANT_TYPE_STRING) {
      api.string_new_with_utf8_chars(&data_, text);
    } else {
      api.string_name_new_with_utf8_chars(&data_, text);
    }
  }
  EngineText(const EngineText&) = delete;
  EngineText& operator=(const EngineText&) = delete;
  ~EngineText() { api.variant_get_ptr_destructor(Type)(&data_); }

  void* native() { return &data_; }

 private:
  void* data_ = nullptr;
};

using String = EngineText<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = EngineText<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

}  // namespace fpssim::godot
