// Not tinyobjloader: it reads a decimal comma, NaN or a stray word as some number and carries on,
// and a level that is silently wrong is worse than one that is refused.
#include "compiler/import/obj/obj.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/import/obj/obj_looks.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

constexpr size_t max_corners = size_t{3} * max_triangles;
constexpr size_t max_group_bytes = 1024;

// Old tools pad a file's end with zeros or a Ctrl-Z.
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\0' || c == '\x1a'; }

std::string_view without_indent(std::string_view text) {
  return {std::ranges::find_if_not(text, is_blank), text.end()};
}

// Empty when there are no more.
std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_blank);
  const auto last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

bool gives_name(std::string_view line) {
  const std::string keyword = lower_case(take_word(line));
  return keyword == "o" || keyword == "g" || keyword == "usemtl" || keyword == "mtllib";
}

// A # may also be part of a name, as in Group#1, or of the 1.#QNAN that Windows prints.
size_t comment_start(std::string_view line) {
  const size_t hash = line.find('#');
  if (hash == std::string_view::npos || hash == 0 || is_blank(line[hash - 1])) return hash;
  return line[hash - 1] == '.' || gives_name(line) ? line.find(" #", hash) : hash;
}

// Without its comment and trailing blanks.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  line = line.substr(0, comment_start(line));
  while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
  return line;
}

// Other programs read Group#1 as Group, so it answers to both.
void add_name(std::vector<std::string_view>& names, std::string_view name) {
  names.push_back(name);
  if (const size_t hash = name.find('#'); hash != name.npos) names.push_back(name.substr(0, hash));
}

double read_number(std::string_view word) {
  if (word.empty()) throw Error("a vertex needs three coordinates");
  if (const std::optional<double> number = number_from_text(word)) return *number;
  if (word.find("1.#") <= 1) return NAN;  // 1.#QNAN, -1.#IND and 1.#INF
  const bool has_comma = word.find(',') != std::string_view::npos;
  throw Error(in_quotes(word) + " is not a number" +
              (has_comma ? "; export with a decimal point, not a decimal comma" : ""));
}

// Exporters add statements of their own, which are skipped. A vertex or face that has lost the
// space after its keyword must not be taken for one.
bool is_other_statement(std::string_view keyword) {
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  if (keyword[0] == 'v' || keyword[0] == 'f') return is_letter(keyword[1]);
  return is_letter(keyword[0]);
}

void check_count(size_t count, size_t limit, const char* things) {
  if (count < limit) return;
  throw Error("the file is past the limit of " + std::to_string(limit) + " " + things);
}

Error on_line(size_t line, const Error& error) {
  return Error("line " + std::to_string(line) + ": " + error.what(), error.fault());
}

class ObjReader {
 public:
  ObjReader(const MeshFrame& frame, NodeChooser chooser, ObjLooks* looks)
      : looks_(looks),
        frame_(frame),
        chooser_(std::move(chooser)),
        object_(chooser_.root()),
        choice_(object_) {}

  void read(std::string_view text) {
    const bool ends_within_line = !text.ends_with('\n');
    std::string statement;
    for (size_t line = 1; !text.empty(); ++line) {
      const size_t first_line = line;
      Heartbeat::count();
      statement = take_line(text);
      // A name may end in a backslash without meaning to swallow the next line.
      for (; statement.ends_with('\\') && !gives_name(statement); ++line) {
        statement.back() = ' ';
        statement += take_line(text);
      }
      try {
        cut_possible_ = ends_within_line && text.empty();
        read_statement(statement, first_line);
      } catch (const Error& error) {
        throw on_line(first_line, error);
      }
    }
  }

  // Done last, because a face may name a vertex that comes after it.
  void add_faces(LevelParts& parts) const {
    if (faces_.empty()) {
      throw Error(has_lines_ ? "the file has no faces, only points and lines"
                             : "the file has no faces (lines that start with f)");
    }
    chooser_.finish(std::ranges::any_of(faces_, [](const Face& f) { return f.choice.taken(); }));
    std::vector<WorldPoint> corners;
    size_t next = 0;
    for (const Face& face : faces_) {
      try {
        for (corners.clear(); next < face.end; ++next) corners.push_back(vertex(indices_[next]));
        if (!face.choice.taken()) continue;
        const size_t first = parts.triangles.size();
        add_polygon(parts, corners, face.choice.layers);
        if (face.choice.clip) mark_as_clip(parts, first);
        if (looks_ == nullptr || face.choice.clip) continue;
        const size_t start = face.end - corners.size();
        looks_->add_face(corners, std::span(indices_).subspan(start), start, face.choice.layers);
      } catch (const Error& error) {
        throw on_line(face.line, error);
      }
    }
    if (has_lines_) parts.left_out.emplace_back("points and lines");
    if (calls_files_) parts.left_out.emplace_back("the files that \"call\" names");
  }

 private:
  struct Face {
    size_t line;
    size_t end;  // of its indices
    NodeChoice choice;
  };

