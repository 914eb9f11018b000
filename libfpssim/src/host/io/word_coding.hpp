// A compact form for 32-bit words that mostly equal those of a base: for each eight of them, a byte
// with a bit for each that differs, and then those words.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace fpssim {

// An empty base counts as zeros.
void append_words(std::string& bytes, std::span<const std::byte> words,
                  std::span<const std::byte> base = {});
// Writes those that differ over `base`, and removes what it has read from the front of `bytes`.
void take_words(std::string_view& bytes, std::span<std::byte> base);

}  // namespace fpssim
