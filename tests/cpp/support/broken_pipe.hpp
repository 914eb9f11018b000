#pragma once

#include <functional>
#include <string>

namespace fpssim::testing {

// Lets `open` open a pipe by its path, and then closes the other end, so that later writes fail.
void open_pipe_and_break_it(const std::function<void(const std::string&)>& open);

}  // namespace fpssim::testing
