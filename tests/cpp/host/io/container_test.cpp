#include "host/io/container.hpp"

#include <xxhash.h>

#include "compiler/support/bytes.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

using namespace std::string_literals;

Record numbered(uint32_t number) {
  Record record;
  record.put_value("number", number);
  return record;
}

std::string two_chunks() {
  std::string bytes = encode_header(FileKind::replay);
  bytes += encode_chunk("ONE ", numbered(1), bytes.size());
  bytes += encode_chunk("TWO ", numbered(2), bytes.size());
  return bytes;
}

std::string contents(const ChunkReader& reader) {
  std::string text;
  uint64_t offset = ChunkReader::first_offset();
  while (const std::optional<Chunk> chunk = reader.chunk_at(offset)) {
    text += chunk->tag + std::to_string(chunk->record.value<uint32_t>("number"));
    offset = chunk->end;
  }
  return text;
}

std::string read_error(const std::string& bytes) {
  return error_of([&] { contents({FileKind::replay, bytes}); });
}

TEST(Record, HasAFixedLayoutSortedByName) {
  Record record;
  record.put_value("b", uint16_t{0x0102});
  record.put_bytes("a", "z");
  EXPECT_EQ(record.encode(),
            "\2\0\0\0"
            "\1\0\0\0a\1\1\0\0\0\0\0\0\0z"
            "\1\0\0\0b\2\2\0\0\0\0\0\0\0\2\1"s);
}

TEST(Record, AbsentFieldsAreEmptyAndWrongTypesRefused) {
  const Record record = Record::decode(numbered(7).encode());
  EXPECT_EQ(record.value<uint32_t>("number"), 7);
  EXPECT_EQ(record.value<float>("other"), 0);
  EXPECT_THAT(error_of([&] { record.value<float>("number"); }), HasSubstr("wrong type"));
}

TEST(Record, AFieldOfAFutureTypeIsSkipped) {
  Record record = numbered(7);
  record.put_raw("later", Scalar{99}, "abc");
  EXPECT_EQ(Record::decode(record.encode()).value<uint32_t>("number"), 7);
}

TEST(Record, WrongLengthsAreRefused) {
  const std::string bytes = numbered(7).encode();
  std::vector<std::string> damaged{bytes + "x", "\2" + bytes.substr(1) + bytes.substr(4),
                                   "\1\0\0\0\1\0\0\0a\3\1\0\0\0\0\0\0\0z"s};
  for (size_t size = 0; size < bytes.size(); ++size) damaged.push_back(bytes.substr(0, size));
  for (const std::string& text : damaged) {
    EXPECT_THAT(error_of([&] { Record::decode(text); }), HasSubstr("damaged"));
  }
}

TEST(Container, ReadsFromMemoryAndFromAFile) {
  const TemporaryFolder folder;
  const std::string bytes = two_chunks();
  const File file = File::create(folder / "a", bytes);
  EXPECT_EQ(contents({FileKind::replay, bytes}), "ONE 1TWO 2");
  EXPECT_EQ(contents({FileKind::replay, file}), "ONE 1TWO 2");
}

TEST(Container, UnpacksWhatPackedVeryWell) {
  Record record;
  record.put_bytes("zeros", std::string(5'000'000, '\0'));
  const std::string bytes = encode_header(FileKind::model) + encode_chunk("BIG ", record, 16);
  EXPECT_LT(bytes.size(), 1000);
  EXPECT_TRUE(ChunkReader(FileKind::model, bytes).chunk_at(16)->record.encode() == record.encode());
}

TEST(Container, EveryFlippedBitIsNoticed) {
  const std::string whole = two_chunks();
  for (size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string bytes = whole;
    bytes[bit / 8] ^= 1 << bit % 8;
    ASSERT_THAT(read_error(bytes), HasSubstr("damaged")) << bit;
  }
}

TEST(Container, ACutFileKeepsItsWholeChunks) {
  const std::string whole = two_chunks();
  const size_t first_end = ChunkReader(FileKind::replay, whole).chunk_at(16)->end;
  for (size_t size = 1; size < whole.size(); ++size) {
    const std::string bytes = whole.substr(0, size);
    if (size < ChunkReader::first_offset()) {
      EXPECT_THAT(read_error(bytes), HasSubstr("cut short"));
    } else {
      EXPECT_EQ(contents({FileKind::replay, bytes}), size < first_end ? "" : "ONE 1");
    }
  }
}

TEST(Container, ADroppedChunkIsNoticed) {
  const std::string whole = two_chunks();
  const size_t first_end = ChunkReader(FileKind::replay, whole).chunk_at(16)->end;
  EXPECT_THAT(read_error(whole.substr(0, 16) + whole.substr(first_end)), HasSubstr("damaged"));
}

TEST(Container, SaysWhatElseAFileIs) {
  EXPECT_THAT(read_error(""), HasSubstr("empty"));
  EXPECT_THAT(read_error("{}"), HasSubstr("not an fpssim replay"));
  EXPECT_EQ(read_error(encode_header(FileKind::snapshot)), "this is a snapshot, not a replay");
  std::string newer = encode_header(FileKind::replay).substr(0, 8);
  append_number(newer, format_version + 1);
  append_number(newer, static_cast<uint32_t>(XXH3_64bits(newer.data(), newer.size())));
  EXPECT_THAT(read_error(newer), HasSubstr("upgrade"));
}

TEST(Container, AFalseSizeWithATrueChecksumIsRefused) {
  const auto with_size = [](uint32_t size) {
    const std::string chunk = encode_chunk("ONE ", numbered(1), 16);
    std::string header = chunk.substr(0, 8);
    append_number(header, size);
    header += chunk.substr(12, 8);
    append_number(header, XXH3_64bits_withSeed(header.data(), header.size(), 16));
    return read_error(encode_header(FileKind::replay) + header + chunk.substr(28));
  };
  const auto size = static_cast<uint32_t>(numbered(1).encode().size());
  EXPECT_EQ(with_size(size), "no error");
  for (const uint32_t wrong : {0U, size - 1, size + 1, 1U << 30U}) {
    EXPECT_THAT(with_size(wrong), HasSubstr("stated size"));
  }
  EXPECT_THAT(with_size(~0U), HasSubstr("limit of 1024 MiB"));
}

}  // namespace
}  // namespace fpssim::testing
