#include "compiler/support/text.hpp"

#include <array>
#include <cmath>

#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

using namespace std::string_literals;

TEST(Text, EveryEncodingGivesTheSameText) {
  const std::string expected = "a\u00e9\u20ac\U0001f600\n\n\nz";
  const auto utf16 = u"\ufeffa\u00e9\u20ac\U0001f600\r\n\r\r\nz"s;
  const auto utf32 = U"\ufeffa\u00e9\u20ac\U0001f600\r\n\n\rz"s;
  EXPECT_EQ(decode_text("\ufeff" + expected), expected);
  for (const bool big_endian : {false, true}) {
    for (const int without_mark : {0, 1}) {
      EXPECT_EQ(decode_text(wide_bytes(utf16.substr(without_mark), big_endian)), expected);
      EXPECT_EQ(decode_text(wide_bytes(utf32.substr(without_mark), big_endian)), expected);
    }
  }
}

TEST(Text, BadBytesAreRefusedWithTheirLineOrReplaced) {
  EXPECT_THAT(error_of([] { decode_text("a\nb\xe9z"); }), HasSubstr("line 2: the text is not"));
  EXPECT_EQ(decode_text("b\xe9z", BadBytes::replace), "b\ufffdz");
  EXPECT_THAT(error_of([] { decode_text("a\0\0\xd8"s); }), HasSubstr("not valid Unicode"));
}

TEST(Text, ABadByteTakesNothingWithIt) {
  EXPECT_EQ(decode_text("\"\xe9\"\r\n\xf1\xe9\nv\xe9", BadBytes::replace),
            "\"\ufffd\"\n\ufffd\ufffd\nv\ufffd");
  EXPECT_EQ(decode_text("a\0b\0\0\xd8\n\0c\0"s, BadBytes::replace), "ab\ufffd\nc");
}

TEST(Text, ShortAndOddStartsAreRead) {
  for (const std::string& text : {""s, "5"s, "{}"s, "abc\0d"s}) {
    EXPECT_EQ(decode_text(text), text);
    EXPECT_EQ(decode_text("\ufeff" + text), text);
    EXPECT_EQ(decode_text("\ufeff\ufeff" + text), text);
  }
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(wide_bytes(u"#\u57ce\n"s, big_endian)), "#\u57ce\n");
  }
}

TEST(Text, OnlyShortestFormsOfCharactersAreUtf8) {
  EXPECT_TRUE(is_utf8("\u07ff\u0800\uffff\U00010000\U0010ffff"));
  for (const char* text : {"\x80", "\xc0\xaf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                           "\xe2\x82", "\xff"}) {
    EXPECT_FALSE(is_utf8(text)) << printable(text);
  }
}

TEST(Text, MessagesCannotActOnATerminal) {
  EXPECT_EQ(printable("\x1b[2J\n\xff\u009b\u00e9"), "\\x1b[2J\\n\\xff\\u009b\u00e9");
  const std::string start(63, 'a');
  EXPECT_EQ(in_quotes(start + "\u20acz"), '"' + start + "\u20ac...\"");
}

TEST(Text, LowerCaseLeavesAllButAsciiLetters) { EXPECT_EQ(lower_case("@AZ[\u00c9"), "@az[\u00c9"); }

TEST(Text, NumbersAreShortAndExact) {
  EXPECT_EQ(number_text(0.1), "0.1");
  EXPECT_EQ(number_text(-100000), "-100000");
  EXPECT_EQ(number_text(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(number_text(1e300), "1e+300");
}

TEST(Text, ANumberIsTheWholeText) {
  EXPECT_EQ(number_from_text("+.5"), 0.5);
  EXPECT_EQ(number_from_text("-0.30000000000000004"), -(0.1 + 0.2));
  EXPECT_EQ(number_from_text("1e-999"), 0);
  EXPECT_EQ(number_from_text("1e999"), HUGE_VAL);
  for (const char* text : {"", "+", "-", "1,5", "5m", " 1", "0x10", "1e"}) {
    EXPECT_EQ(number_from_text(text), std::nullopt) << text;
  }
}

TEST(Text, SuggestsANearNameOrListsThemAll) {
  const std::array<std::string_view, 3> known{"run_speed", "walk_speed", "yaw"};
  EXPECT_EQ(suggestion("walk_sped", known), "did you mean \"walk_speed\"?");
  EXPECT_EQ(suggestion("WalkSpeed", known), "did you mean \"walk_speed\"?");
  EXPECT_EQ(suggestion("ywa", known), "did you mean \"yaw\"?");
  EXPECT_EQ(suggestion("colour", known), "expected one of: run_speed, walk_speed, yaw");
  EXPECT_THAT(suggestion("colour", std::vector<std::string_view>(99, "a")),
              ::testing::EndsWith("a, ..."));
}

}  // namespace
}  // namespace fpssim::testing
