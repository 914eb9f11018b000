// Decoding text as people save it, and showing it safely in messages.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fpssim {

// What to do with bytes that are not UTF-8.
enum class BadBytes { refuse, replace };

// UTF-8 with \n line ends, from UTF-8, UTF-16 or UTF-32 with or without a byte-order mark.
std::string decode_text(std::string_view bytes, BadBytes bad_bytes = BadBytes::refuse);

bool is_utf8(std::string_view text);
// The bytes of the first character; an invalid byte counts as a character of its own.
size_t character_size(std::string_view text);
// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);
// With control characters and invalid bytes escaped, so that it cannot act on a terminal.
std::string printable(std::string_view text);
// Printable, in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);
// The shortest text that reads back as the same number, whatever the locale.
std::string number_text(double value);
// Nothing unless all of `text` is a number, which may be NaN or infinite. Ignores the locale.
std::optional<double> number_from_text(std::string_view text);

// The end of a message about an unknown name: `did you mean "x"?` if one of `known` is close,
// and otherwise `expected one of: a, b, c` (cut short if there are many).
std::string suggestion(std::string_view unknown, std::span<const std::string_view> known);

}  // namespace fpssim
