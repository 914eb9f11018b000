#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "compiler/support/files.hpp"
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

TEST(PosixFiles, ReplacingFollowsLinksAndKeepsPermissions) {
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

TEST(PosixFiles, AFailedWriteLeavesWhatWasThere) {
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

TEST(PosixFiles, APipeIsWrittenInPlaceAndReadToItsEnd) {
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
