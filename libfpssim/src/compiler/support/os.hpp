// All that the library asks of the operating system: os_posix.cpp, or os_win32.cpp on Windows.
// Paths are UTF-8 there, and bytes elsewhere. A failure throws an Error that gives the cause.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace fpssim::os {

// In the same words on every system, whatever the host's language.
[[noreturn]] void fail(std::errc cause);

// Refuses a name that the system cannot hold, as std::filesystem would with no clear cause.
void check_encoding(const std::string& path);
std::string folder_of(const std::string& path);

// ---- Paths

enum class Kind { absent, regular, folder, pipe, device };

Kind kind_of(const std::string& path);
std::string absolute_path(const std::string& path);
// With every link followed, or nothing if there is no such file.
std::optional<std::string> real_path(const std::string& path);
// The file that writing to `path` should make or replace.
std::string link_target(const std::string& path);

// Refuses a file that is read-only, even to an administrator.
void check_writable(const std::string& path);
// Does nothing on a file system that has none.
void copy_permissions(const std::string& from, const std::string& to);
// Replaces any file at `to`. Either may be open, and stays so.
void rename(const std::string& from, const std::string& to);
void remove(const std::string& path) noexcept;

// ---- Open files

using Handle = intptr_t;
constexpr Handle no_handle = -1;

enum class Access { read, read_without_waiting, write };
// A private file is its owner's alone until it is given other permissions.
enum class Privacy { usual, private_file };

struct Status {
  Kind kind;
  uint64_t size;
};

// Gives no_handle if there is no such file or folder.
Handle open(const std::string& path, Access access);
// For reading and appending. Gives no_handle if the name is taken.
Handle create(const std::string& path, Privacy privacy);
void close(Handle file) noexcept;
Status status_of(Handle file);

// Each may move fewer bytes than it is given, and returns how many. A read gives 0 at the end.
size_t read(Handle file, std::span<char> bytes);
size_t read_at(Handle file, uint64_t offset, std::span<char> bytes);
size_t append(Handle file, std::string_view bytes);
void truncate(Handle file, uint64_t size);
void sync(Handle file);

// A lock stops nobody from reading. Where the file system has none, `lock` gives false.
bool lock(Handle file);
void unlock(Handle file) noexcept;
bool is_locked_by_another(Handle file);

// ---- The process

uint32_t process_id();
// As it is now, whichever runtime library set it; empty if it is not set.
std::string environment_variable(const char* name);
// How many this process may run on, or 0 if that is unknown.
uint32_t processor_count();
// Only advice. The memory is a whole number of huge pages.
void prefer_huge_pages(void* memory, size_t bytes);

}  // namespace fpssim::os
