#pragma once

#include <string>
#include <string_view>

namespace fpssim {

// The line, column and likely cause of the error that stopped a parser once it had read
// `bytes_read` bytes of `text`, the end of the text counting as one more.
std::string explain_syntax_error(std::string_view text, size_t bytes_read);

}  // namespace fpssim
