// Running a policy's network on its own.
#include <nlohmann/json.hpp>

#include "compiler/scenario/embedded.hpp"
#include "compiler/scenario/task/read_policy.hpp"
#include "host/api/handles.hpp"
#include "runtime/policy/network.hpp"

using namespace fpssim;

struct fps_policy {
  Network network;
  Storage storage;
};

const char* fps_bundled_policy(size_t index) {
  return index < bundled_policies().size() ? bundled_policies()[index].name : nullptr;
}

const char* fps_bundled_policy_text(size_t index) {
  return index < bundled_policies().size() ? bundled_policies()[index].text.data() : nullptr;
}

fps_status fps_policy_create(const char* json, fps_policy** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const std::string text = required_text(json, "json");
      fps_policy policy;
      policy.network = with_error_context("", Fault::scenario, [&] {
        return read_network(Node(parse_json(text)), policy.storage);
      });
      return policy;
    });
  });
}

void fps_policy_destroy(fps_policy* policy) { delete policy; }

fps_status fps_policy_get_info(const fps_policy* policy, fps_policy_info* out, size_t size,
                               fps_error* error) {
  return guarded(error, [&] {
    const Network& network = required(policy, "policy").network;
    Output(out, size).set(0, {network.observation_size, network.memory_size, network.output_size});
  });
}

fps_status fps_policy_run(const fps_policy* policy, size_t count, const float* observations,
                          float* memories, float* outputs, fps_error* error) {
  return guarded(error, [&] {
    const Network& network = required(policy, "policy").network;
    if (count == 0) return;
    required(observations, "observations");
    required(outputs, "outputs");
    if (network.memory_size != 0) required(memories, "memories");
    std::vector<float> values(network.value_count);
    for (size_t row = 0; row < count; ++row) {
      std::copy_n(observations + row * network.observation_size, network.observation_size,
                  values.data());
      const std::span memory(memories + row * network.memory_size, network.memory_size);
      std::ranges::copy(run_network(network, values, memory), outputs + row * network.output_size);
    }
  });
}
