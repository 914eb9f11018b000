#include "compiler/scenario/document.hpp"
#include "host/api/handles.hpp"
#include "host/record/model_file.hpp"
#include "host/record/state/raw_snapshot.hpp"
#include "host/world/scenarios.hpp"

using namespace fpssim;

namespace {

std::vector<fps_mesh> meshes_in(const fps_load_options& options) {
  std::vector<fps_mesh> meshes;
  for (size_t i = 0; i < options.mesh_count; ++i) {
    check_stride(options.mesh_stride, "mesh_stride");
    meshes.push_back(read_struct(&required(options.meshes, "meshes"), options.mesh_stride, i));
    required(meshes.back().vertices, "a mesh's vertices");
    required(meshes.back().indices, "a mesh's indices");
    checked_axes(meshes.back().axes);
  }
  return meshes;
}

template <class Make>
fps_status make_scenario(const fps_load_options* options, size_t size, fps_scenario** out,
                         fps_error* error, Make make) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const fps_load_options given = read_options(options, size);
      const Progress::Listener listener = listener_for(given.progress, given.context);
      return make(LoadRequest{Progress(listener), meshes_in(given)});
    });
  });
}

}  // namespace

fps_status fps_scenario_load(const char* source, const fps_load_options* options, size_t size,
                             fps_scenario** out, fps_error* error) {
  return make_scenario(options, size, out, error, [&](const LoadRequest& request) {
    return load_scenario(required_text(source, "source"), request);
  });
}

fps_status fps_scenario_from_bytes(const void* data, size_t data_size, const char* folder,
                                   const fps_load_options* options, size_t size, fps_scenario** out,
                                   fps_error* error) {
  return make_scenario(options, size, out, error, [&](const LoadRequest& request) {
    const std::string_view bytes(&required(static_cast<const char*>(data), "data"), data_size);
    return scenario_from_bytes(bytes, folder != nullptr ? folder : "", request);
  });
}

fps_status fps_scenario_replace(const fps_scenario* scenario, const char* changes,
                                const fps_load_options* options, size_t size, fps_scenario** out,
                                fps_error* error) {
  return make_scenario(options, size, out, error, [&](const LoadRequest& request) {
    return replace_in_scenario(*scenario_of(scenario), required_text(changes, "changes"), request);
  });
}

void fps_scenario_destroy(fps_scenario* scenario) { delete scenario; }

fps_status fps_scenario_save(const fps_scenario* scenario, const char* path, fps_error* error) {
  return guarded(error,
                 [&] { save_scenario(*scenario_of(scenario), required_text(path, "path")); });
}

fps_status fps_scenario_to_bytes(const fps_scenario* scenario, fps_bytes** out, fps_error* error) {
  return guarded(error,
                 [&] { hand_out(out, [&] { return encode_model(*scenario_of(scenario)); }); });
}

fps_status fps_scenario_to_json(const fps_scenario* scenario, fps_bytes** out, fps_error* error) {
  return guarded(
      error, [&] { hand_out(out, [&] { return portable_text(scenario_of(scenario)->source); }); });
}

fps_status fps_scenario_get_info(const fps_scenario* scenario, fps_scenario_info* out, size_t size,
                                 fps_error* error) {
  return guarded(error, [&] {
    const Scenario& model = *scenario_of(scenario);
    const auto u32 = [](auto value) { return static_cast<uint32_t>(value); };
    Output(out, size).set(
        0, {model.hash, u32(model.tick_rate), u32(model.capacity.players), u32(model.actors.size()),
            u32(model.capacity.actors), u32(model.levels.size()), u32(model.layout.bytes),
            u32(raw_snapshot_bytes(model))});
  });
}

const char* fps_scenario_name(const fps_scenario* scenario) {
  return scenario != nullptr ? scenario->compiled->name.c_str() : nullptr;
}

const char* fps_scenario_description(const fps_scenario* scenario) {
  return scenario != nullptr ? scenario->compiled->description.c_str() : nullptr;
}

const char* fps_scenario_actor_name(const fps_scenario* scenario, uint32_t actor) {
  if (scenario == nullptr || actor - 1 >= scenario->compiled->actors.size()) return nullptr;
  return scenario->compiled->actors[actor - 1].name.data();
}

const char* fps_scenario_weapon_name(const fps_scenario* scenario, size_t index) {
  if (scenario == nullptr) return nullptr;
  uint32_t last = 0;
  for (const WeaponParams& weapon : scenario->compiled->weapons) {
    if (std::exchange(last, weapon.name) != weapon.name && index-- == 0)
      return scenario->compiled->names.find(weapon.name);
  }
  return nullptr;
}

const char* fps_scenario_state_name(const fps_scenario* scenario, uint32_t state) {
  return scenario != nullptr ? scenario->compiled->names.find(state) : nullptr;
}

const char* fps_scenario_note(const fps_scenario* scenario, size_t index) {
  if (scenario == nullptr) return nullptr;
  for (const BakedLevel& level : scenario->compiled->baked_levels) {
    if (index < level.notes.size()) return level.notes[index].c_str();
    index -= level.notes.size();
  }
  const std::vector<std::string>& notes = scenario->compiled->notes;
  return index < notes.size() ? notes[index].c_str() : nullptr;
}
