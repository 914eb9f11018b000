#pragma once

#include <cstdint>

namespace fpssim {

// A bijection in which every input bit affects every output bit (the SplitMix64 finaliser).
constexpr uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31U);
}

constexpr uint64_t combine(uint64_t key, uint64_t value) {
  return scramble(key + 0x9e3779b97f4a7c15ULL * (value + 1));
}

// A counter-based stream. Streams are named by a key, so one actor's draws never shift another's
// and nothing but the seed needs storing.
class Random {
 public:
  constexpr explicit Random(uint64_t key) : key_(scramble(key)) {}

  constexpr uint64_t bits() { return combine(key_, draws_++); }
  // In [0, 1).
  constexpr float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  // In [0, count).
  constexpr uint32_t below(uint32_t count) {
    return static_cast<uint32_t>(((bits() >> 32U) * count) >> 32U);
  }

 private:
  uint64_t key_;
  uint64_t draws_ = 0;
};

}  // namespace fpssim
