#include "io/json.hpp"

#include <nlohmann/json.hpp>

#include "io/helpers.hpp"
#include "io/text.hpp"
#include "math/random.hpp"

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
      {"{\"a\": 1,\n}", "line 1, column 8: a trailing comma"},
      {"[1, /* , */ ]", "line 1, column 3: a trailing comma"},
      {"```json\n{}\n```", "line 1, column 1: a Markdown code fence"},
      {"{}\r\n```", "line 2, column 1: a Markdown code fence"},
      {"{'a': 1}", "column 2: single quotes"},
      {"{\"\u00e9\": \u201cb\u201d}", "column 7: curly quotes"},
      {"{\n  name: 1}", "line 2, column 3: the key \"name\" must be in double quotes"},
      {"[NaN]", "column 2: \"NaN\" is not allowed"},
      {"[-Infinity]", "column 2: \"-Infinity\" is not allowed"},
      {"[1e999]", "too large"},
      {"{\"a\": 1,5}", "column 8: a decimal comma"},
      {"{\"a\": True}", "write true"},
      {"{\"a\": None}", "write null"},
      {"[.5]", "\".5\" is not a JSON number"},
      {"[1.]", "\"1.\" is not a JSON number"},
      {"[007]", "\"007\" is not a JSON number"},
      {"{\"a\": 5m}", "\"5m\" is not a JSON number"},
      {"{\"a\": robot}", "text goes in double quotes"},
      {"{\"a\": 1\n \"b\": 2}", "line 2, column 2: expected a comma or \"}\""},
      {"{\"a\": [1}", "expected a comma or \"]\""},
      {"{\"a\" = 1}", "expected \":\""},
      {R"({"file": "C:\maps"})", "column 10: a string holds an invalid escape"},
      {"{\"a\": \"b\n}", "column 7: a string is not closed"},
      {"# note\n{}", "a comment starts with //"},
      {"{} /* note", "column 4: this comment is never closed"},
      {"", "the text is empty"},
      {" // note\n", "the text is empty"},
      {"{} {}", "column 4: there is more text after the end"},
      {"{}\0{}"s, "a zero byte"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(json_error(text), HasSubstr(message)) << text;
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
