#include "level/level_file.hpp"

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "level/obj.hpp"
#include "schema/limits.hpp"

namespace fpssim {
namespace {

struct Importer {
  std::string_view ending;
  MeshFrame frame;
  void (*add)(LevelParts& parts, std::string_view bytes, const MeshFrame& frame, uint32_t layers);
};

constexpr std::array importers{Importer{".obj", {UpAxis::y, 1}, add_obj}};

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
    importer.add(parts, read_file(file.path, max_file_bytes), frame, file.layers);
  });
}

}  // namespace fpssim
