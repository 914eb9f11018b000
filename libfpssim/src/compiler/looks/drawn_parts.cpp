#include "compiler/looks/drawn_parts.hpp"

#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

// Each texel is the mean of the pixels that it covers.
Image resampled(const stbi_uc* pixels, uint32_t width, uint32_t height) {
  const uint32_t side = std::min(std::bit_ceil(std::max(width, height)), max_texture_side);
  Image image{side};
  for (uint32_t y = 0; y < side; ++y) {
    const uint32_t top = y * height / side;
    const uint32_t bottom = std::max((y + 1) * height / side, top + 1);
    for (uint32_t x = 0; x < side; ++x) {
      const uint32_t left = x * width / side;
      const uint32_t right = std::max((x + 1) * width / side, left + 1);
      Vec3 sum;
      for (size_t row = top; row < bottom; ++row) {
        for (size_t column = left; column < right; ++column) {
          const stbi_uc* pixel = pixels + 3 * (row * width + column);
          sum += channels_of(pixel[0] | pixel[1] << 8U | pixel[2] << 16U);
        }
      }
      image.texels.push_back(to_color(sum / static_cast<float>((bottom - top) * (right - left))));
    }
  }
  return image;
}

std::optional<Image> decode_image(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<size_t>(bytes.size(), max_image_file_bytes));
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) return std::nullopt;
  if (std::max(std::abs(int64_t{width}), std::abs(int64_t{height})) > max_image_side) {
    throw Error("its " + std::to_string(width) + " by " + std::to_string(height) +
                " pixels are past the limit of " + std::to_string(max_image_side) + " a side");
  }
  int channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &channels, 3), stbi_image_free);
  if (!pixels || width < 1 || height < 1) return std::nullopt;
  return resampled(pixels.get(), width, height);
}

}  // namespace

uint32_t DrawnParts::image(const std::string& name, const std::function<std::string()>& read) {
  const auto [entry, is_new] = indices_.try_emplace(name, no_image);
  if (!is_new) return entry->second;
  const std::string label = "the image " + in_quotes(name);
  std::string bytes;
  try {
    bytes = read();
  } catch (const Error& error) {
    left_out.insert(label + " (" + error.what() + ")");
    return no_image;
  }
  std::optional<Image> decoded =
      with_error_context(label, Fault::scenario, [&] { return decode_image(bytes); });
  if (!decoded) {
    left_out.insert(label + " (it is damaged, or not a PNG, JPEG, TGA or BMP file)");
    return no_image;
  }
  if ((texel_count_ += decoded->texels.size()) > max_texels)
    throw Error("its images are past the limit of " + std::to_string(max_texels) + " texels");
  images.push_back(std::move(*decoded));
  return entry->second = static_cast<uint32_t>(images.size() - 1);
}

void DrawnParts::add(const DrawnTriangle& triangle) {
  if (triangles.size() == max_triangles)
    throw Error("it draws more than the limit of " + std::to_string(max_triangles) + " triangles");
  triangles.push_back(triangle);
}

Color from_shares(double red, double green, double blue) {
  const auto channel = [](double share) {
    return share > 0 ? static_cast<float>(255 * std::min(share, 1.0)) : 0;
  };
  return to_color({channel(red), channel(green), channel(blue)});
}

// A gamma of 2 is near enough to sRGB's, and every platform takes a square root alike.
Color from_linear(double red, double green, double blue) {
  return from_shares(std::sqrt(red), std::sqrt(green), std::sqrt(blue));
}

}  // namespace fpssim
