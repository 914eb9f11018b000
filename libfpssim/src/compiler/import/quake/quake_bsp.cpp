#include <algorithm>
#include <array>

#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/import/quake/quake_lumps.hpp"
#include "compiler/import/quake/quake_tokens.hpp"
#include "compiler/support/bytes.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {
namespace {

constexpr size_t header_bytes = 8 + 17 * 8;

void check_version(std::string_view bytes) {
  if (bytes.empty()) throw Error("the file is empty");
  if (bytes.size() < 8) throw Error("the file is cut short within its header");
  const std::string_view magic = bytes.substr(0, 4);
  const auto first = take_number<int32_t>(bytes);
  const auto version = take_number<int32_t>(bytes);
  if (magic == "IBSP" && (version == 46 || version == 47)) return;
  std::string what = "not a BSP file: it starts with " + in_quotes(magic);
  if (magic == "IBSP") what = "IBSP version " + std::to_string(version);
  if (magic == "IBSP" && version == 38) what = "a Quake II map (IBSP version 38)";
  if (first == 29 || magic == "BSP2" || magic == "2PSB") what = "a compiled Quake I map";
  if (first == 30) what = "a Half-Life map (BSP version 30)";
  if (magic == "VBSP") what = "a Source engine map (VBSP)";
  if (magic == "RBSP" || magic == "FBSP")
    what = "a Raven or Qfusion map (" + printable(magic) + ")";
  throw Error("this is " + what + "; only Quake III's IBSP versions 46 and 47 are read");
}

class BspReader {
 public:
  explicit BspReader(std::string_view file)
      : entities_(file, 0, "entities", 1),
        shaders_(file, 1, "shaders", 72),
        planes_(file, 2, "planes", 16),
        models_(file, 7, "models", 40),
        brushes_(file, 8, "brushes", 12),
        sides_(file, 9, "brush sides", 8),
        vertices_(file, 10, "vertices", 44),
        surfaces_(file, 13, "surfaces", 104) {}

  Source read() {
    Tokens tokens(entities_.bytes().substr(0, entities_.bytes().find('\0')));
    Source source{Game::quake3, with_error_context("its entities", Fault::input, [&] {
                    return read_entities(tokens, [&](Entity&) { tokens.fail(R"(a stray "{")"); });
                  })};
    read_model(source.entities[0], 0, {});
    for (size_t i = 1; i < source.entities.size(); ++i) attach_model(source.entities[i]);
    return source;
  }

 private:
  // An entity whose keys are at fault gets no shape, and is left out later.
  void attach_model(Entity& entity) {
    if (!entity.text("model").starts_with('*')) return;
    const double index = parse_number(entity.text("model").substr(1)).value_or(0);
    if (index < 1 || index >= static_cast<double>(models_.size())) return;
    Point origin;
    try {
      origin = entity.point("origin");
    } catch (const Error&) {
      return;
    }
    entity.model = static_cast<int64_t>(index);
    read_model(entity, entity.model, origin);
  }

  void read_model(Entity& entity, int64_t index, Point origin) {
    constexpr int32_t patch_type = 2;
    constexpr int64_t max_surfaces = 10'000'000;
    const Row model = models_[index];
    if (model.word(7) < 0 || model.word(9) < 0)
      throw Error("the file is damaged: a model has a negative count");
    for (int64_t i = 0; i < model.word(9); ++i)
      entity.brushes.push_back(read_brush(brushes_[model.word(8) + i], origin));
    for (int64_t i = 0; i < model.word(7); ++i) {
      if (++surface_count_ > max_surfaces)
        throw Error("the map is past the limit of " + std::to_string(max_surfaces) + " surfaces");
      const Row surface = surfaces_[model.word(6) + i];
      if (surface.word(2) == patch_type) entity.patches.push_back(read_patch(surface, origin));
    }
  }

  Contents contents(int32_t shader) const {
    return contents_of(shaders_[shader].word<uint32_t>(17));
  }

  Brush read_brush(Row row, Point origin) {
    budget_.take_brush(row.word(1));
    Brush brush{{}, contents(row.word(2))};
    for (int64_t i = 0; i < row.word(1); ++i) {
      const Row plane = planes_[sides_[row.word(0) + i].word(0)];
      const double size = length(plane.point());
      const double distance = plane.word<float>(3);
      if (!(std::abs(size - 1) < 0.01 && std::abs(distance) < 2 * max_extent))
        throw Error("the file is damaged: a plane has no direction, or is out of range");
      const Point normal = plane.point() * (1 / size);
      brush.sides.push_back({normal, distance / size + dot(normal, origin)});
    }
    return brush;
  }

  Patch read_patch(Row row, Point origin) {
    budget_.take_patch(row.word(24), row.word(25));
    Patch patch{row.word<uint32_t>(24), row.word<uint32_t>(25), {}, contents(row.word(0))};
    for (int64_t i = 0; i < int64_t{row.word(24)} * row.word(25); ++i) {
      patch.points.push_back(vertices_[row.word(3) + i].point() + origin);
      if (!is_in_range(patch.points.back()))
        throw Error("the file is damaged: a point of a patch is out of range");
    }
    return patch;
  }

  Lump entities_;
  Lump shaders_;
  Lump planes_;
  Lump models_;
  Lump brushes_;
  Lump sides_;
  Lump vertices_;
  Lump surfaces_;
  Budget budget_;
  int64_t surface_count_ = 0;
};

}  // namespace

Source read_bsp(std::string_view bytes) {
  check_version(bytes);
  if (bytes.size() < header_bytes) throw Error("the file is cut short within its header");
  Source source = BspReader(bytes).read();
  source.bsp = bytes;
  return source;
}

}  // namespace fpssim::quake
