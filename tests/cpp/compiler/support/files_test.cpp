#include "compiler/support/files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

namespace fs = std::filesystem;

// Makes writes fail part of the way through, as they do when a disk fills.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &saved_);
    const rlimit limit{bytes, saved_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &saved_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit saved_{};
};

TEST(Files, ErrorsGiveTheCause) {
  const TemporaryFolder folder;
  replace_file(folder / "a", "12345");
  EXPECT_EQ(error_of([&] { read_file(folder / "b", 9); }), "no such file");
  EXPECT_THAT(error_of([&] { read_file(folder / "a", 4); }), HasSubstr("limit of 4 bytes"));
  EXPECT_THAT(error_of([&] { read_file(folder / "", 9); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { File::open(folder / ""); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { replace_file(folder / "", "x"); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { replace_file(folder / "b/c", "x"); }), HasSubstr("folder does not"));
  EXPECT_THAT(error_of([&] { replace_file(folder / "a/c", "x"); }), HasSubstr("not a folder"));
  EXPECT_THAT(error_of([&] { read_file(folder / "a" + '\0', 9); }), HasSubstr("zero byte"));
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(Files, AReadOnlyFileIsNotReplaced) {
  const TemporaryFolder folder;
  replace_file(folder / "a", "old");
  fs::permissions(folder / "a", fs::perms::owner_read);
  EXPECT_EQ(error_of([&] { replace_file(folder / "a", "new"); }), "permission denied");
  const auto write_new = [](const std::string& draft) { replace_file(draft, "new"); };
  EXPECT_EQ(error_of([&] { replace_file_with(folder / "a", write_new); }), "permission denied");
  EXPECT_EQ(read_file(folder / "a", 3), "old");
}

TEST(Files, AFileIsNotReplacedWhileItIsBeingWritten) {
  const TemporaryFolder folder;
  {
    const File file = File::create(folder / "a", "old");
    EXPECT_THAT(error_of([&] { File::create(folder / "a", "new"); }), HasSubstr("being written"));
    EXPECT_THAT(error_of([&] { replace_file(folder / "a", "new"); }), HasSubstr("being written"));
    EXPECT_EQ(read_file(folder / "a", 3), "old");
  }
  replace_file(folder / "a", "new");
  EXPECT_EQ(read_file(folder / "a", 3), "new");
}

TEST(Files, ReplacingFollowsLinksAndKeepsPermissions) {
  const TemporaryFolder folder;
  fs::create_symlink("target", folder / "link");
  replace_file(folder / "link", "old");
  fs::permissions(folder / "target", fs::perms{0640});
  replace_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "target", 3), "new");
  EXPECT_EQ(fs::status(folder / "target").permissions(), fs::perms{0640});
  EXPECT_EQ(folder.file_count(), 2);
}

TEST(Files, AFailedWriteLeavesWhatWasThere) {
  const TemporaryFolder folder;
  replace_file(folder / "closed", "old");
  File file = File::create(folder / "a", "old");
  std::string errors;
  {
    const FileSizeLimit limit(10);
    errors += error_of([&] { replace_file(folder / "closed", std::string(20, 'x')); });
    errors += error_of([&] { file.append(std::string(20, 'x')); });
  }
  EXPECT_THAT(errors, ::testing::ContainsRegex("larger.*larger"));
  file.append("er");
  EXPECT_EQ(read_file(folder / "a", 99), "older");
  EXPECT_EQ(read_file(folder / "closed", 99), "old");
  EXPECT_EQ(folder.file_count(), 2);
}

TEST(Files, AnOpenFileIsReadAppendedAndTruncated) {
  const TemporaryFolder folder;
  File file = File::create(folder / "a", "abc");
  file.append("def");
  file.truncate(4);
  file.append("!");
  EXPECT_EQ(file.size(), 5);
  EXPECT_EQ(file.read(2, 3), "cd!");
  EXPECT_EQ(File::open(folder / "a").read(0, 5), "abcd!");
  EXPECT_THAT(error_of([&] { file.read(2, ~uint64_t{0}); }), HasSubstr("cut short"));
}

TEST(Files, APipeIsWrittenInPlaceAndReadToItsEnd) {
  const TemporaryFolder folder;
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(error_of([&] { File::open(folder / "pipe"); }), HasSubstr("a pipe"));
  const std::string bytes(200'000, 'x');
  std::thread writer([&] { replace_file(folder / "pipe", bytes); });
  EXPECT_EQ(read_file(folder / "pipe", bytes.size()), bytes);
  writer.join();
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

}  // namespace
}  // namespace fpssim::testing
