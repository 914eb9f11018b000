#include "compiler/support/files.hpp"

#include <array>
#include <utility>

#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

void check_name(const std::string& path) {
  if (path.empty()) throw Error("the file name is empty");
  if (path.find('\0') != std::string::npos) throw Error("the file name holds a zero byte");
}

void check_folder_of(const std::string& path) {
  const os::Kind folder = os::kind_of(os::folder_of(path));
  if (folder == os::Kind::regular) os::fail(std::errc::not_a_directory);
  if (folder == os::Kind::absent) throw Error("no such file: its folder does not exist");
}

void check_size(uint64_t size, uint64_t max_bytes) {
  if (size <= max_bytes) return;
  constexpr uint64_t mebibyte = 1U << 20U;
  throw Error("the file is larger than the limit of " +
              (max_bytes % mebibyte == 0 ? std::to_string(max_bytes / mebibyte) + " MiB"
                                         : std::to_string(max_bytes) + " bytes"));
}

// A pipe or a device is written in place. So is a folder, which gives the right error.
bool is_replaced_whole(const std::string& path) {
  check_name(path);
  const os::Kind kind = os::kind_of(path);
  return kind == os::Kind::regular || kind == os::Kind::absent;
}

}  // namespace

// A new file that takes the place of another when it is complete, and is otherwise deleted.
class File::Draft {
 public:
  explicit Draft(const std::string& path)
      : replaces_(os::kind_of(path) == os::Kind::regular), target_(os::link_target(path)) {
    if (replaces_) check_replaceable(path);
    // Beside its target, since a rename cannot cross file systems.
    const std::string stem =
        os::folder_of(target_) + "/.fpssim-" + std::to_string(os::process_id()) + "-";
    try {
      for (int attempt = 0; file.handle_ == os::no_handle; ++attempt) {
        path_ = stem + std::to_string(attempt);
        file.handle_ =
            os::create(path_, replaces_ ? os::Privacy::private_file : os::Privacy::usual);
      }
    } catch (const Error&) {
      check_folder_of(target_);
      throw;
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (!path_.empty()) os::remove(path_);
  }

  const std::string& path() const { return path_; }

  void commit() {
    if (replaces_) os::copy_permissions(target_, path_);
    os::rename(path_, target_);
    path_.clear();
  }

  File file;

 private:
  // A rename would replace even a read-only file, and leave a writer writing to one with no name.
  static void check_replaceable(const std::string& path) {
    os::check_writable(path);
    if (os::is_locked_by_another(File(path, os::Access::read).handle_))
      throw Error("the file is still being written; stop that recording, or choose another file");
  }

  bool replaces_;
  std::string target_;
  std::string path_;
};

std::string read_file(const std::string& path, uint64_t max_bytes) {
  const File file(path, os::Access::read);
  check_size(file.size_, max_bytes);
  std::string bytes;
  bytes.reserve(file.size_);
  // A pipe states no size, so the end is found by reading.
  std::array<char, 16384> block{};
  while (const size_t count = os::read(file.handle_, block)) {
    check_size(bytes.size() + count, max_bytes);
    bytes.append(block.data(), count);
    Heartbeat::count(count / 256);
  }
  return bytes;
}

void replace_file(const std::string& path, std::string_view bytes) {
  File::replace(path, bytes, File::Hold::no);
}

void replace_file_with(const std::string& path,
                       const std::function<void(const std::string&)>& write) {
  if (!is_replaced_whole(path)) return write(path);
  File::Draft draft(path);
  draft.file = File();
  write(draft.path());
  draft.commit();
}

File::File(const std::string& path, os::Access access) : File() {
  check_name(path);
  handle_ = os::open(path, access);
  if (handle_ == os::no_handle) {
    check_folder_of(path);
    os::fail(std::errc::no_such_file_or_directory);
  }
  const os::Status status = os::status_of(handle_);
  if (status.kind == os::Kind::folder) os::fail(std::errc::is_a_directory);
  kind_ = status.kind;
  size_ = kind_ == os::Kind::regular ? status.size : 0;
}

File File::open(const std::string& path) {
  File file(path, os::Access::read_without_waiting);
  if (file.kind_ != os::Kind::regular)
    throw Error("this is a pipe or a device; expected a regular file");
  return file;
}

File File::create(const std::string& path, std::string_view first_bytes) {
  return replace(path, first_bytes, Hold::yes);
}

File File::replace(const std::string& path, std::string_view bytes, Hold hold) {
  if (!is_replaced_whole(path)) {
    File device(path, os::Access::write);
    device.append(bytes);
    return device;
  }
  Draft draft(path);
  if (hold == Hold::yes && os::lock(draft.file.handle_)) draft.file.holder_ = os::process_id();
  draft.file.append(bytes);
  draft.file.sync();
  draft.commit();
  return std::move(draft.file);
}

File::File(File&& other) noexcept { *this = std::move(other); }

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(kind_, other.kind_);
  std::swap(size_, other.size_);
  std::swap(holder_, other.holder_);
  return *this;
}

File::~File() {
  // Forked children share the lock: theirs must neither release it nor keep it.
  if (holder_ == os::process_id()) os::unlock(handle_);
  if (handle_ != os::no_handle) os::close(handle_);
}

std::string File::read(uint64_t offset, uint64_t count) const {
  if (offset > size_ || count > size_ - offset) throw Error("the file is cut short");
  std::string bytes(count, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const size_t more = os::read_at(handle_, offset + done, std::span(bytes).subspan(done));
    if (more == 0) throw Error("the file was cut short while it was open");
    done += more;
  }
  return bytes;
}

void File::append(std::string_view bytes) {
  try {
    for (std::string_view rest = bytes; !rest.empty();) {
      const size_t written = os::append(handle_, rest);
      if (written == 0) os::fail(std::errc::no_space_on_device);
      rest.remove_prefix(written);
    }
  } catch (const Error&) {
    if (kind_ == os::Kind::regular) truncate(size_);
    throw;
  }
  size_ += bytes.size();
}

void File::truncate(uint64_t size) {
  if (kind_ == os::Kind::pipe) throw Error("what was written to a pipe cannot be taken back");
  if (kind_ == os::Kind::regular) os::truncate(handle_, size);
  size_ = size;
}

void File::sync() { os::sync(handle_); }

}  // namespace fpssim
