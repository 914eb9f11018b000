#include "api/handles.hpp"
#include "model/document.hpp"
#include "model/model_file.hpp"
#include "sim/reset.hpp"
#include "world/scenarios.hpp"

using namespace fpssim;

fps_status fps_scenario_load(const char* source, fps_scenario** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] { return load_scenario(required_text(source, "source")); });
  });
}

fps_status fps_scenario_from_bytes(const void* data, size_t size, const char* folder,
                                   fps_scenario** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const std::string_view bytes(&required(static_cast<const char*>(data), "data"), size);
      return scenario_from_bytes(bytes, folder != nullptr ? folder : "");
    });
  });
}

fps_status fps_scenario_replace(const fps_scenario* scenario, const char* changes,
                                fps_scenario** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      return replace_in_scenario(*model_of(scenario), required_text(changes, "changes"));
    });
  });
}

void fps_scenario_destroy(fps_scenario* scenario) { delete scenario; }

fps_status fps_scenario_save(const fps_scenario* scenario, const char* path, fps_error* error) {
  return guarded(error, [&] { save_scenario(*model_of(scenario), required_text(path, "path")); });
}

fps_status fps_scenario_to_bytes(const fps_scenario* scenario, fps_bytes** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, [&] { return encode_model(*model_of(scenario)); }); });
}

fps_status fps_scenario_to_json(const fps_scenario* scenario, fps_bytes** out, fps_error* error) {
  return guarded(error,
                 [&] { hand_out(out, [&] { return portable_text(model_of(scenario)->source); }); });
}

fps_status fps_scenario_get_info(const fps_scenario* scenario, fps_scenario_info* out, size_t size,
                                 fps_error* error) {
  return guarded(error, [&] {
    const Model& model = *model_of(scenario);
    const auto u32 = [](auto value) { return static_cast<uint32_t>(value); };
    Output(out, size).set(
        0, {model.hash, u32(model.tick_rate), u32(model.capacity.players), u32(model.actors.size()),
            u32(model.capacity.actors), u32(model.levels.size()), u32(model.layout.bytes)});
  });
}

fps_status fps_scenario_level(const fps_scenario* scenario, uint32_t level, fps_level_info* out,
                              size_t size, fps_error* error) {
  return guarded(error, [&] {
    const Model& model = *model_of(scenario);
    check_level(model, level);
    const Level& baked = model.levels[level];
    fps_level_info info{
        .triangle_count = baked.geometry->given_triangles,
        .navmesh_polygons = baked.navmeshes.empty() ? 0 : baked.navmeshes[0]->polygon_count()};
    store(info.min, baked.geometry->low);
    store(info.max, baked.geometry->high);
    Output(out, size).set(0, info);
  });
}

const char* fps_scenario_name(const fps_scenario* scenario) {
  return scenario != nullptr ? scenario->model->name.c_str() : nullptr;
}

const char* fps_scenario_description(const fps_scenario* scenario) {
  return scenario != nullptr ? scenario->model->description.c_str() : nullptr;
}

const char* fps_scenario_actor_name(const fps_scenario* scenario, uint32_t actor) {
  if (scenario == nullptr || actor - 1 >= scenario->model->actors.size()) return nullptr;
  return scenario->model->actors[actor - 1].name.c_str();
}

const char* fps_scenario_state_name(const fps_scenario* scenario, uint32_t state) {
  if (scenario == nullptr || state - 1 >= scenario->model->state_names.size()) return nullptr;
  return scenario->model->state_names[state - 1].c_str();
}

const char* fps_scenario_note(const fps_scenario* scenario, size_t index) {
  if (scenario == nullptr) return nullptr;
  for (const Level& level : scenario->model->levels) {
    if (index < level.notes.size()) return level.notes[index].c_str();
    index -= level.notes.size();
  }
  return nullptr;
}
