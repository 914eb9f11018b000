#include "compiler/import/importers.hpp"

#include <algorithm>
#include <new>

#include "compiler/import/gltf/gltf.hpp"
#include "compiler/import/obj/obj.hpp"
#include "compiler/import/obj/obj_looks.hpp"
#include "compiler/import/quake/quake.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

enum class Family { mesh, quake };

struct Importer {
  std::string_view ending;
  std::string_view magic;  // the first bytes of every such file; text formats have none
  Family family;
  void (*add)(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);
};

void add_obj_file(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  std::optional<ObjLooks> looks;
  if (file.drawn != nullptr) looks.emplace(file.path, *file.drawn);
  add_obj(parts, read_file(file.path, max_file_bytes), frame, file.layers, file.nodes,
          looks ? &*looks : nullptr);
}

constexpr MeshFrame y_up{UpAxis::y, 1};
constexpr MeshFrame quake_units{UpAxis::z, 1.0 / 32};
constexpr std::array importers{Importer{".obj", "", Family::mesh, add_obj_file},
                               Importer{".gltf", "", Family::mesh, add_gltf},
                               Importer{".glb", "glTF", Family::mesh, add_gltf},
                               Importer{".bsp", "IBSP", Family::quake, add_bsp},
                               Importer{".pk3", "PK\3\4", Family::quake, add_pk3},
                               Importer{".map", "", Family::quake, add_quake_map}};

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

void check_content(const std::string& path, const Importer& importer) {
  constexpr std::string_view lfs_pointer = "version https://git-lfs";
  const File file = File::open(path);
  if (file.size() == 0) throw Error("the file is empty");
  if (file.size() > max_file_bytes) {
    throw Error("the file is larger than the limit of " + std::to_string(max_file_bytes >> 20U) +
                " MiB");
  }
  const std::string head = file.read(0, std::min<uint64_t>(file.size(), lfs_pointer.size()));
  if (head == lfs_pointer) {
    throw Error("this is a Git LFS pointer; fetch the real file with git lfs pull");
  }
  for (const Importer& other : importers) {
    if (&other == &importer || other.magic.empty() || !head.starts_with(other.magic)) continue;
    throw Error("this is not a " + std::string(importer.ending) + " file: it starts as a " +
                std::string(other.ending) + " file does; " +
                (other.ending == ".pk3" ? "unpack this zip archive, or rename it" : "rename it"));
  }
}

}  // namespace

bool is_quake_file(const std::string& path) { return importer_for(path).family == Family::quake; }

void add_level_file(LevelParts& parts, const LevelFile& file) {
  with_error_context(printable(file.path), Fault::scenario, [&] {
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
