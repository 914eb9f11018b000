// Textures and skies that are made by code, from arithmetic that every platform does alike.
#pragma once

#include "camera/raster/kernels.hpp"

namespace fpssim {

enum class Pattern { bricks, blocks, tiles, panels, planks, grating, rock, hazard, ripples };

struct TextureRecipe {
  Pattern pattern;
  Color main;
  Color second;  // of some of its pieces
  Color joint;
};

struct SkyRecipe {
  Color horizon;
  Color zenith;
  Color cloud;
};

class TextureImage {
 public:
  explicit TextureImage(const TextureRecipe& recipe);
  Texture texture() const { return {texels_.data(), side}; }

  static constexpr uint32_t side = 128;

 private:
  std::array<Color, size_t{side} * Texture::stride_for(side)> texels_{};
};

class SkyImage {
 public:
  explicit SkyImage(const SkyRecipe& recipe);
  Sky sky() const { return {texels_.data(), horizon_}; }

 private:
  std::array<Color, size_t{Sky::side} * Sky::side> texels_{};
  Color horizon_;
};

}  // namespace fpssim
