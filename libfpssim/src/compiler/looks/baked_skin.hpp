// A level file's looks, with the memory that the camera refers to, and their stored form.
#pragma once

#include "compiler/looks/drawn_parts.hpp"
#include "compiler/support/record.hpp"
#include "compiler/support/storage.hpp"

namespace fpssim {

struct BakedSkin {
  std::optional<Skin> skin;  // nothing if the file has no looks
  std::vector<std::string> left_out;
  Storage storage;
};

// It checks every index and number, and drops triangles of no area.
BakedSkin bake_skin(const DrawnParts& parts, WorldPoint origin);

Record to_record(const BakedSkin& baked);
BakedSkin read_skin(const Record& record);

}  // namespace fpssim
