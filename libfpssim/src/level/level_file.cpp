#include "level/level_file.hpp"

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "level/gltf.hpp"
#include "level/obj.hpp"
#include "level/quake.hpp"
#include "schema/limits.hpp"

namespace fpssim {
namespace {

struct Importer {
  std::string_view ending;
  MeshFrame frame;
  void (*add)(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);
};

void add_obj_file(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  add_obj(parts, read_file(file.path, max_file_bytes), frame, file.layers);
}

constexpr MeshFrame y_up{UpAxis::y, 1};
constexpr MeshFrame quake_units{UpAxis::z, 1.0 / 32};
constexpr std::array importers{
    Importer{".obj", y_up, add_obj_file},   Importer{".gltf", y_up, add_gltf},
    Importer{".glb", y_up, add_gltf},       Importer{".bsp", quake_units, add_bsp},
    Importer{".pk3", quake_units, add_pk3}, Importer{".map", quake_units, add_quake_map}};

const Importer& importer_for(const std::string& path) {
  std::string endings;
  for (const Importer& importer : importers) {
    if (lower_case(path).ends_with(importer.ending)) return importer;
    endings.append(endings.empty() ? "" : ", ").append(importer.ending);
  }
  throw Error("this kind of level file is not read; expected a name that ends in " + endings);
}

}  // namespace

void add_level_file(LevelParts& parts, const LevelFile& file) {
  concerning(printable(file.path), Fault::scenario, [&] {
    const Importer& importer = importer_for(file.path);
    const MeshFrame frame{file.up.value_or(importer.frame.up),
                          file.scale.value_or(importer.frame.scale)};
    importer.add(parts, file, frame);
  });
}

}  // namespace fpssim
