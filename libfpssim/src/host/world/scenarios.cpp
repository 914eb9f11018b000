
#include "host/world/scenarios.hpp"

#include <filesystem>

#include "compiler/scenario/compile.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/embedded.hpp"
#include "compiler/scenario/level/host_meshes.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/refusals.hpp"
#include "host/edit/workspace.hpp"
#include "host/record/model_file.hpp"

namespace fpssim {
namespace {

namespace fs = std::filesystem;

// Finds the actors that have no room now, and not at some later reset.
ScenarioPtr after_trial(ScenarioPtr scenario) {
  std::vector<std::byte> state(scenario->layout.bytes);
  Workspace workspace(*scenario);
  for (size_t level = 0; level < scenario->levels.size(); ++level) {
    start_or_throw(workspace.load(state.data()), 0, static_cast<int32_t>(level));
    Heartbeat::count(scenario->layout.bytes / 8);
  }
  return scenario;
}

template <class Load>
ScenarioPtr loading(std::string_view subject, const LoadRequest& request, Load load) {
  const Heartbeat heartbeat(request.progress, "level");
  return with_error_context(subject, Fault::scenario, load);
}

ScenarioPtr compiled(const Source& source, const Scenario* previous, const LoadRequest& request) {
  return after_trial(compile(with_meshes(source, request.meshes), previous, request.progress));
}

ScenarioPtr from_bytes(std::string_view bytes, const std::string& folder,
                       const LoadRequest& request) {
  if (!file_kind(bytes))
    return compiled(parse_source(bytes, os::absolute_path(folder.empty() ? "." : folder)), nullptr,
                    request);
  if (!request.meshes.empty()) throw Error("meshes cannot be added to a compiled scenario");
  return decode_model(bytes);
}

// A bare word that is no file was probably meant as a bundled name.
void refuse_unknown_name(const std::string& source) {
  if (source.find_first_of("./\\") != std::string::npos || os::kind_of(source) != os::Kind::absent)
    return;
  std::vector<std::string_view> names;
  for (const BundledFile& bundled : bundled_scenarios()) names.emplace_back(bundled.name);
  throw Error("there is no such file or bundled scenario; " +
              suggestion(lower_case(source), names));
}

}  // namespace

ScenarioPtr load_scenario(const std::string& source, const LoadRequest& request) {
  return loading(printable(source), request, [&] {
    for (const BundledFile& bundled : bundled_scenarios()) {
      if (lower_case(source) == bundled.name) return from_bytes(bundled.text, "", request);
    }
    os::check_encoding(source);
    refuse_unknown_name(source);
    const bool is_compiled = lower_case(fs::path(source).extension().string()) == ".fpsm";
    const std::string bytes = read_file(source, is_compiled ? max_file_bytes : max_json_bytes);
    if (is_compiled && !file_kind(bytes)) return decode_model(bytes);
    return from_bytes(bytes, fs::path(source).parent_path().string(), request);
  });
}

ScenarioPtr scenario_from_bytes(std::string_view bytes, const std::string& folder,
                                const LoadRequest& request) {
  return loading("", request, [&] { return from_bytes(bytes, folder, request); });
}

ScenarioPtr replace_in_scenario(const Scenario& scenario, std::string_view changes,
                                const LoadRequest& request) {
  return loading("", request, [&] {
    return compiled(with_changes(scenario.source, changes), &scenario, request);
  });
}

void save_scenario(const Scenario& scenario, const std::string& path) {
  with_error_context(printable(path), Fault::scenario, [&] {
    check_same_kind(path, FileKind::model);
    replace_file(path, encode_model(scenario));
  });
}

}  // namespace fpssim
