#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim::os {
namespace {

namespace fs = std::filesystem;
using Stat = struct stat;

[[noreturn]] void fail_with(int code) {
  if (code == EDQUOT) throw Error("the disk is full (the quota is used up)");
  fail(static_cast<std::errc>(code));
}

template <class Result>
Result checked(Result result) {
  if (result < 0) fail_with(errno);
  return result;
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

int descriptor(Handle file) { return static_cast<int>(file); }

Kind kind_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return Kind::regular;
  if (S_ISDIR(mode)) return Kind::folder;
  return S_ISFIFO(mode) ? Kind::pipe : Kind::device;
}

Handle open_unless(int excuse, const std::string& path, int flags, mode_t mode) {
  const int file = uninterrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, mode); });
  return file < 0 && errno == excuse ? no_handle : checked(file);
}

}  // namespace

Kind kind_of(const std::string& path) {
  Stat status{};
  return ::stat(path.c_str(), &status) == 0 ? kind_of_mode(status.st_mode) : Kind::absent;
}

// Each ".." stays, since what it means after a link cannot be told from the text.
std::string absolute_path(const std::string& path) {
  std::error_code no_current_folder;
  fs::path whole;
  for (const fs::path& part : fs::absolute(path, no_current_folder)) {
    if (part != ".") whole /= part;
  }
  return no_current_folder ? path : whole.string();
}

std::optional<std::string> real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error == std::errc::no_such_file_or_directory) return std::nullopt;
  if (error) fail_with(error.value());
  return real.string();
}

// Unlike real_path, this follows a link to a file that does not exist yet.
std::string link_target(const std::string& path) {
  constexpr int max_links = 40;
  fs::path at = path;
  for (int i = 0; i < max_links; ++i) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(at, not_a_link);
    if (not_a_link) return at;
    at = folder_of(at) / target;
  }
  fail_with(ELOOP);
}

void check_writable(const std::string& path) {
  Stat status{};
  checked(::stat(path.c_str(), &status));
  // The system lets root write anything, and CI jobs often run as root.
  if ((status.st_mode & 0222U) == 0) fail_with(EACCES);
  checked(::access(path.c_str(), W_OK));
}

void copy_permissions(const std::string& from, const std::string& to) {
  Stat status{};
  if (::stat(from.c_str(), &status) == 0) ::chmod(to.c_str(), status.st_mode & 0777U);
}

void rename(const std::string& from, const std::string& to) {
  checked(::rename(from.c_str(), to.c_str()));
}

void remove(const std::string& path) noexcept { ::unlink(path.c_str()); }

Handle open(const std::string& path, Access access) {
  const int waiting = access == Access::read_without_waiting ? O_NONBLOCK : 0;
  return open_unless(ENOENT, path, access == Access::write ? O_WRONLY : O_RDONLY | waiting, 0);
}

Handle create(const std::string& path, Privacy privacy) {
  return open_unless(EEXIST, path, O_RDWR | O_APPEND | O_CREAT | O_EXCL,
                     privacy == Privacy::private_file ? 0600 : 0666);
}

void close(Handle file) noexcept { ::close(descriptor(file)); }

Status status_of(Handle file) {
  Stat status{};
  checked(::fstat(descriptor(file), &status));
  return {kind_of_mode(status.st_mode), static_cast<uint64_t>(status.st_size)};
}

size_t read(Handle file, std::span<char> bytes) {
  return checked(
      uninterrupted([&] { return ::read(descriptor(file), bytes.data(), bytes.size()); }));
}

size_t read_at(Handle file, uint64_t offset, std::span<char> bytes) {
  return checked(uninterrupted([&] {
    return ::pread(descriptor(file), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  }));
}

size_t append(Handle file, std::string_view bytes) {
  return checked(
      uninterrupted([&] { return ::write(descriptor(file), bytes.data(), bytes.size()); }));
}

void truncate(Handle file, uint64_t size) {
  checked(uninterrupted([&] { return ::ftruncate(descriptor(file), static_cast<off_t>(size)); }));
}

void sync(Handle file) {
  // EINVAL comes from a pipe or a device, which has nothing to wait for.
  if (uninterrupted([&] { return ::fsync(descriptor(file)); }) != 0 && errno != EINVAL)
    fail_with(errno);
}

bool lock(Handle file) { return ::flock(descriptor(file), LOCK_EX | LOCK_NB) == 0; }

void unlock(Handle file) noexcept { ::flock(descriptor(file), LOCK_UN); }

bool is_locked_by_another(Handle file) {
  if (::flock(descriptor(file), LOCK_SH | LOCK_NB) != 0) return errno == EWOULDBLOCK;
  unlock(file);
  return false;
}

uint32_t process_id() { return ::getpid(); }

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

uint32_t processor_count() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::thread::hardware_concurrency();
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#if defined(__linux__)
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace fpssim::os
