#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <memory>
#include <thread>
#include <vector>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"

namespace fpssim::os {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

// As on other systems, having a file open stops nobody from writing, renaming or deleting it.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
// Locked bytes cannot be read, so the lock is on one that no file reaches.
constexpr uint64_t locked_byte = uint64_t{1} << 62U;
constexpr uint64_t end_of_file = ~uint64_t{0};

constexpr std::wstring_view device_prefix = LR"(\\.\)";
constexpr std::wstring_view long_prefix = LR"(\\?\)";
constexpr std::wstring_view long_network_prefix = LR"(\\?\UNC\)";

[[noreturn]] void fail_with(DWORD code) {
  using enum std::errc;
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: fail(no_such_file_or_directory);
    case ERROR_DIRECTORY: fail(not_a_directory);
    case ERROR_ACCESS_DENIED: fail(permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: fail(no_space_on_device);
    case ERROR_FILE_TOO_LARGE: fail(file_too_large);
    case ERROR_WRITE_PROTECT: fail(read_only_file_system);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: fail(broken_pipe);
    case ERROR_FILENAME_EXCED_RANGE: fail(filename_too_long);
    case ERROR_INVALID_NAME: throw Error("Windows does not allow this file name");
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: throw Error("another program is using the file");
    default: throw Error("Windows reports error " + std::to_string(code));
  }
}

void check(BOOL succeeded) {
  if (succeeded == FALSE) fail_with(GetLastError());
}

bool is_absence(DWORD code) { return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND; }

HANDLE native(Handle file) { return std::bit_cast<HANDLE>(file); }

// Of a function that fills a buffer, or else returns the size that it needs.
template <class Fill>
std::wstring text_from(const Fill& fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = length < text.size();
    text.resize(length + (fits ? 0 : 1));
    if (fits) return text;
  }
}

std::string utf8(const std::wstring& text) {
  const auto convert = [&](char* out, int room) {
    return WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out, room,
                               nullptr, nullptr);
  };
  std::string bytes(convert(nullptr, 0), '\0');
  convert(bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

std::wstring full_path(const std::string& path) {
  check_encoding(path);
  const std::wstring name = std::filesystem::path(path).native();
  const std::wstring full = text_from(
      [&](wchar_t* out, DWORD room) { return GetFullPathNameW(name.c_str(), room, out, nullptr); });
  return full.empty() ? name : full;
}

// Without a prefix, a path may have only MAX_PATH characters.
std::wstring system_path(const std::string& path) {
  std::wstring full = full_path(path);
  if (full.size() < MAX_PATH || full.starts_with(long_prefix)) return full;
  if (full.starts_with(LR"(\\)")) return full.replace(0, 2, long_network_prefix);
  return full.insert(0, long_prefix);
}

HANDLE open_with(const std::wstring& path, DWORD access, DWORD disposition, DWORD flags = 0) {
  return CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr);
}

OwnedHandle owned(HANDLE file) {
  check(file != INVALID_HANDLE_VALUE);
  return {file, CloseHandle};
}

OVERLAPPED at_offset(uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

DWORD at_one_go(size_t bytes) { return static_cast<DWORD>(std::min<size_t>(bytes, 1U << 24U)); }

size_t read_some(Handle file, std::span<char> bytes, OVERLAPPED* place) {
  DWORD count = 0;
  const BOOL done = ReadFile(native(file), bytes.data(), at_one_go(bytes.size()), &count, place);
  check(done != FALSE || GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE);
  return count;
}

bool lock_with(Handle file, DWORD flags) {
  OVERLAPPED place = at_offset(locked_byte);
  return LockFileEx(native(file), flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != FALSE;
}

// This alone replaces an open file in one step. It needs NTFS, and Windows 10 or later.
bool rename_as_posix_does(const std::wstring& from, const std::wstring& to) {
  // FileRenameInfoEx and its flags, which MinGW's headers do not all have.
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replace_with_posix_semantics = 0x1 | 0x2;
  const size_t name_bytes = to.size() * sizeof(wchar_t);
  std::vector<char> request(sizeof(FILE_RENAME_INFO) + name_bytes);
  FILE_RENAME_INFO head{};
  head.FileNameLength = static_cast<DWORD>(name_bytes);
  std::memcpy(request.data(), &head, sizeof head);
  std::memcpy(request.data(), &replace_with_posix_semantics, sizeof(DWORD));
  std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], to.data(), name_bytes);
  const HANDLE opened = open_with(from, DELETE, OPEN_EXISTING);
  return opened != INVALID_HANDLE_VALUE &&
         SetFileInformationByHandle(owned(opened).get(), rename_with_flags, request.data(),
                                    static_cast<DWORD>(request.size())) != FALSE;
}