  void read_statement(std::string_view words, size_t line) {
    const std::string_view first = take_word(words);
    const std::string keyword = lower_case(first);
    if (looks_ != nullptr) looks_->read_statement(keyword, words);
    if (keyword == "v") return read_vertex(words);
    if (keyword == "f" || keyword == "fo") return read_face(words, line);
    if (keyword == "o") return read_object(without_indent(words));
    if (keyword == "g") return read_groups(without_indent(words));
    if (keyword == "l" || keyword == "p" || keyword == "curv") has_lines_ = true;
    if (keyword == "call") calls_files_ = true;
    if (keyword == "surf") throw Error("curved surfaces are not read; export a polygon mesh");
    if (!keyword.empty() && !is_other_statement(keyword)) {
      throw Error(in_quotes(first) + " is not an OBJ statement");
    }
  }

  void read_vertex(std::string_view words) {
    const WorldPoint point{read_number(take_word(words)), read_number(take_word(words)),
                           read_number(take_word(words))};
    // A weight or a colour may follow; anything else means that two lines have run together.
    while (!words.empty()) {
      if (const std::string_view word = take_word(words); !word.empty()) read_number(word);
    }
    check_count(vertices_.size(), max_corners, "vertices");
    vertices_.push_back(to_world(point, frame_));
  }

  void read_face(std::string_view words, size_t line) {
    const size_t first = indices_.size();
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
      check_count(indices_.size(), max_corners, "corners");
      if (looks_ != nullptr) looks_->read_corner(indices_.size(), word);
      indices_.push_back(read_index(word));
    }
    // Some exporters write a loose edge or point as a face.
    if (const size_t count = indices_.size() - first; count < 3) {
      if (cut_possible_) {
        throw Error("the file ends within a face of " + std::to_string(count) +
                    " corners; is it cut short?");
      }
      indices_.resize(first);
      has_lines_ = true;
      return;
    }
    check_count(faces_.size(), max_triangles, "faces");
    faces_.push_back({line, indices_.size(), choice_});
    groups_have_faces_ = true;
  }

  // Groups end with their object, unless they were named just before it.
  void read_object(std::string_view name) {
    std::vector<std::string_view> names;
    add_name(names, name);
    object_ = chooser_.choose(chooser_.root(), names);
    read_groups(groups_have_faces_ ? std::string() : groups_);
  }

  // The format means several groups by several words, but exporters also write spaces in one name.
  void read_groups(std::string_view line) {
    groups_ = line.substr(0, max_group_bytes);
    groups_have_faces_ = false;
    std::vector<std::string_view> names;
    add_name(names, groups_);
    for (std::string_view words = groups_; !words.empty();) add_name(names, take_word(words));
    choice_ = chooser_.choose(object_, names);
  }

  // From v, v/vt, v//vn or v/vt/vn. The result counts from 1.
  size_t read_index(std::string_view word) const {
    std::string_view digits = word.substr(0, word.find('/'));
    if (digits.starts_with('+')) digits.remove_prefix(1);
    ptrdiff_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc{} || end != digits.data() + digits.size()) {
      throw Error(in_quotes(word) + " is not a vertex index");
    }
    if (index == 0) throw Error("a face uses vertex 0, but vertices count from 1");
    const auto count = std::ssize(vertices_);
    if (index < -count) {
      throw Error("a face uses vertex " + std::to_string(index) + ", but only " +
                  std::to_string(count) + " come before it");
    }
    return index < 0 ? count + 1 + index : index;
  }

  // Scanners write NaN for a point that they missed, which does no harm until a face uses it.
  WorldPoint vertex(size_t index) const {
    const auto refuse = [&](const std::string& cause) {
      throw Error("a face uses vertex " + std::to_string(index) + ", " + cause);
    };
    if (index > vertices_.size())
      refuse("but the file has only " + std::to_string(vertices_.size()));
    const WorldPoint point = vertices_[index - 1];
    if (!std::isfinite(point.x + point.y + point.z)) refuse("which is NaN or infinite");
    return point;
  }

  ObjLooks* looks_;
  MeshFrame frame_;
  NodeChooser chooser_;
  NodeChoice object_;
  NodeChoice choice_;  // for the object and its groups
  std::string groups_;
  bool groups_have_faces_ = false;
  bool has_lines_ = false;
  bool calls_files_ = false;
  bool cut_possible_ = false;  // this statement is the last, and has no line end
  std::vector<WorldPoint> vertices_;
  std::vector<size_t> indices_;
  std::vector<Face> faces_;
};

}  // namespace

void add_obj(LevelParts& parts, std::string_view bytes, const MeshFrame& frame, uint32_t layers,
             const NodeRules& rules, ObjLooks* looks) {
  ObjReader reader(frame, {rules, layers}, looks);
  // Names and comments are often in some legacy encoding, which is no reason to refuse a level.
  reader.read(decode_text(bytes, BadBytes::replace));
  reader.add_faces(parts);
}

}  // namespace fpssim
