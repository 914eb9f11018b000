// The frame of every stored file: a magic number and a format version, then tagged chunks, each a
// compressed and checksummed Record.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/support/files.hpp"
#include "compiler/support/record.hpp"

namespace fpssim {

enum class FileKind { model, snapshot, replay };

inline constexpr uint32_t format_version = 2;
inline constexpr uint64_t max_unpacked_chunk_bytes = uint64_t{1} << 30U;

// What the first bytes say that a file is, if it is one of ours.
std::optional<FileKind> file_kind(std::string_view first_bytes);

// Refuses a path at which writing would destroy anything but an earlier file of that kind. Every
// source of a scenario, be it JSON, a level or a buffer, is of another kind.
void check_same_kind(const std::string& path, FileKind kind);

std::string encode_header(FileKind kind);
// `tag` has four characters. `offset` is where the chunk will start in its file: the checksum
// covers it, so that chunks that were dropped or swapped are noticed.
std::string encode_chunk(std::string_view tag, const Record& record, uint64_t offset);

struct Chunk {
  std::string tag;
  Record record;
  uint64_t end = 0;  // where the next chunk starts
};

// Reads chunks from memory or from a file, which must outlive it.
class ChunkReader {
 public:
  // Refuses an empty file, another kind of file (saying which), and a newer format.
  ChunkReader(FileKind kind, std::string_view bytes);
  ChunkReader(FileKind kind, const File& file);

  static uint64_t first_offset();
  uint64_t size() const { return size_; }
  uint32_t version() const { return version_; }
  // Nothing if the data ends before the chunk does; an error if the chunk is damaged. A damaged
  // length is never mistaken for a file that was cut short.
  std::optional<Chunk> chunk_at(uint64_t offset) const;

 private:
  // Returns the format version.
  uint32_t check_header(FileKind kind) const;

  std::function<std::string(uint64_t offset, uint64_t count)> read_;
  uint64_t size_;
  uint32_t version_;
};

}  // namespace fpssim