// Elsewhere an open file cannot be replaced, but it can be moved out of the way.
DWORD rename_in_two_steps(const std::wstring& from, const std::wstring& to,
                          const std::wstring& aside) {
  if (MoveFileExW(to.c_str(), aside.c_str(), 0) == FALSE) return GetLastError();
  if (MoveFileExW(from.c_str(), to.c_str(), 0) == FALSE) {
    const DWORD code = GetLastError();
    MoveFileExW(aside.c_str(), to.c_str(), 0);
    return code;
  }
  DeleteFileW(aside.c_str());
  return ERROR_SUCCESS;
}

// A deleted file keeps its name for as long as it is open.
std::wstring unused_name(const std::string& stem) {
  for (int attempt = 0;; ++attempt) {
    const std::wstring name = system_path(stem + "-" + std::to_string(attempt));
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW(name.c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return name;
    FindClose(search);
  }
}

DWORD try_to_rename(const std::string& from, const std::string& to) {
  const std::wstring source = system_path(from);
  const std::wstring target = system_path(to);
  if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE)
    return ERROR_SUCCESS;
  const DWORD code = GetLastError();
  if (code != ERROR_ACCESS_DENIED || kind_of(to) != Kind::regular) return code;
  if (rename_as_posix_does(source, target)) return ERROR_SUCCESS;
  return rename_in_two_steps(source, target, unused_name(from));
}

}  // namespace

Kind kind_of(const std::string& path) {
  const std::wstring name = system_path(path);
  // By name alone: asking about a pipe would take up its connection.
  if (name.starts_with(device_prefix)) {
    const std::wstring_view rest = std::wstring_view(name).substr(device_prefix.size());
    if (_wcsnicmp(rest.data(), LR"(pipe\)", 5) == 0) return Kind::pipe;
    if (rest.find(L'\\') == std::wstring_view::npos) return Kind::device;
  }
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return Kind::absent;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::folder : Kind::regular;
}

std::string absolute_path(const std::string& path) { return utf8(full_path(path)); }

