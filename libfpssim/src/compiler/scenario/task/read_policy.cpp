#include "compiler/scenario/task/read_policy.hpp"

#include <xxhash.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/scenario/embedded.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/paths.hpp"
#include "compiler/support/text.hpp"
#include "runtime/policy/decision.hpp"

namespace fpssim {
namespace {

constexpr int64_t policy_format = 1;
constexpr size_t max_policies = 256;
// A float holds any place in the row exactly.
constexpr double max_network_values = 1 << 22;
constexpr double max_policy_memory = 4096;

// In the order of LayerKind.
constexpr auto layer_names = std::to_array<std::string_view>(
    {"constant", "gather", "dense", "add", "subtract", "multiply", "divide", "maximum", "minimum",
     "relu", "tanh", "sigmoid", "exp", "sqrt", "largest", "argmax"});

std::vector<float> read_weights(const Node& list, uint64_t count, double least, double most) {
  if (list.size() != count) list.fail_expecting("a list of " + std::to_string(count) + " numbers");
  std::vector<float> weights;
  weights.reserve(count);
  for (const Json& item : list.json()) {
    // A Node for each would take longer than the rest of the compiler.
    const bool fits = item.is_number() && item >= least && item <= most;
    weights.push_back(static_cast<float>(fits ? item.get<double>()
                                              : list.item(weights.size()).number(least, most)));
  }
  return weights;
}

// Where a run of `count` begins, among the `known` values so far.
uint32_t read_place(const Node& place, uint32_t count, uint32_t known) {
  if (count > known) place.fail("it takes more values than there are");
  return static_cast<uint32_t>(place.whole(0, known - count));
}

Layer read_layer(const Node& object, uint32_t known, Storage& storage) {
  using enum LayerKind;
  object.allow_keys(
      std::to_array<std::string_view>({"kind", "size", "inputs", "first", "second", "weights"}));
  Layer layer{static_cast<LayerKind>(object.at("kind").choice(layer_names))};
  layer.size = static_cast<uint32_t>(object.at("size").whole(1, max_network_values - known));
  const bool reduces = layer.kind == largest || layer.kind == argmax;
  layer.inputs = layer.kind == dense || reduces
                     ? static_cast<uint32_t>(object.at("inputs").whole(1, known))
                     : layer.size;
  if (reduces && layer.inputs % layer.size != 0)
    object.at("inputs").fail_expecting("a multiple of its size");
  if (layer.kind >= dense) layer.first = read_place(object.at("first"), layer.inputs, known);
  if (layer.kind >= add && layer.kind <= minimum)
    layer.second = read_place(object.at("second"), layer.inputs, known);
  if (layer.kind > dense) return layer;
  const uint64_t count = uint64_t{layer.size} * (layer.kind == dense ? layer.inputs + 1 : 1);
  constexpr double most = std::numeric_limits<float>::max();
  layer.weights =
      storage.keep(layer.kind == gather ? read_weights(object.at("weights"), count, 0, known - 1)
                                        : read_weights(object.at("weights"), count, -most, most));
  return layer;
}

const Policy* add_policy(const Node& object, const std::string& name, Scenario& scenario) {
  const std::string text = object.json().dump();
  const uint64_t hash = XXH3_64bits(text.data(), text.size());
  const uint32_t key = label_of(name.empty() ? std::to_string(hash) : name);
  const auto same = std::ranges::find(scenario.policies, key, &Policy::key);
  if (same != scenario.policies.end()) return *same;
  if (scenario.policies.size() == max_policies)
    object.fail("more than the limit of " + std::to_string(max_policies) + " policies");
  Policy& policy = scenario.storage.keep_object(
      Policy{scenario.storage.keep(name), key, hash, read_network(object, scenario.storage)});
  if (const auto sample = object.given("sample")) policy.samples = sample->flag();
  if (const int64_t rate = object.at("tick_rate").whole(1, 1e6); rate != scenario.tick_rate) {
    object.fail("it was made for a tick_rate of " + std::to_string(rate) +
                ", and the scenario has " + std::to_string(scenario.tick_rate));
  }
  policy.decide = decide;
  scenario.policy_list.add(&policy);
  scenario.unread_policy_tasks.push_back({object.at("task"), &policy});
  return &policy;
}

Json load_policy(const std::string& name, const std::string& folder) {
  for (const BundledFile& bundled : bundled_policies()) {
    if (lower_case(name) == bundled.name) return parse_json(bundled.text);
  }
  return with_error_context(printable(name), Fault::scenario, [&] {
    if (lower_case(name).ends_with(".onnx"))
      throw Error("convert it first, with Policy.from_onnx and save");
    return parse_json(read_file(path_in(folder, name), max_json_bytes));
  });
}

// The values of `policies`, and every `policy`.
template <class AnyJson>
void find_policy_values(AnyJson& value, const std::string& path,
                        std::vector<std::pair<std::string, AnyJson*>>& found) {
  if (!value.is_structured() || path == "level" || path == "variables" || path == "task") return;
  for (auto& item : value.items()) {
    const std::string inner = value.is_array() ? path + "[" + item.key() + "]"
                              : path.empty()   ? item.key()
                                               : path + "." + item.key();
    if (path == "policies" || (item.key() == "policy" && path != "archetypes")) {
      if (item.value().is_string()) found.emplace_back(inner, &item.value());
    } else {
      find_policy_values(item.value(), inner, found);
    }
  }
}

template <class AnyJson>
std::vector<std::pair<std::string, AnyJson*>> policy_files_in(AnyJson& document) {
  std::vector<std::pair<std::string, AnyJson*>> found;
  find_policy_values(document, "", found);
  const std::optional<Node> named = Node(document).given("policies");
  std::erase_if(found, [&](const auto& place) {
    return named && !place.first.starts_with("policies.") &&
           named->find(Node(*place.second).word());
  });
  return found;
}

}  // namespace

Network read_network(const Node& policy, Storage& storage) {
  if (const auto format = policy.find("policy_format"); !format) {
    policy.fail("this is not a policy; Policy.save writes one");
  } else if (format->whole(1, 1e9) > policy_format) {
    format->fail("this version of fpssim reads only " + std::to_string(policy_format));
  }
  const auto count = [&](std::string_view key, double least, double most) {
    return static_cast<uint32_t>(policy.at(key).whole(least, most));
  };
  Network network{.observation_size = count("observation_size", 1, max_network_values / 2),
                  .memory_size = count("memory_size", 0, max_policy_memory),
                  .output_size = count("output_size", 1, max_network_values)};
  uint32_t& known = network.value_count = network.observation_size + network.memory_size;
  std::vector<Layer> layers;
  for (const Node& object : policy.items_of("layers"))
    known += layers.emplace_back(read_layer(object, known, storage)).size;
  network.layers = storage.keep(std::move(layers));
  network.output = read_place(policy.at("output"), network.output_size, known);
  network.next_memory = read_place(policy.at("next_memory"), network.memory_size, known);
  return network;
}

Source with_policies_inline(const Source& source) {
  if (policy_files_in(*source.document).empty()) return source;
  Json document = *source.document;
  for (const auto& place : policy_files_in(document)) {
    Json& value = *place.second;
    value = with_error_context(printable(place.first), Fault::scenario,
                               [&] { return load_policy(value, source.folder); });
  }
  return {std::make_shared<const Json>(std::move(document)), source.built_ins, source.defaults,
          source.folder};
}

void read_named_policies(const Node& root, Scenario& scenario) {
  const std::optional<Node> all = root.given("policies");
  if (!all) return;
  for (const std::string& name : all->keys()) {
    with_error_context(all->path(), Fault::scenario, [&] { check_name(name); });
    if (const auto policy = all->given(name)) add_policy(*policy, name, scenario);
  }
}

const Policy* read_policy(const Node& value, Scenario& scenario) {
  if (value.is_null()) return nullptr;
  if (!value.is_text()) return add_policy(value, "", scenario);
  const auto named = std::ranges::find(scenario.policies, label_of(value.word()), &Policy::key);
  if (named == scenario.policies.end()) value.fail("unknown policy " + in_quotes(value.text()));
  return *named;
}

}  // namespace fpssim
