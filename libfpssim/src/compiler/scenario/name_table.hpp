#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace fpssim {

// Numbers from 1 for the names that events carry: brain states, signals, reward terms and triggers.
class NameTable {
 public:
  uint32_t add(const std::string& name);
  // For a signal that a host sends. One that the scenario lacks gets a number made from its
  // letters, which is the same in every process. Any thread may call this.
  uint32_t add_late(const std::string& name) const;

  // The same kind of number, whatever else has that name.
  uint32_t add_label(const std::string& name) const;

  // Null for an unknown number.
  const char* find(uint32_t number) const;
  // 0 for an unknown name.
  uint32_t number_of(std::string_view name) const;
  // By number - 1, without the late ones.
  const std::vector<std::string>& all() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::map<std::string, uint32_t, std::less<>> numbers_;
  mutable std::mutex late_mutex_;
  mutable std::map<uint32_t, std::string> late_;
  mutable size_t signal_count_ = 0;
};

}  // namespace fpssim
