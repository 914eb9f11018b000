
#include <array>

#include "compiler/geometry/simd.hpp"
#include "compiler/release.hpp"
#include "compiler/scenario/embedded.hpp"
#include "compiler/scenario/reference.hpp"
#include "host/api/boundary.hpp"
#include "runtime/schema/messages.hpp"

using namespace fpssim;

namespace {

template <size_t N>
const char* name_at(const std::array<const char*, N>& names, uint32_t index) {
  return index < N ? names[index] : nullptr;
}

}  // namespace

const char* fps_version(void) { return release; }
uint32_t fps_rules_revision(void) { return rules_revision; }
const char* fps_simd_target(size_t index) { return simd_target(index); }

const char* fps_bytes_data(const fps_bytes* bytes) {
  return bytes != nullptr ? bytes->text.c_str() : nullptr;
}
size_t fps_bytes_size(const fps_bytes* bytes) { return bytes != nullptr ? bytes->text.size() : 0; }
void fps_bytes_destroy(fps_bytes* bytes) { delete bytes; }

const char* fps_bundled_scenario(size_t index) {
  return index < bundled_scenarios().size() ? bundled_scenarios()[index].name : nullptr;
}

fps_status fps_parameters(fps_bytes** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, describe_parameters); });
}

const char* fps_event_kind_name(uint32_t kind) {
  return kind != 0 && kind < event_kind_names.size() ? event_kind_names[kind].data() : nullptr;
}

const char* fps_game_status_name(uint32_t status) {
  return name_at(std::array{"playing", "won", "lost", "draw"}, status);
}

const char* fps_end_reason_name(uint32_t reason) {
  return name_at(std::array{"none", "eliminated", "died", "time", "goal", "score", "edit"}, reason);
}
