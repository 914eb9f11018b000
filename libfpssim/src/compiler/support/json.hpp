#pragma once

#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace fpssim {

using Json = nlohmann::json;

inline constexpr size_t max_json_bytes = size_t{256} << 20U;
inline constexpr int max_json_depth = 64;

// Parses JSON in any encoding that decode_text takes, with comments, and lower-cases every key.
// A repeated key is refused with its path, and a syntax error with its line, column and cause.
Json parse_json(std::string_view bytes);

// From the arguments of nlohmann's parse_error: the place, the cause, and the line with its
// column marked. Like every message, it is one line.
std::string describe_syntax_error(std::string_view text, size_t bytes_read,
                                  const std::string& token, const std::exception& error);

}  // namespace fpssim
