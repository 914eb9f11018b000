
#include "compiler/scenario/name_table.hpp"

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/name_key.hpp"

namespace fpssim {

uint32_t NameTable::add(const std::string& name) {
  const auto [entry, is_new] = numbers_.emplace(name, names_.size() + 1);
  if (is_new) names_.push_back(name);
  return entry->second;
}

uint32_t NameTable::add_late(const std::string& name) const {
  constexpr size_t max_late_names = 10'000;
  if (const uint32_t number = number_of(name)) return number;
  if (const std::scoped_lock lock(late_mutex_);
      !late_.contains(label_of(name)) && ++signal_count_ > max_late_names)
    throw Error("more than the limit of " + std::to_string(max_late_names) + " different signals");
  return add_label(name);
}

uint32_t NameTable::add_label(const std::string& name) const {
  const std::scoped_lock lock(late_mutex_);
  const std::string& known = late_.emplace(label_of(name), name).first->second;
  if (known != name)
    throw Error("the names " + in_quotes(name) + " and " + in_quotes(known) +
                " get the same number; change one");
  return label_of(name);
}

const char* NameTable::find(uint32_t number) const {
  if (number - 1 < names_.size()) return names_[number - 1].c_str();
  const std::scoped_lock lock(late_mutex_);
  const auto found = late_.find(number);
  return found != late_.end() ? found->second.c_str() : nullptr;
}

uint32_t NameTable::number_of(std::string_view name) const {
  const auto found = numbers_.find(name);
  return found != numbers_.end() ? found->second : 0;
}

}  // namespace fpssim
