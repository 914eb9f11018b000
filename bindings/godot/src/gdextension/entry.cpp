// Where Godot enters the extension, and the registration of its one class.
#include <fpssim/fpssim.h>

#include <vector>

#include "../native_class.hpp"
#include "api.hpp"

namespace fpssim::godot {
namespace {

constexpr const char* parent_class = "RefCounted";
constexpr uint32_t nil_is_variant = 1U << 17U;  // PROPERTY_USAGE_NIL_IS_VARIANT

GDExtensionObjectPtr create_instance(void* /*class_data*/, GDExtensionBool /*notify*/) {
  void* object = api.classdb_construct_object2(StringName(parent_class).native());
  api.object_set_instance(object, StringName(core_class().name).native(), core_class().create());
  return object;
}

void free_instance(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
  core_class().destroy(instance);
}

void call_method(void* method_data, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* given, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(method_data);
  const auto expected = static_cast<int32_t>(method.argument_count);
  if (count != expected) {
    *error = {.error = count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                        : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              .expected = expected};
    return;
  }
  std::vector<Variant> arguments;
  arguments.reserve(count);
  for (GDExtensionInt i = 0; i < count; ++i) arguments.push_back(Variant::copy_of(given[i]));
  api.variant_new_copy(result, method.call(instance, arguments).native());
}

// As one with any arguments, since Godot then passes Variants and needs no second, typed entry.
void register_method(GDExtensionClassLibraryPtr library, const Method& method) {
  StringName name(method.name);
  StringName no_name;
  String no_hint;
  GDExtensionPropertyInfo result{.type = GDEXTENSION_VARIANT_TYPE_NIL,
                                 .name = no_name.native(),
                                 .class_name = no_name.native(),
                                 .hint_string = no_hint.native(),
                                 .usage = nil_is_variant};
  const GDExtensionClassMethodInfo info{
      .name = name.native(),
      .method_userdata = const_cast<Method*>(&method),
      .call_func = call_method,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = 1,
      .return_value_info = &result};
  api.classdb_register_extension_class_method(library, StringName(core_class().name).native(),
                                              &info);
}

void initialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const GDExtensionClassCreationInfo4 info{.is_exposed = 1,
                                           .create_instance_func = create_instance,
                                           .free_instance_func = free_instance};
  api.classdb_register_extension_class4(library, StringName(core_class().name).native(),
                                        StringName(parent_class).native(), &info);
  for (const Method& method : core_class().methods) register_method(library, method);
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  api.classdb_unregister_extension_class(library, StringName(core_class().name).native());
}

// Godot itself reports a function that it lacks.
bool load_api(GDExtensionInterfaceGetProcAddress find) {
  bool has_all = true;
#define FPSSIM_LOAD(name, Type)                                         \
  api.name = reinterpret_cast<GDExtensionInterface##Type>(find(#name)); \
  has_all = has_all && api.name != nullptr;
  FPSSIM_GODOT_FUNCTIONS(FPSSIM_LOAD)
#undef FPSSIM_LOAD
  return has_all;
}

}  // namespace

extern "C" FPS_API GDExtensionBool fpssim_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                     GDExtensionClassLibraryPtr library,
                                                     GDExtensionInitialization* initialization) {
  if (!load_api(find)) return 0;
  *initialization = {.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                     .userdata = library,
                     .initialize = initialize,
                     .deinitialize = deinitialize};
  return 1;
}

}  // namespace fpssim::godot
