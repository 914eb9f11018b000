#include "compiler/import/quake/quake_assets.hpp"

#include <filesystem>
#include <sstream>

#include "compiler/import/gltf/gltf_uri.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {

Assets::Assets(const std::string& level_path, DrawnParts& drawn) : drawn_(drawn) {
  namespace fs = std::filesystem;
  fs::path folder = fs::path(level_path).parent_path();
  if (lower_case(folder.filename().string()) == "maps") folder = folder.parent_path();
  folder_ = folder.string();
  // As in the game, an archive with a later name wins.
  std::set<std::string> archives;
  std::error_code failure;
  for (fs::directory_iterator at(folder, failure), end; at != end; at.increment(failure)) {
    if (lower_case(at->path().extension().string()) == ".pk3") archives.insert(at->path().string());
  }
  const auto unless_damaged = [&](const std::string& name, const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      drawn_.left_out.insert(in_quotes(name) + " (" + error.what() + ")");
    }
  };
  for (const std::string& archive : archives)
    unless_damaged(fs::path(archive).filename().string(),
                   [&] { add_packed_files(files_, archive); });
  for (const auto& file : files_) {
    if (file.first.starts_with("scripts/") && file.first.ends_with(".shader"))
      unless_damaged(file.first, [&] { read_shaders(file.second()); });
  }
}

// A shader is drawn as one image: its editor's, which stands for all stages, or else its first.
void Assets::read_shaders(std::string_view script) {
  std::istringstream lines(lower_case(script));
  std::string shader;
  int depth = 0;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find("//")));
    for (std::string word, image; words >> word;) {
      if (word == "{" || word == "}") {
        depth = std::max(depth + (word == "{" ? 1 : -1), 0);
      } else if (depth == 0) {
        shader = word;
      } else if (word == "qer_editorimage" && words >> image) {
        images_["editor " + shader] = image;
      } else if (is_one_of(word, {"map", "clampmap"}) && words >> image && image[0] != '$') {
        images_.try_emplace(shader, image);
      }
    }
  }
}

uint32_t Assets::image_of(const std::string& shader) {
  std::vector<std::string> names{shader};
  for (const std::string& key : {"editor " + shader, shader}) {
    if (const auto found = images_.find(key); found != images_.end())
      names.push_back(found->second.substr(0, found->second.rfind('.')));
  }
  return drawn_.image(shader, [&] {
    for (const std::string& name : names) {
      for (const char* ending : {".tga", ".jpg", ".png"}) {
        if (const auto found = files_.find(name + ending); found != files_.end())
          return found->second();
        if (os::kind_of(folder_ + "/" + name + ending) != os::Kind::absent)
          return read_file(path_of_uri(name + ending, folder_ + "/"), max_image_file_bytes);
      }
    }
    throw Error("no archive beside the map holds it");
  });
}

}  // namespace fpssim::quake
