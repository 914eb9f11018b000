#include "compiler/looks/baked_skin.hpp"

#include <algorithm>
#include <bit>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

constexpr size_t lightmap_texels = size_t{lightmap_side} * lightmap_side;

Texture make_texture(const Image& image, Storage& storage) {
  const size_t stride = Texture::stride_for(image.side);
  std::vector<Color> texels(stride * image.side);
  for (size_t y = 0; y < image.side; ++y)
    std::copy_n(&image.texels[y * image.side], image.side, &texels[y * stride + image.side]);
  make_mip_levels(texels.data(), image.side);
  return {storage.keep(std::move(texels)).data(), image.side};
}

// Near the origin, where floats are exact enough. Numbers that make no sense become zero.
void settle(std::array<ImagePoint, 3>& places) {
  const ImagePoint shift{std::floor(places[0].u), std::floor(places[0].v)};
  const auto moved = [](float value, float by) {
    return std::fabs(value - by) < 1e6F ? value - by : 0;
  };
  for (ImagePoint& place : places) place = {moved(place.u, shift.u), moved(place.v, shift.v)};
}

float density_of(const Triangle& triangle, const std::array<ImagePoint, 3>& places, uint32_t side) {
  const auto& [a, b, c] = places;
  const float image_area = std::fabs((b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u));
  const float area = length(cross(triangle.b - triangle.a, triangle.c - triangle.a));
  return static_cast<float>(side) * std::sqrt(image_area / max(area, 1e-12F));
}

bool has_looks(const DrawnTriangle& triangle) {
  const FaceLooks& looks = triangle.looks;
  return looks.image != no_image || looks.colors[0] != no_color || looks.lighting != Lighting::sun;
}

// Stored for each triangle.
constexpr size_t number_count = 21;  // its corners, its places and its places in a lightmap
constexpr size_t word_count = 7;

}  // namespace

BakedSkin bake_skin(const DrawnParts& parts, WorldPoint origin) {
  BakedSkin baked{.left_out = {parts.left_out.begin(), parts.left_out.end()}};
  if (std::ranges::none_of(parts.triangles, has_looks)) return baked;
  std::vector<Triangle> triangles;
  std::vector<FaceLooks> faces;
  std::vector<float> densities;
  for (auto [corners, layers, looks] : parts.triangles) {
    std::array<Vec3, 3> local;
    for (size_t i = 0; i < 3; ++i) {
      local.at(i) = to_local(corners.at(i), origin);
      if (!(length(local.at(i)) < 4 * max_coordinate)) throw Error("it draws out of bounds");
    }
    const bool has_image = looks.image != no_image;
    if ((has_image && looks.image >= parts.images.size()) || looks.lighting > Lighting::lightmap ||
        (looks.lighting == Lighting::lightmap &&
         looks.lightmap >= parts.lightmaps.size() / lightmap_texels))
      throw Error("it draws with an image that it does not hold");
    const std::optional<Triangle> triangle = make_triangle(local[0], local[1], local[2], layers);
    if (!triangle) continue;
    settle(looks.places);
    settle(looks.light_places);
    triangles.push_back(*triangle);
    faces.push_back(looks);
    densities.push_back(
        has_image ? density_of(*triangle, looks.places, parts.images[looks.image].side) : 0);
  }
  if (triangles.empty()) return baked;
  Storage& storage = baked.storage;
  std::vector<Texture> images;
  images.reserve(parts.images.size());
  for (const Image& image : parts.images) images.push_back(make_texture(image, storage));
  baked.skin = {storage.keep_object(BakedMesh(std::move(triangles))),
                storage.keep(std::move(faces)), storage.keep(std::move(densities)),
                storage.keep(std::move(images)), storage.keep(parts.lightmaps)};
  return baked;
}

Record to_record(const BakedSkin& baked) {
  Record record;
  record.put_names("left_out", baked.left_out);
  if (!baked.skin) return record;
  const Skin& skin = *baked.skin;
  std::vector<float> numbers;
  std::vector<uint32_t> words;
  for (size_t i = 0; i < skin.faces.size(); ++i) {
    const Triangle& triangle = skin.mesh.triangles()[i];
    const FaceLooks& face = skin.faces[i];
    const std::array corners{triangle.a, triangle.b, triangle.c};
    for (size_t k = 0; k < 3; ++k) {
      const auto [x, y, z] = corners.at(k);
      numbers.insert(numbers.end(), {x, y, z, face.places.at(k).u, face.places.at(k).v,
                                     face.light_places.at(k).u, face.light_places.at(k).v});
    }
    words.insert(words.end(), {face.colors[0], face.colors[1], face.colors[2], triangle.layers,
                               face.image, static_cast<uint32_t>(face.lighting), face.lightmap});
  }
  std::vector<uint32_t> sides;
  std::vector<Color> texels;
  for (const auto& [all, side] : skin.images) {
    sides.push_back(side);
    for (size_t y = 0; y < side; ++y) {
      const Color* row = all + y * Texture::stride_for(side) + side;
      texels.insert(texels.end(), row, row + side);
    }
  }
  record.put_array("numbers", numbers);
  record.put_array("words", words);
  record.put_array("sides", sides);
  record.put_array("texels", texels);
  record.put_array("lightmaps", to_vector(skin.lightmaps));
  return record;
}

BakedSkin read_skin(const Record& record) {
  DrawnParts parts;
  for (const std::string& line : record.names("left_out")) parts.left_out.insert(printable(line));
  parts.lightmaps = record.array<Color>("lightmaps");
  const std::vector<Color> texels = record.array<Color>("texels");
  std::span<const Color> rest = texels;
  for (const uint32_t side : record.array<uint32_t>("sides")) {
    const size_t count = size_t{side} * side;
    if (!std::has_single_bit(side) || side > max_texture_side || count > rest.size())
      throw Error("a level's images are damaged");
    parts.images.push_back({side, to_vector(rest.first(count))});
    rest = rest.subspan(count);
  }
  const std::vector<float> numbers = record.array<float>("numbers");
  const std::vector<uint32_t> words = record.array<uint32_t>("words");
  for (size_t i = 0; i < std::min(numbers.size() / number_count, words.size() / word_count); ++i) {
    const uint32_t* word = &words[i * word_count];
    DrawnTriangle triangle{
        {}, word[3], {word[4], {}, {word[0], word[1], word[2]}, Lighting{word[5]}, word[6]}};
    for (size_t k = 0; k < 3; ++k) {
      const float* number = &numbers[i * number_count + k * number_count / 3];
      triangle.corners.at(k) = {number[0], number[1], number[2]};
      triangle.looks.places.at(k) = {number[3], number[4]};
      triangle.looks.light_places.at(k) = {number[5], number[6]};
    }
    parts.add(triangle);
  }
  return bake_skin(parts, {});
}

}  // namespace fpssim