std::optional<std::string> real_path(const std::string& path) {
  const HANDLE opened = open_with(system_path(path), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (opened == INVALID_HANDLE_VALUE && is_absence(GetLastError())) return std::nullopt;
  const OwnedHandle file = owned(opened);
  std::wstring real = text_from([&](wchar_t* out, DWORD room) {
    return GetFinalPathNameByHandleW(file.get(), out, room, 0);
  });
  check(!real.empty());
  if (real.starts_with(long_network_prefix)) real.replace(0, long_network_prefix.size(), LR"(\\)");
  if (real.starts_with(long_prefix)) real.erase(0, long_prefix.size());
  return utf8(real);
}

// A link that leads nowhere is itself replaced.
std::string link_target(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(system_path(path).c_str());
  const bool is_link =
      attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  return is_link ? real_path(path).value_or(path) : path;
}

void check_writable(const std::string& path) {
  const std::wstring name = system_path(path);
  if ((GetFileAttributesW(name.c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
    fail_with(ERROR_ACCESS_DENIED);
  owned(open_with(name, GENERIC_WRITE, OPEN_EXISTING));
}

void copy_permissions(const std::string& from, const std::string& to) {
  const std::wstring source = system_path(from);
  constexpr SECURITY_INFORMATION part = DACL_SECURITY_INFORMATION;
  DWORD size = 0;
  GetFileSecurityW(source.c_str(), part, nullptr, 0, &size);
  std::vector<char> security(size);
  if (size > 0 && GetFileSecurityW(source.c_str(), part, security.data(), size, &size) != FALSE)
    SetFileSecurityW(system_path(to).c_str(), part, security.data());
}

void rename(const std::string& from, const std::string& to) {
  DWORD code = try_to_rename(from, to);
  // Virus scanners and indexers hold a new file for a moment.
  for (DWORD wait_ms = 10; code == ERROR_SHARING_VIOLATION && wait_ms <= 160; wait_ms *= 2) {
    Sleep(wait_ms);
    code = try_to_rename(from, to);
  }
  if (code != ERROR_SUCCESS) fail_with(code);
}

void remove(const std::string& path) noexcept { DeleteFileW(system_path(path).c_str()); }

Handle open(const std::string& path, Access access) {
  const DWORD rights = access == Access::write ? GENERIC_WRITE : GENERIC_READ;
  const HANDLE file = open_with(system_path(path), rights, OPEN_EXISTING);
  if (file != INVALID_HANDLE_VALUE) return std::bit_cast<Handle>(file);
  const DWORD code = GetLastError();
  if (kind_of(path) == Kind::folder) fail(std::errc::is_a_directory);
  if (!is_absence(code)) fail_with(code);
  return no_handle;
}

// A new file has its folder's permissions, whatever privacy is asked for.
Handle create(const std::string& path, Privacy /*privacy*/) {
  const HANDLE file = open_with(system_path(path), GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
  if (file != INVALID_HANDLE_VALUE) return std::bit_cast<Handle>(file);
  const DWORD code = GetLastError();
  if (code != ERROR_FILE_EXISTS && code != ERROR_DELETE_PENDING) fail_with(code);
  return no_handle;
}

void close(Handle file) noexcept { CloseHandle(native(file)); }

Status status_of(Handle file) {
  const DWORD type = GetFileType(native(file));
  if (type != FILE_TYPE_DISK) return {type == FILE_TYPE_PIPE ? Kind::pipe : Kind::device, 0};
  LARGE_INTEGER size{};
  check(GetFileSizeEx(native(file), &size));
  return {Kind::regular, static_cast<uint64_t>(size.QuadPart)};
}

size_t read(Handle file, std::span<char> bytes) { return read_some(file, bytes, nullptr); }

size_t read_at(Handle file, uint64_t offset, std::span<char> bytes) {
  OVERLAPPED place = at_offset(offset);
  return read_some(file, bytes, &place);
}

size_t append(Handle file, std::string_view bytes) {
  OVERLAPPED end = at_offset(end_of_file);
  OVERLAPPED* place = GetFileType(native(file)) == FILE_TYPE_DISK ? &end : nullptr;
  DWORD count = 0;
  check(WriteFile(native(file), bytes.data(), at_one_go(bytes.size()), &count, place));
  return count;
}

void truncate(Handle file, uint64_t size) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  check(SetFileInformationByHandle(native(file), FileEndOfFileInfo, &end, sizeof end));
}

void sync(Handle file) {
  if (GetFileType(native(file)) == FILE_TYPE_DISK) check(FlushFileBuffers(native(file)));
}

bool lock(Handle file) { return lock_with(file, LOCKFILE_EXCLUSIVE_LOCK); }

void unlock(Handle file) noexcept {
  OVERLAPPED place = at_offset(locked_byte);
  UnlockFileEx(native(file), 0, 1, 0, &place);
}

bool is_locked_by_another(Handle file) {
  if (!lock_with(file, 0)) return GetLastError() == ERROR_LOCK_VIOLATION;
  unlock(file);
  return false;
}

uint32_t process_id() { return GetCurrentProcessId(); }

std::string environment_variable(const char* name) {
  const std::wstring wide_name(name, name + std::strlen(name));
  return utf8(text_from([&](wchar_t* out, DWORD room) {
    return GetEnvironmentVariableW(wide_name.c_str(), out, room);
  }));
}

uint32_t processor_count() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed != 0 ? std::popcount(allowed) : std::thread::hardware_concurrency();
}

// Large pages need a privilege that programs seldom have.
void prefer_huge_pages(void* /*memory*/, size_t /*bytes*/) {}

}  // namespace fpssim::os
