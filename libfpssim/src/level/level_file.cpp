#include "level/level_file.hpp"

#include <algorithm>
#include <new>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "level/gltf.hpp"
#include "level/level_sniffing.hpp"
#include "level/obj.hpp"
#include "level/quake.hpp"
#include "schema/limits.hpp"

namespace fpssim {
namespace {

enum class Family { mesh, quake };
enum class Content { text, binary };

struct Importer {
  std::string_view ending;
  Family family;
  Content content;
  void (*add)(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);
};

void add_obj_file(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  add_obj(parts, read_file(file.path, max_file_bytes), frame, file.layers, file.nodes);
}

constexpr MeshFrame y_up{UpAxis::y, 1};
constexpr MeshFrame quake_units{UpAxis::z, 1.0 / 32};
constexpr std::array importers{Importer{".obj", Family::mesh, Content::text, add_obj_file},
                               Importer{".gltf", Family::mesh, Content::text, add_gltf},
                               Importer{".glb", Family::mesh, Content::binary, add_gltf},
                               Importer{".bsp", Family::quake, Content::binary, add_bsp},
                               Importer{".pk3", Family::quake, Content::binary, add_pk3},
                               Importer{".map", Family::quake, Content::text, add_quake_map}};

const Importer& importer_for(const std::string& path) {
  std::string endings;
  for (const Importer& importer : importers) {
    if (lower_case(path).ends_with(importer.ending)) return importer;
    endings.append(endings.empty() ? "" : ", ").append(importer.ending);
  }
  throw Error("this kind of level file is not read; expected a name that ends in " + endings);
}

void check_options(const LevelFile& file, const Importer& importer) {
  if (!file.nodes.empty() && importer.family != Family::mesh) {
    throw Error(R"("nodes" applies only to .obj, .gltf and .glb files)");
  }
  if (!file.entities && importer.family != Family::quake) {
    throw Error(R"("entities" applies only to .bsp, .pk3 and .map files)");
  }
  if (file.map && importer.ending != ".pk3") throw Error(R"("map" applies only to .pk3 files)");
}

std::string advice_for(const SniffedFile& kind) {
  if (kind.ending.empty()) return std::string(kind.advice);
  const std::string renaming = "give it a name that ends in " + std::string(kind.ending);
  return kind.ending == ".pk3" ? "unpack it or, if it holds Quake III maps, " + renaming : renaming;
}

// Looks only at the start, so that a wrong file of any size is refused at once.
void check_content(const std::string& path, const Importer& importer) {
  constexpr uint64_t head_bytes = 4096;
  const File file = File::open(path);
  if (file.size() == 0) throw Error("the file is empty");
  if (file.size() > max_file_bytes) {
    throw Error("the file is larger than the limit of " + std::to_string(max_file_bytes >> 20U) +
                " MiB");
  }
  const std::string head = file.read(0, std::min(file.size(), head_bytes));
  const std::optional<SniffedFile> kind = sniff_file(head);
  const std::string wrong =
      "this is not a " + std::string(importer.ending) + " file: it looks like ";
  if (kind && kind->ending != importer.ending) {
    throw Error(wrong + std::string(kind->name) + "; " + advice_for(*kind));
  }
  if (!kind && importer.content == Content::text && looks_binary(head)) {
    throw Error(wrong + "binary data, not text");
  }
}

}  // namespace

void add_level_file(LevelParts& parts, const LevelFile& file) {
  concerning(printable(file.path), Fault::scenario, [&] {
    const Importer& importer = importer_for(file.path);
    check_options(file, importer);
    check_content(file.path, importer);
    const MeshFrame usual = importer.family == Family::mesh ? y_up : quake_units;
    try {
      importer.add(parts, file, {file.up.value_or(usual.up), file.scale.value_or(usual.scale)});
    } catch (const std::bad_alloc&) {
      throw Error("the file is too large for the memory that is available");
    }
  });
}

}  // namespace fpssim
