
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
  const uint32_t number = short_key(name) | late_bit;
  const std::scoped_lock lock(late_mutex_);
  if (!late_.contains(number) && late_.size() == max_late_names)
    throw Error("more than the limit of " + std::to_string(max_late_names) + " different signals");
  if (late_.emplace(number, name).first->second != name)
    throw Error("rename the signal " + in_quotes(name));
  return number;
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
