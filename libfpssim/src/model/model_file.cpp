#include "model/model_file.hpp"

#include "io/error.hpp"
#include "io/text.hpp"
#include "model/compile.hpp"
#include "model/document.hpp"

namespace fpssim {

Record expect_chunk(const ChunkReader& reader, uint64_t& offset, std::string_view tag) {
  std::optional<Chunk> chunk = reader.chunk_at(offset);
  if (!chunk) throw Error("the file is cut short");
  if (chunk->tag != tag) {
    throw Error("expected a chunk " + in_quotes(tag) + ", but found " + in_quotes(chunk->tag));
  }
  offset = chunk->end;
  return std::move(chunk->record);
}

void append_model(std::string& bytes, const Model& model) {
  Record record;
  record.put_bytes("scenario", stored_text(model.source));
  record.put_bytes("built_ins", model.source.built_ins);
  record.put_value("levels", static_cast<uint32_t>(model.levels.size()));
  bytes += encode_chunk("SCEN", record, bytes.size());
  for (const Level& level : model.levels)
    bytes += encode_chunk("LEVL", to_record(level), bytes.size());
}

ModelPtr read_model(const ChunkReader& reader, uint64_t& offset) {
  const Record record = expect_chunk(reader, offset, "SCEN");
  Source source = parse_source(record.bytes("scenario"), "");
  source.built_ins = record.bytes("built_ins");
  const auto count = record.value<uint32_t>("levels");
  if (count == 0 || count > max_levels) throw Error("it has no level, or too many");
  std::vector<Level> levels;
  while (levels.size() < count) levels.push_back(read_level(expect_chunk(reader, offset, "LEVL")));
  return compile(std::move(source), std::move(levels));
}

std::string encode_model(const Model& model) {
  std::string bytes = encode_header(FileKind::model);
  append_model(bytes, model);
  return bytes;
}

ModelPtr decode_model(std::string_view bytes) {
  uint64_t offset = ChunkReader::first_offset();
  ModelPtr model = read_model(ChunkReader(FileKind::model, bytes), offset);
  if (offset != bytes.size()) throw Error("there are stray bytes after its end");
  return model;
}

}  // namespace fpssim
