// The names of the actors that a result mentions. They are read along with it, because a spawned
// actor's name is gone once its slot is used again.
#pragma once

#include <map>
#include <span>
#include <string>

#include "arguments.hpp"
#include "arrays.hpp"

namespace bindings {

class ActorNames {
 public:
  // Needs no GIL.
  void learn(const fps_world* world, uint32_t actor) {
    if (actor == 0 || names_.contains(actor)) return;
    if (const char* name = fps_world_actor_name(world, actor)) names_.emplace(actor, name);
  }

  py::dict to_dict() const {
    py::dict names;
    for (const auto& [actor, name] : names_) names[py::int_(actor)] = decode(name.c_str());
    return names;
  }

 private:
  std::map<uint32_t, std::string> names_;
};

// The items as an array, and the names of the actors in their given `fields`.
template <class Struct, class... Fields>
py::tuple with_names(const fps_world* world, std::span<const Struct> items, Fields... fields) {
  ActorNames names;
  for (const Struct& item : items) (names.learn(world, item.*fields), ...);
  return py::make_tuple(to_array(items), names.to_dict());
}

// What `name_at` gives from index `first` until it gives NULL.
template <class NameAt>
py::tuple list_names(NameAt name_at, uint32_t first = 0) {
  py::list names;
  for (uint32_t index = first; const char* name = name_at(index); ++index) {
    names.append(decode(name));
  }
  return py::tuple(names);
}

// The same for a C function that takes a handle and an index.
template <class Owner, auto NameAt, uint32_t First = 0>
py::tuple names_in(const Owner& owner) {
  return list_names([&](uint32_t index) { return NameAt(owner.get(), index); }, First);
}

// One name by its number, or None.
template <class Owner, auto NameAt>
py::object name_in(const Owner& owner, py::handle number) {
  const char* name = NameAt(owner.get(), to_count(number, "number"));
  if (!name) return py::none();
  return decode(name);
}

}  // namespace bindings
