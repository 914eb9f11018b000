#include "camera/scene/themes.hpp"

#include <utility>

#include "camera/scene/textures.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {
namespace {

// A floor, a wall and a ceiling for each of `theme_names`, and then those that all share.
constexpr std::array<TextureRecipe, 3 * random_theme + 4> texture_recipes{{
    {Pattern::tiles, rgb(0x8c8a80), rgb(0x6c6c68), rgb(0x3c3c3c)},  // base
    {Pattern::panels, rgb(0xa4acb4), rgb(0xf4f0c8), rgb(0x2c3036)},
    {Pattern::grating, rgb(0xa0a4a8), rgb(0x888c94), rgb(0x404448)},
    {Pattern::blocks, rgb(0x80786a), rgb(0x5e5a50), rgb(0x38402c)},  // castle
    {Pattern::blocks, rgb(0xb8b4a8), rgb(0x80827c), rgb(0x44423c)},
    {Pattern::planks, rgb(0xa87c50), rgb(0x805c38), rgb(0x302014)},
    {Pattern::tiles, rgb(0x74767a), rgb(0x8c8a88), rgb(0x484848)},  // town
    {Pattern::bricks, rgb(0xb87c5c), rgb(0x845440), rgb(0xb0a898)},
    {Pattern::tiles, rgb(0xe0dcd0), rgb(0xd0c8bc), rgb(0x989088)},
    {Pattern::rock, rgb(0xd0b47c), rgb(0xb0905c), rgb(0x907448)},  // desert
    {Pattern::blocks, rgb(0xe8cc98), rgb(0xc09c68), rgb(0x7c6040)},
    {Pattern::planks, rgb(0xc09868), rgb(0x9c7850), rgb(0x483420)},
    {Pattern::rock, rgb(0xe4ecf0), rgb(0xb8ccdc), rgb(0x98b0c8)},  // ice
    {Pattern::rock, rgb(0xa0c4d8), rgb(0x6890b0), rgb(0xe0f0f8)},
    {Pattern::rock, rgb(0xb8d0e0), rgb(0x88a8c4), rgb(0x587898)},
    {Pattern::grating, rgb(0x70706c), rgb(0x685c50), rgb(0x282828)},  // factory
    {Pattern::panels, rgb(0x8c9478), rgb(0xf0b048), rgb(0x282420)},
    {Pattern::grating, rgb(0x8c8478), rgb(0x786858), rgb(0x302c28)},
    {Pattern::tiles, rgb(0xf0f0f0), rgb(0xe0e0e0), rgb(0xc0c0c0)},   // plain
    {Pattern::hazard, rgb(0x90a0a8), rgb(0xf0c830), rgb(0x282828)},  // platforms
    {Pattern::ripples, rgb(0xffffff), rgb(0xb05850), rgb(0)},        // lava
    {Pattern::ripples, rgb(0xffffff), rgb(0x90b0d0), rgb(0)},        // water
}};
constexpr size_t plain_texture = size_t{3} * random_theme;

constexpr std::array<SkyRecipe, random_theme> sky_recipes{{
    {rgb(0xb4c4d4), rgb(0x3c6cb4), rgb(0xf0f0f4)},
    {rgb(0x9ca0a8), rgb(0x485468), rgb(0xc4c4c8)},
    {rgb(0xe0c0a0), rgb(0x5c74b0), rgb(0xf8dcc4)},
    {rgb(0xe8dcc0), rgb(0x4890d8), rgb(0xfcf8f0)},
    {rgb(0xc8d8e4), rgb(0x7ca0c8), rgb(0xffffff)},
    {rgb(0x584850), rgb(0x14142c), rgb(0x785c58)},
}};

template <class Image, const auto& Recipes, size_t Index>
const Image& made_once() {
  static const Image image(Recipes[Index]);
  return image;
}

template <class Image, const auto& Recipes>
const Image& image_at(size_t index) {
  static constexpr auto makers = []<size_t... Index>(std::index_sequence<Index...>) {
    return std::array{&made_once<Image, Recipes, Index>...};
  }
  (std::make_index_sequence<Recipes.size()>());
  return makers[index]();
}

Texture texture_at(size_t index) {
  return image_at<TextureImage, texture_recipes>(index).texture();
}

}  // namespace

Theme theme_for(uint32_t number, uint64_t seed) {
  const bool is_random = number == random_theme;
  // A stream of its own, which nothing in a game draws from.
  Random random(combine(seed, 0x7468'656d'65));
  const auto material = [&](uint32_t part) {
    if (!is_random) return Material{texture_at(3 * number + part)};
    const Texture texture = texture_at(random.below(plain_texture));
    const Vec3 tint{random.between(170, 255), random.between(170, 255), random.between(170, 255)};
    return Material{texture, to_color(tint)};
  };
  Theme theme;
  theme.level = {material(0), material(1), material(2), texture_at(plain_texture)};
  theme.level.sun = view_direction(is_random ? random.between(-180, 180) : 155, 45);
  theme.level.label = label_of(SeenClass::level);
  theme.platforms = theme.level;
  theme.platforms.floor = theme.platforms.wall =
      theme.platforms.ceiling = {texture_at(plain_texture + 1)};
  theme.platforms.label = label_of(SeenClass::platform);
  theme.lava = texture_at(plain_texture + 2);
  theme.water = texture_at(plain_texture + 3);
  theme.sky =
      image_at<SkyImage, sky_recipes>(is_random ? random.below(random_theme) : number).sky();
  return theme;
}

}  // namespace fpssim
