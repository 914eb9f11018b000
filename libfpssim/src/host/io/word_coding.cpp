#include "host/io/word_coding.hpp"

#include "compiler/support/bytes.hpp"

namespace fpssim {

void append_words(std::string& bytes, std::span<const std::byte> words,
                  std::span<const std::byte> base) {
  constexpr uint32_t zero = 0;
  size_t mask_at = 0;
  for (size_t i = 0; i < words.size() / 4; ++i) {
    if (i % 8 == 0) {
      mask_at = bytes.size();
      bytes.push_back(0);
    }
    const void* before = base.empty() ? static_cast<const void*>(&zero) : &base[4 * i];
    if (std::memcmp(&words[4 * i], before, 4) == 0) continue;
    bytes[mask_at] = static_cast<char>(bytes[mask_at] | 1 << i % 8);
    bytes.append(reinterpret_cast<const char*>(&words[4 * i]), 4);
  }
}

void take_words(std::string_view& bytes, std::span<std::byte> base) {
  unsigned mask = 0;
  for (size_t i = 0; i < base.size() / 4; ++i) {
    if (i % 8 == 0) mask = take_number<uint8_t>(bytes);
    if ((mask >> i % 8 & 1U) != 0) std::memcpy(&base[4 * i], take_bytes(bytes, 4).data(), 4);
  }
}

}  // namespace fpssim
