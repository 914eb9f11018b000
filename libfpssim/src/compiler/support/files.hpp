// Reading and writing files. Errors give the cause; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "compiler/support/os.hpp"

namespace fpssim {

// Refuses a file longer than `max_bytes` before taking the memory.
std::string read_file(const std::string& path, uint64_t max_bytes);

// Replaces the file atomically: after a failure an existing one is as it was. Refuses one that is
// read-only, or that `File::create` holds open.
void replace_file(const std::string& path, std::string_view bytes);

// Likewise, for a file that `write` makes at the path that it is given.
void replace_file_with(const std::string& path,
                       const std::function<void(const std::string&)>& write);

// An open file, read at any offset and written at its end. Writes are not buffered.
class File {
 public:
  static File open(const std::string& path);
  // As replace_file, but keeps the new file open for reading and appending.
  static File create(const std::string& path, std::string_view first_bytes);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  uint64_t size() const { return size_; }
  // Safe to call from several threads at once.
  std::string read(uint64_t offset, uint64_t count) const;
  // After a failure the file ends where it did before.
  void append(std::string_view bytes);
  void truncate(uint64_t size);
  // Waits until what was written is on the disk.
  void sync();

 private:
  friend std::string read_file(const std::string& path, uint64_t max_bytes);
  friend void replace_file(const std::string& path, std::string_view bytes);
  friend void replace_file_with(const std::string& path,
                                const std::function<void(const std::string&)>& write);
  class Draft;
  enum class Hold { no, yes };

  File() = default;
  File(const std::string& path, os::Access access);
  static File replace(const std::string& path, std::string_view bytes, Hold hold);

  os::Handle handle_ = os::no_handle;
  os::Kind kind_ = os::Kind::regular;
  uint64_t size_ = 0;
  std::optional<uint32_t> holder_;  // the process that has locked it
};

}  // namespace fpssim
