
#include "compiler/support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "compiler/release.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

namespace fs = std::filesystem;
using Status = struct stat;

// Spelled out where it matters, because the system's own text follows the host's language.
[[noreturn]] void fail(int code) {
  switch (code) {
    case ENOENT: throw Error("no such file");
    case ENOTDIR: throw Error("part of the path is a file, not a folder");
    case EISDIR: throw Error("this is a folder, not a file");
    case EACCES:
    case EPERM: throw Error("permission denied");
    case ENOSPC: throw Error("the disk is full");
    case EDQUOT: throw Error("the disk is full (the quota is used up)");
    case EFBIG: throw Error("the file would be larger than the system allows");
    case EROFS: throw Error("the file system is read-only");
    default: throw Error(std::generic_category().message(code));
  }
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

[[noreturn]] void fail_to_open(const fs::path& path, int code) {
  if (code == ENOENT && ::access(folder_of(path).c_str(), F_OK) != 0) {
    throw Error("no such file: its folder does not exist");
  }
  fail(code);
}

// A host's signal handlers interrupt system calls, and may want a wait for a pipe called off.
template <class Call>
auto uninterrupted(const Call& call) {
  auto result = call();
  while (result < 0 && errno == EINTR) {
    Heartbeat::beat();
    result = call();
  }
  return result;
}

void check_name(const std::string& path) {
  if (path.empty()) throw Error("the file name is empty");
  if (path.find('\0') != std::string::npos) throw Error("the file name holds a zero byte");
}

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags)
      : number_(uninterrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC); })) {
    if (number_ < 0) fail_to_open(path, errno);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

Status status_of(int descriptor) {
  Status status{};
  if (::fstat(descriptor, &status) != 0) fail(errno);
  if (S_ISDIR(status.st_mode)) fail(EISDIR);
  return status;
}

void check_size(uint64_t size, uint64_t max_bytes) {
  if (size <= max_bytes) return;
  constexpr uint64_t mebibyte = 1U << 20U;
  throw Error("the file is larger than the limit of " +
              (max_bytes % mebibyte == 0 ? std::to_string(max_bytes / mebibyte) + " MiB"
                                         : std::to_string(max_bytes) + " bytes"));
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path link_target(fs::path path) {
  constexpr int max_links = 40;
  for (int i = 0; i < max_links; ++i) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = folder_of(path) / target;
  }
  fail(ELOOP);
}

// A rename would replace even a read-only file, and leave a writer writing to one with no name.
void check_replaceable(const std::string& path, const Status& old) {
  // The system lets root write anything, and CI jobs often run as root.
  if ((old.st_mode & 0222U) == 0) fail(EACCES);
  if (::access(path.c_str(), W_OK) != 0) fail(errno);
  const Descriptor file(path, O_RDONLY);
  if (::flock(file.number(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("the file is still being written; stop that recording, or choose another file");
}

struct Temporary {
  int descriptor;
  fs::path path;
};

// Beside its target, since a rename cannot cross file systems.
Temporary create_temporary(const fs::path& target, mode_t mode) {
  constexpr int flags = O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC;
  const std::string stem = ".fpssim-" + std::to_string(::getpid()) + "-";
  for (int attempt = 0;; ++attempt) {
    const fs::path path = folder_of(target) / (stem + std::to_string(attempt));
    const int descriptor = uninterrupted([&] { return ::open(path.c_str(), flags, mode); });
    if (descriptor >= 0) return {descriptor, path};
    if (errno != EEXIST) fail_to_open(path, errno);
  }
}

}  // namespace

std::string read_file(const std::string& path, uint64_t max_bytes) {
  check_name(path);
  const Descriptor file(path, O_RDONLY);
  const auto stated_size = static_cast<uint64_t>(status_of(file.number()).st_size);
  check_size(stated_size, max_bytes);
  std::string bytes;
  bytes.reserve(stated_size);
  // A pipe states no size, so the end is found by reading.
  std::array<char, 16384> block{};
  while (const ssize_t count =
             uninterrupted([&] { return ::read(file.number(), block.data(), block.size()); })) {
    if (count < 0) fail(errno);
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
  check_name(path);
  Status old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write(path);
  if (exists) check_replaceable(path, old);
  const fs::path target = link_target(path);
  const Temporary temporary = create_temporary(target, exists ? 0600 : 0666);
  ::close(temporary.descriptor);
  try {
    write(temporary.path);
    if (exists) ::chmod(temporary.path.c_str(), old.st_mode & 0777U);
    if (::rename(temporary.path.c_str(), target.c_str()) != 0) fail(errno);
  } catch (...) {
    ::unlink(temporary.path.c_str());
    throw;
  }
}

File File::open(const std::string& path) {
  check_name(path);
  Descriptor file(path, O_RDONLY | O_NONBLOCK);
  const Status status = status_of(file.number());
  if (!S_ISREG(status.st_mode)) throw Error("this is a pipe or a device; expected a regular file");
  return {file.release(), static_cast<uint64_t>(status.st_size)};
}

File File::create(const std::string& path, std::string_view first_bytes) {
  return replace(path, first_bytes, Hold::yes);
}

File File::replace(const std::string& path, std::string_view bytes, Hold hold) {
  check_name(path);
  Status old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    File device(Descriptor(path, O_WRONLY).release(), 0);
    device.append(bytes);
    return device;
  }
  if (exists) check_replaceable(path, old);

  const fs::path target = link_target(path);
  const Temporary temporary = create_temporary(target, exists ? 0600 : 0666);
  File file(temporary.descriptor, 0);
  try {
    // Some file systems have no permissions to keep and no locks, which is no reason to fail.
    if (exists) ::fchmod(file.descriptor_, old.st_mode & 0777U);
    if (hold == Hold::yes && ::flock(file.descriptor_, LOCK_EX | LOCK_NB) == 0)
      file.holder_ = ::getpid();
    file.append(bytes);
    file.sync();
    if (::rename(temporary.path.c_str(), target.c_str()) != 0) fail(errno);
  } catch (...) {
    ::unlink(temporary.path.c_str());
    throw;
  }
  return file;
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      size_(other.size_),
      holder_(std::exchange(other.holder_, 0)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(size_, other.size_);
  std::swap(holder_, other.holder_);
  return *this;
}

File::~File() {
  // Forked children share the lock: theirs must neither release it nor keep it.
  if (holder_ != 0 && holder_ == ::getpid()) ::flock(descriptor_, LOCK_UN);
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::string File::read(uint64_t offset, uint64_t count) const {
  if (offset > size_ || count > size_ - offset) throw Error("the file is cut short");
  std::string bytes(count, '\0');
  for (uint64_t done = 0; done < count;) {
    const auto at = static_cast<off_t>(offset + done);
    const ssize_t more =
        uninterrupted([&] { return ::pread(descriptor_, &bytes[done], count - done, at); });
    if (more < 0) fail(errno);
    if (more == 0) throw Error("the file was cut short while it was open");
    done += more;
  }
  return bytes;
}

void File::append(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written =
        uninterrupted([&] { return ::write(descriptor_, rest.data(), rest.size()); });
    if (written <= 0) {
      const int code = written < 0 ? errno : ENOSPC;
      uninterrupted([&] { return ::ftruncate(descriptor_, static_cast<off_t>(size_)); });
      fail(code);
    }
    rest.remove_prefix(written);
  }
  size_ += bytes.size();
}

void File::truncate(uint64_t size) {
  const mode_t mode = status_of(descriptor_).st_mode;
  if (S_ISFIFO(mode)) throw Error("what was written to a pipe cannot be taken back");
  if (S_ISREG(mode) &&
      uninterrupted([&] { return ::ftruncate(descriptor_, static_cast<off_t>(size)); }) != 0) {
    fail(errno);
  }
  size_ = size;
}

void File::sync() {
  // EINVAL comes from a pipe or a device, which has nothing to wait for.
  if (uninterrupted([&] { return ::fsync(descriptor_); }) != 0 && errno != EINVAL) fail(errno);
}

}  // namespace fpssim
