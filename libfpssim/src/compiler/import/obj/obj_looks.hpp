// The materials, texture coordinates and vertex colours of an OBJ file.
#pragma once

#include <string_view>

#include "compiler/looks/drawn_parts.hpp"

namespace fpssim {

// What it cannot make sense of, it draws in the theme: looks are no reason to refuse a level.
class ObjLooks {
 public:
  ObjLooks(std::string path, DrawnParts& drawn) : path_(std::move(path)), drawn_(drawn) {}

  void read_statement(std::string_view keyword, std::string_view rest);
  // `word` is such as 1/2/3, and is that one of all the file's corners.
  void read_corner(size_t number, std::string_view word);
  // `vertices` count from 1, and `first` is the number of the first corner.
  void add_face(std::span<const WorldPoint> corners, std::span<const size_t> vertices, size_t first,
                uint32_t layers);

 private:
  struct Material {
    Color color = no_color;
    std::string image;
    std::string library;  // the path of the file that it is in
  };

  struct Corner {
    size_t place = 0;  // counted from 1
    const Material* material = nullptr;
  };

  void read_library(std::string_view name);

  std::string path_;
  DrawnParts& drawn_;
  std::set<std::string> libraries_;
  std::map<std::string, Material> materials_;
  const Material* material_ = nullptr;
  std::vector<ImagePoint> places_;
  std::vector<Color> colors_;  // by vertex
  std::vector<Corner> corners_;
};

}  // namespace fpssim
