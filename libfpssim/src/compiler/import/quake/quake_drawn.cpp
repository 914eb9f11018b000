#include "compiler/import/quake/quake_drawn.hpp"

#include "compiler/import/quake/quake_assets.hpp"
#include "compiler/import/quake/quake_lumps.hpp"

namespace fpssim::quake {
namespace {

constexpr size_t lightmap_bytes = size_t{3} * lightmap_side * lightmap_side;

// The game brightens light fourfold, and players turn its gamma up. 128 is a texture's own colour.
Color brightened(std::string_view bytes) {
  const auto channel = [&](size_t i) { return static_cast<float>(static_cast<uint8_t>(bytes[i])); };
  const Vec3 light = Vec3{channel(0), channel(1), channel(2)} + splat(4);
  const float most = max(max(light.x, light.y), light.z);
  return to_color(light * (min(24 * std::sqrt(most), 255) / most));
}

struct DrawnVertex {
  Point point;
  Point place;
  Point light_place;
  Point color;
};

DrawnVertex on_curve(const DrawnVertex& a, const DrawnVertex& b, const DrawnVertex& c, double t) {
  const auto mix = [&](Point DrawnVertex::*part) {
    return a.*part * ((1 - t) * (1 - t)) + b.*part * (2 * t * (1 - t)) + c.*part * (t * t);
  };
  return {mix(&DrawnVertex::point), mix(&DrawnVertex::place), mix(&DrawnVertex::light_place),
          mix(&DrawnVertex::color)};
}

class SurfaceReader {
 public:
  SurfaceReader(std::string_view bytes, const LevelFile& file, const MeshFrame& frame)
      : shaders_(bytes, 1, "shaders", 72),
        models_(bytes, 7, "models", 40),
        vertices_(bytes, 10, "vertices", 44),
        indices_(bytes, 11, "indices", 4),
        surfaces_(bytes, 13, "surfaces", 104),
        lightmaps_(bytes, 14, "lightmaps", lightmap_bytes),
        drawn_(*file.drawn),
        assets_(file.path, drawn_),
        layers_(file.layers),
        frame_(frame) {
    for (size_t at = 0; at < lightmaps_.bytes().size(); at += 3)
      drawn_.lightmaps.push_back(brightened(lightmaps_.bytes().substr(at)));
  }

  void add_model(int64_t index, Point origin) {
    origin_ = origin;
    const Row model = models_[index];
    for (int64_t i = 0; i < model.word(7); ++i) add_surface(surfaces_[model.word(6) + i]);
  }

 private:
  // The sky, and what can be seen through, are left open.
  static bool is_opaque(Row shader) {
    constexpr uint32_t sky_or_undrawn = 0x4 | 0x80;
    constexpr uint32_t lava_or_slime = 0x8 | 0x10;
    constexpr uint32_t water_or_fog = 0x20 | 0x40;
    constexpr uint32_t translucent = 0x2000'0000;
    const auto contents = shader.word<uint32_t>(17);
    if ((shader.word<uint32_t>(16) & sky_or_undrawn) != 0) return false;
    if ((contents & lava_or_slime) != 0) return true;
    return (contents & water_or_fog) == 0 &&
           ((contents & translucent) == 0 || contents_of(contents) == Contents::solid);
  }

  void add_surface(Row surface) {
    constexpr int32_t patch_type = 2;
    constexpr int32_t flare_type = 4;
    const Row shader = shaders_[surface.word(0)];
    if (surface.word(2) == flare_type || !is_opaque(shader)) return;
    const std::string_view name = shader.bytes.substr(0, 64);
    looks_ = {assets_.image_of(lower_case(name.substr(0, name.find('\0'))))};
    const bool is_mapped = surface.word(7) >= 0 && surface.word(7) < lightmaps_.size();
    looks_.lighting = is_mapped ? Lighting::lightmap : Lighting::corners;
    looks_.lightmap = is_mapped ? surface.word<uint32_t>(7) : 0;
    const int64_t first = surface.word(3);
    if (surface.word(2) == patch_type) return add_patch(first, surface.word(24), surface.word(25));
    for (int64_t i = 0; i + 2 < surface.word(6); i += 3) {
      const auto corner = [&](int64_t k) {
        return vertex(first + indices_[surface.word(5) + i + k].word(0));
      };
      // The game winds them clockwise.
      add({corner(0), corner(2), corner(1)});
    }
  }

  DrawnVertex vertex(int64_t index) const {
    const Row row = vertices_[index];
    const Vec3 color = channels_of(brightened(row.bytes.substr(40)));
    return {row.point() + origin_,
            {row.word<float>(3), row.word<float>(4)},
            {row.word<float>(5), row.word<float>(6)},
            {color.x, color.y, color.z}};
  }

  void add_patch(int64_t first, int64_t columns, int64_t rows) {
    for (int64_t row = 0; row + 2 < rows; row += 2) {
      for (int64_t column = 0; column + 2 < columns; column += 2) {
        std::array<DrawnVertex, 9> net;
        for (int64_t i = 0; i < 9; ++i)
          net.at(i) = vertex(first + (row + i / 3) * columns + column + i % 3);
        add_piece(net);
      }
    }
  }

  // A direction in which it is straight is not cut.
  void add_piece(const std::array<DrawnVertex, 9>& net) {
    const auto steps = [&](size_t along, size_t across) {
      double bend = 0;
      for (size_t at = 0; at < 3 * across; at += across) {
        const Point middle = (net.at(at).point + net.at(at + 2 * along).point) * 0.5;
        bend = std::max(bend, length(net.at(at + along).point - middle));
      }
      return bend > 12 ? 4 : bend > 0.5 ? 2 : 1;
    };
    const int columns = steps(1, 3);
    const int rows = steps(3, 1);
    const auto at = [&](int column, int row) {
      const auto in_row = [&](size_t i) {
        return on_curve(net.at(i), net.at(i + 1), net.at(i + 2), 1.0 * column / columns);
      };
      return on_curve(in_row(0), in_row(3), in_row(6), 1.0 * row / rows);
    };
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        add({at(column, row), at(column + 1, row), at(column, row + 1)});
        add({at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
      }
    }
  }

  void add(const std::array<DrawnVertex, 3>& corners) {
    const auto narrow = [](Point p) { return to_local({p.x, p.y, p.z}, {}); };
    DrawnTriangle triangle{{}, layers_, looks_};
    for (size_t k = 0; k < 3; ++k) {
      const auto& [point, place, light_place, color] = corners.at(k);
      triangle.corners.at(k) = to_world({point.x, point.y, point.z}, frame_);
      triangle.looks.places.at(k) = {narrow(place).x, narrow(place).y};
      triangle.looks.light_places.at(k) = {narrow(light_place).x, narrow(light_place).y};
      triangle.looks.colors.at(k) = to_color(narrow(color));
    }
    drawn_.add(triangle);
  }

  Lump shaders_;
  Lump models_;
  Lump vertices_;
  Lump indices_;
  Lump surfaces_;
  Lump lightmaps_;
  DrawnParts& drawn_;
  Assets assets_;
  uint32_t layers_;
  MeshFrame frame_;
  Point origin_;
  FaceLooks looks_;  // of the surface that is being read
};

}  // namespace

void add_drawn_surfaces(std::string_view bytes, std::span<const Entity* const> entities,
                        const LevelFile& file, const MeshFrame& frame) {
  SurfaceReader reader(bytes, file, frame);
  reader.add_model(0, {});
  for (const Entity* entity : entities) {
    if (entity->model != 0) reader.add_model(entity->model, entity->point("origin"));
  }
}

}  // namespace fpssim::quake
