// The .fpsm format: the scenario's text with all that gave it its meaning, then each baked level.
#pragma once

#include "compiler/scenario/scenario.hpp"
#include "host/io/container.hpp"

namespace fpssim {

// Appends the model's chunks to a file's bytes.
void append_model(std::string& bytes, const Scenario& scenario);
// Reads them from `offset`, which it moves past them.
ScenarioPtr read_model(const ChunkReader& reader, uint64_t& offset);

// Checks that they are whole, and moves `offset` past them.
void skip_model(const ChunkReader& reader, uint64_t& offset);

std::string encode_model(const Scenario& scenario);
ScenarioPtr decode_model(std::string_view bytes);

// The next chunk, which must be whole and have this tag.
Record expect_chunk(const ChunkReader& reader, uint64_t& offset, std::string_view tag);

}  // namespace fpssim
