// What a level file draws, as its importer finds it. It is read only when a picture is asked for.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "camera/raster/skin.hpp"

namespace fpssim {

inline constexpr uint64_t max_image_file_bytes = uint64_t{64} << 20U;
inline constexpr uint32_t max_image_side = 8192;  // pixels, in a file
inline constexpr uint32_t max_texture_side = 512;
inline constexpr size_t max_texels = size_t{32} << 20U;  // of all of a level's images

// Square, with a side that is a power of two.
struct Image {
  uint32_t side = 0;
  std::vector<Color> texels;
};

struct DrawnTriangle {
  std::array<WorldPoint, 3> corners;
  uint32_t layers = 1;
  FaceLooks looks;
};

class DrawnParts {
 public:
  std::vector<DrawnTriangle> triangles;
  std::vector<Image> images;
  std::vector<Color> lightmaps;
  std::set<std::string> left_out;

  // The index of the image of that name, for which `read` is called once and gives a file's bytes.
  // If that throws or the file is no image, it is listed as left out, and this gives no_image. One
  // that is too large is refused before it is decoded.
  uint32_t image(const std::string& name, const std::function<std::string()>& read);

  void add(const DrawnTriangle& triangle);

 private:
  std::map<std::string, uint32_t> indices_;
  size_t texel_count_ = 0;
};

// From shares of full brightness, in which glTF gives light itself, and OBJ what a screen shows.
Color from_linear(double red, double green, double blue);
Color from_shares(double red, double green, double blue);

}  // namespace fpssim
