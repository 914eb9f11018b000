#include "compiler/support/files.hpp"

#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

namespace fs = std::filesystem;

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

TEST(Files, AReaderKeepsTheFileThatItOpened) {
  const TemporaryFolder folder;
  {
    replace_file(folder / "a", "one");
    const File first = File::open(folder / "a");
    replace_file(folder / "a", "two");
    const File second = File::open(folder / "a");
    replace_file_with(folder / "a", [](const std::string& draft) { replace_file(draft, "six"); });
    EXPECT_EQ(first.read(0, 3) + second.read(0, 3) + read_file(folder / "a", 3), "onetwosix");
  }
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(Files, ADraftThatFailsLeavesWhatWasThere) {
  const TemporaryFolder folder;
  replace_file(folder / "a", "old");
  const auto give_up = [](const std::string& draft) {
    replace_file(draft, "new");
    throw Error("given up");
  };
  EXPECT_EQ(error_of([&] { replace_file_with(folder / "a", give_up); }), "given up");
  EXPECT_EQ(read_file(folder / "a", 3), "old");
  EXPECT_EQ(folder.file_count(), 1);
}

}  // namespace
}  // namespace fpssim::testing
