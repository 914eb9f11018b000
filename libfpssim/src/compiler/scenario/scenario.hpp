// A model with the memory that it refers to, and all that the tick has no use for: its source,
// its names and its hash.
#pragma once

#include <map>

#include "compiler/scenario/level/baked_level.hpp"
#include "compiler/support/json.hpp"
#include "compiler/support/storage.hpp"
#include "runtime/model/model.hpp"

namespace fpssim {

// What a scenario is compiled from.
struct Source {
  std::shared_ptr<const Json> document;
  // These two are stored with it, so that it means the same in every version.
  std::string built_ins;
  std::shared_ptr<const Json> defaults;  // null: those of the tables
  std::string folder;                    // of level files; not stored
};

// A list that the compiler adds to, and that the model sees through a span.
template <class T>
class ModelList {
 public:
  explicit ModelList(std::span<const T>& view) : view_(view) {}
  ModelList(const ModelList&) = delete;
  ModelList& operator=(const ModelList&) = delete;

  std::span<T> items() { return items_; }
  // Returns its index.
  uint32_t add(const T& item) {
    items_.push_back(item);
    view_ = items_;
    return static_cast<uint32_t>(items_.size() - 1);
  }

 private:
  std::vector<T> items_;
  std::span<const T>& view_;
};

struct Scenario : Model {
  Source source;
  std::string name;
  std::string description;
  std::map<std::string, uint32_t, std::less<>> archetypes;  // to profiles
  std::map<std::string, uint32_t, std::less<>> slots_by_name;
  std::vector<std::string> state_names;   // by MachineState::number - 1
  std::vector<std::string> object_names;  // by id - 1
  uint64_t hash = 0;
  uint64_t layout_key = 0;  // equal for scenarios whose states mean the same, byte for byte

  ModelList<Profile> profile_list{profiles};
  ModelList<ListedActor> actor_list{actors};
  std::vector<BakedLevel> baked_levels;
  Storage storage;
};

using ScenarioPtr = std::shared_ptr<const Scenario>;

}  // namespace fpssim
