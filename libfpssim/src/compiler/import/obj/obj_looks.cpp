#include "compiler/import/obj/obj_looks.hpp"

#include <sstream>

#include "compiler/geometry/ear_clipping.hpp"
#include "compiler/import/gltf/gltf_uri.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

constexpr uint64_t max_library_bytes = uint64_t{16} << 20U;

std::string trimmed_name(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r");
  if (first == text.npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \t\r") + 1 - first));
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (size_t at = 0; (at = text.find_first_not_of(" \t\r", at)) != text.npos;) {
    const size_t end = text.find_first_of(" \t\r", at);
    numbers.push_back(number_from_text(text.substr(at, end - at)).value_or(0));
    at = end;
  }
  return numbers;
}

}  // namespace

void ObjLooks::read_library(std::string_view name) {
  std::string path;
  std::istringstream lines;
  try {
    path = path_of_uri(name, path_);
    if (!libraries_.insert(path).second) return;
    lines.str(decode_text(read_file(path, max_library_bytes), BadBytes::replace));
  } catch (const Error& error) {
    drawn_.left_out.insert("the materials in " + in_quotes(name) + " (" + error.what() + ")");
  }
  Material* material = nullptr;
  for (std::string first, rest; lines >> first && std::getline(lines, rest);) {
    const std::string keyword = lower_case(first);
    rest = trimmed_name(rest);
    if (keyword == "newmtl") material = &(materials_[rest] = {.library = path});
    if (material == nullptr) continue;
    if (const std::vector<double> color = numbers_in(rest); keyword == "kd" && color.size() >= 3)
      material->color = from_shares(color[0], color[1], color[2]);
    // Options come before the name.
    if (keyword == "map_kd")
      material->image = rest.starts_with('-') ? rest.substr(rest.rfind(' ') + 1) : rest;
  }
}

void ObjLooks::read_statement(std::string_view keyword, std::string_view rest) {
  if (keyword == "mtllib") read_library(trimmed_name(rest));
  if (keyword == "usemtl") material_ = &materials_[trimmed_name(rest)];
  if (keyword != "v" && keyword != "vt") return;
  std::vector<double> n = numbers_in(rest);
  if (keyword == "v")
    return colors_.push_back(n.size() >= 6 ? from_shares(n[3], n[4], n[5]) : no_color);
  n.resize(2);
  places_.push_back({static_cast<float>(n[0]), static_cast<float>(1 - n[1])});
}

void ObjLooks::read_corner(size_t number, std::string_view word) {
  const std::string_view rest = word.substr(std::min(word.find('/'), word.size() - 1) + 1);
  double place = number_from_text(rest.substr(0, rest.find('/'))).value_or(0);
  if (place < 0) place += static_cast<double>(places_.size() + 1);
  corners_.resize(number);
  corners_.push_back({place > 0 && place < 1e9 ? static_cast<size_t>(place) : 0, material_});
}

void ObjLooks::add_face(std::span<const WorldPoint> corners, std::span<const size_t> vertices,
                        size_t first, uint32_t layers) {
  const Material* material = corners_[first].material;
  const bool names_image = material != nullptr && !material->image.empty();
  const uint32_t image = !names_image ? no_image : drawn_.image(material->image, [&] {
    return read_file(path_of_uri(material->image, material->library), max_image_file_bytes);
  });
  // Exporters write any Kd beside a texture, so it counts only without one.
  const Color usual = material != nullptr && !names_image ? material->color : no_color;
  const auto add = [&](const auto& three) {
    DrawnTriangle triangle{{}, layers, {image}};
    const bool has_colors = std::ranges::all_of(
        three, [&](size_t corner) { return colors_[vertices[corner] - 1] != no_color; });
    for (size_t k = 0; k < 3; ++k) {
      const size_t corner = three.at(k);
      const size_t place = corners_[first + corner].place - 1;
      triangle.corners.at(k) = corners[corner];
      triangle.looks.colors.at(k) = has_colors ? colors_[vertices[corner] - 1] : usual;
      if (place < places_.size()) {
        triangle.looks.places.at(k) = places_[place];
      } else {
        triangle.looks.image = no_image;
      }
    }
    drawn_.add(triangle);
  };
  if (corners.size() == 3) return add(std::array<size_t, 3>{0, 1, 2});
  for (const auto& three : clip_ears(corners)) add(three);
}

}  // namespace fpssim
