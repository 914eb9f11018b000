#include <windows.h>

#include <thread>

#include "compiler/support/files.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

TEST(WindowsFiles, NamesAreUtf8WhateverTheCodePage) {
  const TemporaryFolder folder;
  replace_file(folder / "\xC5\xBB\xE6\x97\xA5\xF0\x9F\x8E\xAE", "x");
  const std::wstring name = std::filesystem::path(folder / "").native() + L"\u017B\u65E5\U0001F3AE";
  EXPECT_NE(GetFileAttributesW(name.c_str()), INVALID_FILE_ATTRIBUTES);
  EXPECT_EQ(error_of([&] { read_file(folder / "\xFF", 9); }), "the file name is not UTF-8");
  EXPECT_EQ(error_of([&] { replace_file(folder / "\xFF", "x"); }), "the file name is not UTF-8");
  EXPECT_THAT(error_of([&] { replace_file(folder / "a?", "x"); }), HasSubstr("does not allow"));
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(WindowsFiles, APathMayBeLongerThanMaxPath) {
  const TemporaryFolder folder;
  const std::string path = folder / std::string(250, 'a');
  replace_file(path, "old");
  replace_file(path, "new");
  EXPECT_EQ(read_file(path, 3), "new");
  const std::string prefixed = R"(\\?\)" + os::absolute_path(path);
  EXPECT_EQ(read_file(prefixed, 3), "new");
  os::remove(path);
  EXPECT_EQ(folder.file_count(), 0);
}

TEST(WindowsFiles, ANetworkPathKeepsItsServer) {
  EXPECT_EQ(os::absolute_path(R"(\\server\share\a\..\b)"), R"(\\server\share\b)");
}

TEST(WindowsFiles, AFileThatAnotherProgramHoldsIsLeftAsItWas) {
  const TemporaryFolder folder;
  replace_file(folder / "a", "old");
  const HANDLE held =
      CreateFileW(std::filesystem::path(folder / "a").c_str(), GENERIC_READ,
                  FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
  EXPECT_EQ(error_of([&] { replace_file(folder / "a", "new"); }),
            "another program is using the file");
  CloseHandle(held);
  EXPECT_EQ(read_file(folder / "a", 3), "old");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(WindowsFiles, ADeviceIsWrittenInPlace) {
  File file = File::create("NUL", "abc");
  file.truncate(1);
  EXPECT_EQ(file.size(), 1);
  EXPECT_THAT(error_of([&] { File::open("NUL"); }), HasSubstr("a device"));
}

TEST(WindowsFiles, APipeIsReadToItsEnd) {
  const std::string path = R"(\\.\pipe\fpssim-test-)" + std::to_string(GetCurrentProcessId());
  const HANDLE pipe = CreateNamedPipeA(path.c_str(), PIPE_ACCESS_OUTBOUND, 0, 1, 0, 0, 0, nullptr);
  ASSERT_NE(pipe, INVALID_HANDLE_VALUE);
  const std::string bytes(200'000, 'x');
  std::thread writer([&] {
    DWORD count = 0;
    ConnectNamedPipe(pipe, nullptr);
    WriteFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    FlushFileBuffers(pipe);
    CloseHandle(pipe);
  });
  EXPECT_EQ(read_file(path, bytes.size()), bytes);
  writer.join();
}

}  // namespace
}  // namespace fpssim::testing
