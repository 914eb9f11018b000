#include "compiler/support/json.hpp"

#include <nlohmann/json.hpp>

#include "compiler/support/text.hpp"
#include "runtime/math/random.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

using namespace std::string_literals;

std::string json_error(const std::string& text) {
  return error_of([&] { parse_json(text); });
}

const std::string sample =
    R"({"a": [1, -2.5e-3, true, null, "x\"y"], /* c */ "b": {"c": {}, "d": [[]]} // e)"
    "\n}";

TEST(Json, AgreesWithTheLibrarysOwnTree) {
  for (const std::string& text : {sample, "0.1"s, "[18446744073709551615, 1e-999]"s, "\"A\""s}) {
    EXPECT_EQ(parse_json(text), Json::parse(text, nullptr, true, true)) << text;
  }
}

TEST(Json, FoldsKeysButNotValuesInAnyEncoding) {
  EXPECT_EQ(parse_json(wide_bytes(u"\ufeff{\"Name\":\r\n\"Hero\"}"s, false)).dump(),
            R"({"name":"Hero"})");
}

TEST(Json, ARepeatedKeyIsNamedByItsPath) {
  EXPECT_EQ(json_error(R"({"actors": [1, {"movement": {"walk_speed": 1, "Walk_Speed": 2}}]})"),
            "actors[1].movement.walk_speed: this key is repeated");
}

TEST(Json, SyntaxErrorsGiveThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"a\": 1,\r\n\t}",
       "line 2, column 2: unexpected '}'; expected string literal, here: >>>}"},
      {"```json\n{}\n```", "line 1, column 1: invalid literal, here: >>>```json"},
      {"{\"\u00e9\": \u201cb\u201d}",
       "line 1, column 7: invalid literal, here: {\"\u00e9\": >>>\u201cb\u201d}"},
      {"[1e999]", "line 1, column 6: number overflow parsing '1e999'"},
      {"{\"a\": [1}", "column 9: unexpected '}'; expected ']'"},
      {R"({"file": "C:\maps"})", "column 14: invalid string: forbidden character after backslash"},
      {"{\"a\": \"b\n}", "line 1, column 9: invalid string: control character"},
      {"[1 2\n]", "line 1, column 4: unexpected number literal"},
      {"[1,\n 2\n\n", "line 2, column 3: the text is cut short: unexpected end of input"},
      {"", "line 1, column 1: the text is cut short"},
      {"{} {}", "column 4: unexpected '{'; expected end of input"},
      {"{}\0{}"s, "a zero byte"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(json_error(text), HasSubstr(message)) << text;
}

TEST(Json, OfALongLineOnlyThePartNearTheErrorIsShown) {
  const std::string text = "[\"" + std::string(9999, 'a') + "\\?" + std::string(9999, 'b') + "\"]";
  EXPECT_EQ(json_error(text),
            "line 1, column 10003: invalid string: forbidden character after backslash, here: ..." +
                std::string(59, 'a') + "\\>>>?" + std::string(59, 'b') + "...");
}

TEST(Json, EveryTruncationIsCalledOne) {
  const std::string text = R"({"a": [1, -2.5e-3, true, null, "x\"y"], "b": {"c": {}}})";
  for (size_t size = 1; size < text.size(); ++size) {
    EXPECT_THAT(json_error(text.substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST(Json, DamagedTextGivesOnlyPrintableErrorsOfOurOwn) {
  Random random(1);
  const std::string alphabet = "{}[]:,\"\\/* \n\x1b-+.0et'";
  for (int i = 0; i < 20'000; ++i) {
    std::string text = sample;
    for (int n = 0; n < 3; ++n) {
      text[random.below(text.size())] = alphabet[random.below(alphabet.size())];
    }
    const std::string message = json_error(text);
    ASSERT_EQ(message, printable(message));
    if (message.ends_with("repeated")) continue;
    ASSERT_EQ(message == "no error", Json::accept(text, true)) << text << message;
  }
}

TEST(Json, DepthAndSizeAreLimited) {
  EXPECT_EQ(json_error(std::string(64, '[') + std::string(64, ']')), "no error");
  EXPECT_THAT(json_error(std::string(65, '[') + std::string(65, ']')), HasSubstr("64 deep"));
  EXPECT_THAT(json_error(std::string(max_json_bytes + 1, ' ')), HasSubstr("256 MiB"));
}

}  // namespace
}  // namespace fpssim::testing
