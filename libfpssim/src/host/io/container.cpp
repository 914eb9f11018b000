// header: the magic (8 bytes), a u32 format version, and the low half of the XXH3 of those two
// chunk:  a tag (4 bytes), the u32 packed and unpacked sizes, the u64 XXH3 of the packed bytes,
//         the u64 XXH3 of all these seeded with the chunk's offset, and then one zstd frame
#include "host/io/container.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "compiler/support/bytes.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr size_t magic_size = 8;
constexpr size_t header_size = 16;
constexpr size_t tag_size = 4;
constexpr size_t chunk_header_size = 28;
constexpr int compression_level = 3;
constexpr int max_window_log = 23;

struct KindNames {
  std::string_view magic;
  const char* noun;
};

// In the order of FileKind. The first and last bytes show up a transfer that took it for text.
constexpr std::array<KindNames, 3> kinds{{{"\211FPSM\r\n\032", "compiled scenario"},
                                          {"\211FPSS\r\n\032", "snapshot"},
                                          {"\211FPSR\r\n\032", "replay"}}};

const KindNames& names_of(FileKind kind) { return kinds[static_cast<size_t>(kind)]; }

uint64_t checksum(std::string_view bytes, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string pack(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size)) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

// The buffer grows with what really comes out, so a false `size` takes no memory.
std::optional<std::string> unpack(std::string_view packed, size_t size) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, max_window_log);
  std::string bytes;
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  ZSTD_outBuffer out{};
  size_t to_come = 0;
  do {
    bytes.resize(std::min(size + 1, std::max(2 * bytes.size(), 8 * packed.size() + 65536)));
    out = {bytes.data(), bytes.size(), out.pos};
    to_come = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(to_come)) return std::nullopt;
  } while (to_come != 0 && out.pos == out.size && out.pos <= size);
  if (to_come != 0 || out.pos != size || in.pos != in.size) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

void check_unpacked_size(uint64_t size) {
  if (size <= max_unpacked_chunk_bytes) return;
  throw Error("a chunk of " + std::to_string(size) + " bytes is past the limit of " +
                  std::to_string(max_unpacked_chunk_bytes >> 20U) + " MiB unpacked",
              Fault::capacity);
}

[[noreturn]] void refuse_chunk(uint64_t offset, const char* problem) {
  throw Error("the file is damaged: the chunk at byte " + std::to_string(offset) + " " + problem);
}

}  // namespace

std::optional<FileKind> file_kind(std::string_view first_bytes) {
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (first_bytes.starts_with(kinds[i].magic)) return static_cast<FileKind>(i);
  }
  return std::nullopt;
}

void check_same_kind(const std::string& path, FileKind kind) {
  if (os::kind_of(path) != os::Kind::regular) return;
  const File old = File::open(path);
  const std::string magic = old.read(0, std::min<uint64_t>(old.size(), magic_size));
  if (names_of(kind).magic.starts_with(magic)) return;
  throw Error(std::string("the file exists and is not a ") + names_of(kind).noun +
              "; choose another file to write, or delete this one first");
}

std::string encode_header(FileKind kind) {
  std::string header(names_of(kind).magic);
  append_number(header, format_version);
  append_number(header, static_cast<uint32_t>(checksum(header)));
  return header;
}

std::string encode_chunk(std::string_view tag, const Record& record, uint64_t offset) {
  if (tag.size() != tag_size) throw Error("a chunk's tag must have four characters");
  const std::string unpacked = record.encode();
  check_unpacked_size(unpacked.size());
  const std::string packed = pack(unpacked);
  std::string chunk(tag);
  append_number(chunk, static_cast<uint32_t>(packed.size()));
  append_number(chunk, static_cast<uint32_t>(unpacked.size()));
  append_number(chunk, checksum(packed));
  append_number(chunk, checksum(chunk, offset));
  return chunk + packed;
}

ChunkReader::ChunkReader(FileKind kind, std::string_view bytes)
    : read_([bytes](uint64_t at, uint64_t count) { return std::string(bytes.substr(at, count)); }),
      size_(bytes.size()),
      version_(check_header(kind)) {}

ChunkReader::ChunkReader(FileKind kind, const File& file)
    : read_([&file](uint64_t at, uint64_t count) { return file.read(at, count); }),
      size_(file.size()),
      version_(check_header(kind)) {}

uint64_t ChunkReader::first_offset() { return header_size; }

uint32_t ChunkReader::check_header(FileKind kind) const {
  const std::string wanted = names_of(kind).noun;
  if (size_ == 0) throw Error("the file is empty; expected a " + wanted);
  const std::string header = read_(0, std::min<uint64_t>(size_, header_size));
  const std::optional<FileKind> found = file_kind(header);
  if (!found && !names_of(kind).magic.starts_with(header)) {
    throw Error("this is not an fpssim " + wanted + ", or its first bytes are damaged");
  }
  if (!found || size_ < header_size) throw Error("the file is cut short inside its header");
  std::string_view fields = std::string_view(header).substr(magic_size);
  const auto version = take_number<uint32_t>(fields);
  const auto expected = static_cast<uint32_t>(checksum(header.substr(0, header_size - 4)));
  if (take_number<uint32_t>(fields) != expected || version == 0) {
    throw Error("the file is damaged: its header fails its checksum");
  }
  if (*found != kind) {
    throw Error(std::string("this is a ") + names_of(*found).noun + ", not a " + wanted);
  }
  if (version > format_version) {
    throw Error("the file has format " + std::to_string(version) + ", newer than the format " +
                std::to_string(format_version) + " that this release reads; upgrade fpssim");
  }
  return version;
}

std::optional<Chunk> ChunkReader::chunk_at(uint64_t offset) const {
  if (offset > size_ || size_ - offset < chunk_header_size) return std::nullopt;
  const std::string header = read_(offset, chunk_header_size);
  std::string_view fields = header;
  const uint64_t expected = checksum(fields.substr(0, chunk_header_size - 8), offset);
  const std::string_view tag = take_bytes(fields, tag_size);
  const auto packed_size = take_number<uint32_t>(fields);
  const auto unpacked_size = take_number<uint32_t>(fields);
  const auto packed_checksum = take_number<uint64_t>(fields);
  if (take_number<uint64_t>(fields) != expected) refuse_chunk(offset, "fails its checksum");
  check_unpacked_size(unpacked_size);

  const uint64_t start = offset + chunk_header_size;
  if (size_ - start < packed_size) return std::nullopt;
  const std::string packed = read_(start, packed_size);
  if (checksum(packed) != packed_checksum) refuse_chunk(offset, "fails its checksum");
  const std::optional<std::string> unpacked = unpack(packed, unpacked_size);
  if (!unpacked) refuse_chunk(offset, "does not unpack to its stated size");
  return Chunk{std::string(tag), Record::decode(*unpacked), start + packed_size};
}

}  // namespace fpssim
