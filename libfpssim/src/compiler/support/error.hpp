#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace fpssim {

// What is at fault; the C API turns it into a status.
enum class Fault { input, scenario, replay, capacity };

class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Fault fault = Fault::input)
      : std::runtime_error(message), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

// Runs `work`, and puts the name of the file or key that it concerns before its errors.
template <class Work>
decltype(auto) with_error_context(std::string_view subject, Fault fault, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    const std::string prefix = subject.empty() ? "" : std::string(subject) + ": ";
    throw Error(prefix + error.what(), fault);
  }
}

}  // namespace fpssim
