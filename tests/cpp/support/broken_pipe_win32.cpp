#include <windows.h>

#include <stdexcept>

#include "support/broken_pipe.hpp"

namespace fpssim::testing {

void open_pipe_and_break_it(const std::function<void(const std::string&)>& open) {
  const std::string path = R"(\\.\pipe\fpssim-test-)" + std::to_string(GetCurrentProcessId());
  const HANDLE pipe =
      CreateNamedPipeA(path.c_str(), PIPE_ACCESS_INBOUND, 0, 1, 1 << 20, 1 << 20, 0, nullptr);
  if (pipe == INVALID_HANDLE_VALUE) throw std::runtime_error("no pipe");
  open(path);
  CloseHandle(pipe);
}

}  // namespace fpssim::testing
