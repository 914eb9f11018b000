#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "support/broken_pipe.hpp"

namespace fpssim::testing {

void open_pipe_and_break_it(const std::function<void(const std::string&)>& open) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
  open("/dev/fd/" + std::to_string(ends[1]));
  for (const int end : ends) ::close(end);
}

}  // namespace fpssim::testing
