#include "compiler/scenario/level/read_looks.hpp"

#include <charconv>

namespace fpssim {

Color read_color(const Node& object) {
  const std::optional<Node> color = object.given("color");
  if (!color) return no_color;
  const std::string text = color->is_text() ? color->text() : "";
  const char* end = text.data() + text.size();
  uint32_t hex = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, hex, 16).ptr != end)
    color->fail_expecting(R"(a colour such as "#c04020")");
  return rgb(hex);
}

void read_color(const Node& object, LevelParts& parts, size_t first) {
  const Color color = read_color(object);
  for (WorldTriangle& triangle : std::span(parts.triangles).subspan(first)) {
    if (triangle.color == no_color) triangle.color = color;
  }
}

uint32_t read_theme(const Node& level) {
  const std::optional<Node> theme = level.given("theme");
  return theme ? static_cast<uint32_t>(theme->choice(theme_names)) : 0;
}

}  // namespace fpssim
