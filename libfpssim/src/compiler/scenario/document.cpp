#include "compiler/scenario/document.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "compiler/scenario/embedded.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/paths.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> steps(1);
  for (const char letter : path) {
    if (letter == '.' || letter == '[') {
      steps.emplace_back();
    } else if (letter != ']') {
      steps.back() += letter;
    }
  }
  if (steps.size() > max_json_depth) throw Error("the path is nested too deep");
  return steps;
}

// A list's item is given by its number or by its name.
Json& item_of(Json& list, const std::string& step) {
  size_t index = 0;
  const char* end = step.data() + step.size();
  if (!step.empty() && std::from_chars(step.data(), end, index).ptr == end) {
    if (index < list.size()) return list[index];
    throw Error("there is no item " + step + " in a list of " + std::to_string(list.size()));
  }
  std::vector<std::string_view> names;
  for (Json& item : list) {
    if (!item.is_object() || !item.contains("name") || !item["name"].is_string()) continue;
    names.emplace_back(item["name"].get_ref<const std::string&>());
    if (lower_case(names.back()) == step) return item;
  }
  throw Error("there is no item called " + in_quotes(step) +
              (names.empty() ? "" : "; " + suggestion(step, names)));
}

void set_path(Json& root, std::span<const std::string> steps, const Json& value) {
  Json* node = &root;
  for (const std::string& step : steps) {
    if (node->is_array()) {
      node = &item_of(*node, step);
      continue;
    }
    // A built-in's name is short for an object with that base.
    if (node->is_string()) *node = Json{{"base", *node}};
    if (!node->is_object() && !node->is_null())
      throw Error("there is nothing inside " + printable(node->dump()));
    node = &(*node)[step];
  }
  *node = value;
}

// A key of the level is changed in each of a list of levels.
void change_path(Json& root, const std::vector<std::string>& steps, const Json& value) {
  const bool is_for_each_level = steps.size() > 1 && steps[0] == "level" &&
                                 root["level"].is_array() && !number_from_text(steps[1]);
  if (!is_for_each_level) return set_path(root, steps, value);
  for (Json& level : root["level"]) set_path(level, std::span(steps).subspan(1), value);
}

}  // namespace

Source parse_source(std::string_view text, std::string folder) {
  return {std::make_shared<const Json>(parse_json(text)), std::string(built_ins_text()), nullptr,
          std::move(folder)};
}

std::string stored_text(const Source& source) { return source.document->dump(); }

std::string portable_text(const Source& source) {
  Json document = *source.document;
  const auto anchor = [&](Json& level) {
    if (!level.is_object() || !level.contains("file") || !level["file"].is_string()) return;
    const std::string path = path_in(source.folder, level["file"].get<std::string>());
    if (is_utf8(path)) level["file"] = path;
  };
  Json& levels = document["level"];
  if (levels.is_array()) std::for_each(levels.begin(), levels.end(), anchor);
  anchor(levels);
  return document.dump();
}

Source with_changes(const Source& source, std::string_view changes) {
  const Json wanted = parse_json(changes);
  if (!wanted.is_object()) throw Error("the changes must be an object of paths and values");
  Json document = *source.document;
  for (auto change = wanted.begin(); change != wanted.end(); ++change) {
    with_error_context(printable(change.key()), Fault::scenario,
                       [&] { change_path(document, split_path(change.key()), change.value()); });
  }
  return {std::make_shared<const Json>(std::move(document)), source.built_ins, source.defaults,
          source.folder};
}

}  // namespace fpssim
