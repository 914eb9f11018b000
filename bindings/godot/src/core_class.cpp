// The methods of Core that GDScript can call.
#include <type_traits>

#include "core.hpp"
#include "native_class.hpp"

namespace fpssim::godot {
namespace {

template <class Result, class... Parameters>
constexpr size_t parameter_count(Result (Core::*)(Parameters...)) {
  return sizeof...(Parameters);
}

// Null stands for failure, so a method with no result gives true.
template <auto Member, size_t... Index>
Variant invoke(Core& core, [[maybe_unused]] std::span<const Variant> arguments,
               std::index_sequence<Index...>) {
  if constexpr (std::is_void_v<decltype((core.*Member)(arguments[Index]...))>) {
    (core.*Member)(arguments[Index]...);
    return true;
  } else {
    return (core.*Member)(arguments[Index]...);
  }
}

template <auto Member>
Variant guarded(void* instance, std::span<const Variant> arguments) noexcept {
  Core& core = *static_cast<Core*>(instance);
  try {
    return invoke<Member>(core, arguments, std::make_index_sequence<parameter_count(Member)>());
  } catch (const std::exception& error) {
    core.set_error(error.what());
    return {};
  }
}

#define FPSSIM_METHOD(name) \
  Method { #name, parameter_count(&Core::name), guarded < &Core::name> }

constexpr std::array methods{
    FPSSIM_METHOD(error),
    FPSSIM_METHOD(bundled_json),
    FPSSIM_METHOD(start),
    FPSSIM_METHOD(reset),
    FPSSIM_METHOD(step),
    FPSSIM_METHOD(advance),
    FPSSIM_METHOD(poses),
    FPSSIM_METHOD(drawn_projectiles),
    FPSSIM_METHOD(level_corners),
    FPSSIM_METHOD(object_corners),
    FPSSIM_METHOD(hash),
    FPSSIM_METHOD(notes),
    FPSSIM_METHOD(info),
    FPSSIM_METHOD(actor),
    FPSSIM_METHOD(actors),
    FPSSIM_METHOD(object),
    FPSSIM_METHOD(objects),
    FPSSIM_METHOD(projectiles),
    FPSSIM_METHOD(hud),
    FPSSIM_METHOD(variables),
    FPSSIM_METHOD(team_variables),
    FPSSIM_METHOD(evaluate),
    FPSSIM_METHOD(raycast),
    FPSSIM_METHOD(run),
    FPSSIM_METHOD(spawn),
    FPSSIM_METHOD(teleport),
    FPSSIM_METHOD(set_variable),
    FPSSIM_METHOD(snapshot),
    FPSSIM_METHOD(restore),
    FPSSIM_METHOD(record),
    FPSSIM_METHOD(stop_recording),
};

}  // namespace

const NativeClass& core_class() {
  static constexpr NativeClass description{
      .name = "FpsCore",
      .create = []() -> void* { return new Core; },
      .destroy = [](void* instance) { delete static_cast<Core*>(instance); },
      .methods = methods};
  return description;
}

}  // namespace fpssim::godot
