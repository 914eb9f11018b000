// The levels of a generator with no end. The scenario holds the first, and the rest are made when a
// world starts on them. They have the same objects as the first, in other places.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// Whether its level asks for that. It refuses a level with parts that could not vary.
bool is_endless(const Node& root);

// One that is made on demand, with the memory that it refers to.
class EndlessLevel {
 public:
  // One that the generator refuses, or that outgrows the scratch, is drawn again.
  EndlessLevel(const Scenario& scenario, uint32_t number);
  EndlessLevel(const EndlessLevel&) = delete;
  EndlessLevel& operator=(const EndlessLevel&) = delete;

  uint32_t number() const { return number_; }
  const BakedLevel& baked() const { return baked_; }
  const Level& level() const { return level_; }

 private:
  uint32_t number_;
  BakedLevel baked_;
  Level level_;
  Storage storage_;
};

}  // namespace fpssim
