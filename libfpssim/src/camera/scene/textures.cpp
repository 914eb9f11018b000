#include "camera/scene/textures.hpp"

#include "runtime/math/random.hpp"

namespace fpssim {
namespace {

constexpr uint32_t texture_side = TextureImage::side;

// In [0, 1).
float chance(uint32_t x, uint32_t y, uint32_t salt) {
  return static_cast<float>(scramble(x + (uint64_t{y} << 16U) + (uint64_t{salt} << 32U)) >> 40U) *
         0x1p-24F;
}

Vec3 mixed(Vec3 from, Vec3 to, float share) { return from + (to - from) * clamp(share, 0, 1); }

// Smooth, with cells of that size, and repeating after `period` texels.
float noise(uint32_t x, uint32_t y, uint32_t width, uint32_t height,
            uint32_t period = texture_side) {
  const auto eased = [](uint32_t at, uint32_t size) {
    const float t = static_cast<float>(at % size) / static_cast<float>(size);
    return t * t * (3 - 2 * t);
  };
  const auto corner = [&](uint32_t right, uint32_t down) {
    return chance((x / width + right) % (period / width), (y / height + down) % (period / height),
                  width + height);
  };
  const float across = eased(x, width);
  const float above = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * across;
  const float below = corner(0, 1) + (corner(1, 1) - corner(0, 1)) * across;
  return above + (below - above) * eased(y, height);
}

float clouds(uint32_t x, uint32_t y, uint32_t period = texture_side) {
  return 0.5F * noise(x, y, 32, 32, period) + 0.3F * noise(x, y, 16, 16, period) +
         0.2F * noise(x, y, 4, 4, period);
}

// Rows of bevelled pieces, of which every other one is moved along by `stagger`.
Vec3 pieces(const TextureRecipe& recipe, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
            uint32_t stagger, uint32_t joint) {
  const uint32_t row = y / height;
  const uint32_t along = (x + row % 2 * stagger) % texture_side;
  const uint32_t u = along % width;
  const uint32_t v = y % height;
  if (u < joint || v < joint) return channels_of(recipe.joint);
  const bool is_lit = u == joint || v == joint;
  const bool is_shaded = u == width - 1 || v == height - 1;
  const Vec3 color = mixed(channels_of(recipe.main), channels_of(recipe.second),
                           chance(along / width, row, width));
  return color * (is_lit ? 1.2F : is_shaded ? 0.75F : 1);
}

Vec3 panels(const TextureRecipe& recipe, uint32_t x, uint32_t y) {
  const uint32_t u = x % 64;
  const uint32_t v = y % 64;
  const Vec3 main = channels_of(recipe.main);
  const bool is_lower = y >= 64;
  if (is_lower && v >= 54) return channels_of(recipe.joint) * (v < 56 ? 2.2F : 1.4F);
  if (is_lower && v >= 8 && v < 13 && u >= 8 && u < 58) return channels_of(recipe.second);
  const bool is_vent = (x >= 64) == is_lower && u >= 16 && u < 50 && v >= 24 && v < 44;
  if (is_vent) return main * (v % 4 < 2 ? 0.35F : 0.8F);
  if ((u / 2 == 3 || u / 2 == 29) && v % 16 / 2 == 2) return main * 0.55F;
  return pieces({recipe.pattern, recipe.main, dimmed(recipe.main, 0.75F), recipe.joint}, x, y, 64,
                64, 0, 2);
}

Vec3 pattern_at(const TextureRecipe& recipe, uint32_t x, uint32_t y) {
  const Vec3 main = channels_of(recipe.main);
  const Vec3 second = channels_of(recipe.second);
  const Vec3 joint = channels_of(recipe.joint);
  switch (recipe.pattern) {
    case Pattern::bricks: return pieces(recipe, x, y, 16, 8, 8, 1);
    case Pattern::blocks: return pieces(recipe, x, y, 32, 16, 16, 2);
    case Pattern::tiles: return pieces(recipe, x, y, 32, 32, 0, 2);
    case Pattern::panels: return panels(recipe, x, y);
    case Pattern::planks:
      return pieces(recipe, y, x, 64, 16, 32, 1) * (0.8F + 0.4F * noise(x, y, 2, 32));
    case Pattern::grating:
      return pieces(recipe, x, y, 64, 64, 0, 3) * ((x / 4 + y / 4) % 2 == 0 ? 1.1F : 0.85F);
    case Pattern::hazard:
      if (y % 32 >= 22) return (x + y) / 8 % 2 == 0 ? second : joint;
      return pieces({recipe.pattern, recipe.main, recipe.main, recipe.joint}, x, y, 32, 32, 0, 1);
    case Pattern::ripples: return mixed(main, second, 7 * std::fabs(clouds(x, y) - 0.5F));
    case Pattern::rock: break;
  }
  const float crack = std::fabs(noise(x, y, 16, 32) + 0.3F * noise(x, y, 8, 4) - 0.65F);
  return mixed(joint, mixed(main, second, 2.5F * clouds(y, x) - 0.75F), 0.4F + 12 * crack);
}

}  // namespace

TextureImage::TextureImage(const TextureRecipe& recipe) {
  for (uint32_t y = 0; y < side; ++y) {
    for (uint32_t x = 0; x < side; ++x) {
      const float wear = 0.78F + 0.32F * clouds(x, y) + 0.12F * chance(x, y, 0);
      texels_[y * Texture::stride_for(side) + side + x] = to_color(pattern_at(recipe, x, y) * wear);
    }
  }
  make_mip_levels(texels_.data(), side);
}

SkyImage::SkyImage(const SkyRecipe& recipe) : horizon_(recipe.horizon) {
  constexpr float middle = 0.5F * (Sky::side - 1);
  for (uint32_t y = 0; y < Sky::side; ++y) {
    for (uint32_t x = 0; x < Sky::side; ++x) {
      const float east = static_cast<float>(x) / middle - 1;
      const float north = static_cast<float>(y) / middle - 1;
      const float out = square(east) + square(north);
      const float up = max((1 - out) / (1 + out), 0);
      // Clouds lie on a plane, so they crowd together toward the horizon.
      const float scale = 110 / ((1 + out) * (up + 0.25F));
      const float cover = clouds(static_cast<uint32_t>(1024 + east * scale),
                                 static_cast<uint32_t>(1024 + north * scale), 2048);
      const Vec3 clear = mixed(channels_of(recipe.horizon), channels_of(recipe.zenith), 1.8F * up);
      texels_[y * Sky::side + x] =
          to_color(mixed(clear, channels_of(recipe.cloud), (cover - 0.5F) * 3.5F * min(5 * up, 1)));
    }
  }
}

}  // namespace fpssim
