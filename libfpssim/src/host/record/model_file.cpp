
#include "host/record/model_file.hpp"

#include <nlohmann/json.hpp>

#include "compiler/scenario/compile.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/level/level_record.hpp"
#include "compiler/scenario/reference.hpp"
#include "compiler/scenario/resolved.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/record/upgrade.hpp"

namespace fpssim {

namespace {

uint32_t stored_level_count(const Record& scenario) {
  const auto count = scenario.value<uint32_t>("levels");
  if (count == 0 || count > max_levels) throw Error("it has no level, or too many");
  return count;
}

}  // namespace

Record expect_chunk(const ChunkReader& reader, uint64_t& offset, std::string_view tag) {
  std::optional<Chunk> chunk = reader.chunk_at(offset);
  if (!chunk) throw Error("the file is cut short");
  if (chunk->tag != tag) {
    throw Error("expected a chunk " + in_quotes(tag) + ", but found " + in_quotes(chunk->tag));
  }
  offset = chunk->end;
  return std::move(chunk->record);
}

void append_model(std::string& bytes, const Scenario& model) {
  Record record;
  record.put_bytes("scenario", stored_text(model.source));
  record.put_bytes("built_ins", model.source.built_ins);
  const DefaultValues& stored = model.source.defaults;
  record.put_bytes("defaults", stored ? stored->dump() : describe_defaults().dump());
  put_resolved(record, model);
  record.put_value("levels", static_cast<uint32_t>(model.levels.size()));
  bytes += encode_chunk("SCEN", record, bytes.size());
  for (const BakedLevel& level : model.baked_levels)
    bytes += encode_chunk("LEVL", to_record(level), bytes.size());
}

ScenarioPtr read_model(const ChunkReader& reader, uint64_t& offset) {
  Record record = expect_chunk(reader, offset, "SCEN");
  upgrade_scenario(record, reader.version());
  Source source = parse_source(record.bytes("scenario"), "");
  source.built_ins = record.bytes("built_ins");
  source.defaults = parse_defaults(record.bytes("defaults"));
  std::vector<BakedLevel> levels;
  for (uint32_t left = stored_level_count(record); left > 0; --left)
    levels.push_back(read_level(expect_chunk(reader, offset, "LEVL")));
  return compile(std::move(source), record, std::move(levels));
}

void skip_model(const ChunkReader& reader, uint64_t& offset) {
  for (uint32_t left = stored_level_count(expect_chunk(reader, offset, "SCEN")); left > 0; --left)
    expect_chunk(reader, offset, "LEVL");
}

std::string encode_model(const Scenario& model) {
  std::string bytes = encode_header(FileKind::model);
  append_model(bytes, model);
  return bytes;
}

ScenarioPtr decode_model(std::string_view bytes) {
  uint64_t offset = ChunkReader::first_offset();
  ScenarioPtr model = read_model(ChunkReader(FileKind::model, bytes), offset);
  if (offset != bytes.size()) throw Error("there are stray bytes after its end");
  return model;
}

}  // namespace fpssim
