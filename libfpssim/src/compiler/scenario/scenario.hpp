// A model with the memory that it refers to, and all that the tick has no use for: its source,
// its names and its hash.
#pragma once

#include <map>
#include <set>

#include "compiler/scenario/level/baked_level.hpp"
#include "compiler/scenario/name_table.hpp"
#include "compiler/scenario/node.hpp"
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

// A brain's `when`, which is compiled once all that it can name has been read.
struct UnreadCondition {
  Node source;
  Expression* compiled;
};

// A policy's `task`, likewise.
struct UnreadPolicyTask {
  Node source;
  Policy* policy;
};

// What the scenario's statements ask of the rest of it.
struct LogicNeeds {
  std::set<std::string, std::less<>> actor_names;  // that `spawn` gives
  std::set<std::string, std::less<>> originals;    // that `spawn_object` copies
  std::set<std::string, std::less<>> signals;
  std::set<std::string, std::less<>> sent_signals;
  std::set<const NamedWeapon*> weapons;
  std::set<uint32_t> settings;  // their keys
  std::vector<uint32_t> reward_terms;
  std::vector<UnreadCondition> conditions;
};

struct Scenario : Model {
  Source source;
  std::string name;
  std::string description;
  std::map<std::string, uint32_t, std::less<>> archetypes;  // to profiles
  std::map<std::string, uint32_t, std::less<>> slots_by_name;
  NameTable names;
  size_t own_name_count = 0;  // after them come the causes of `trigger_error`
  std::array<std::vector<std::string>, 3> variable_names;  // by fps_scope
  LogicNeeds logic_needs;
  std::vector<UnreadPolicyTask> unread_policy_tasks;
  std::map<uint32_t, std::string> ammo_references;  // by a pickup's `ammo_type`, its path
  std::vector<std::string> object_names;            // by id - 1
  std::vector<std::string> notes;                   // beside those of its levels
  uint64_t hash = 0;
  uint64_t layout_key = 0;  // equal for scenarios whose states mean the same, byte for byte

  ModelList<Profile> profile_list{profiles};
  ModelList<ListedActor> actor_list{actors};
  ModelList<const Policy*> policy_list{policies};
  std::vector<BakedLevel> baked_levels;  // as `levels`
  Storage storage;

  // Of endless levels, the first stands for all.
  const BakedLevel& baked_level(uint32_t level) const {
    return baked_levels[level_index(*this, level)];
  }
};

using ScenarioPtr = std::shared_ptr<const Scenario>;

}  // namespace fpssim
