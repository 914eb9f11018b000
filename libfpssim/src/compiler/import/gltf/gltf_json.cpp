#include "compiler/import/gltf/gltf_json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <span>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// A few bytes of text can cost tinygltf hundreds.
constexpr size_t max_objects = 500'000;
constexpr size_t max_values = 4'000'000;

enum class Kind { object, whole, number, text, flag };

struct Member {
  std::string_view parent;  // the key of the object that holds it
  std::string_view key;     // one that ends in _ stands for all that start with it
  Kind kind;
  bool is_list = false;
};

constexpr Member document{"", "glTF", Kind::object};
constexpr auto shape_members = std::to_array<Member>({
    {"glTF", "asset", Kind::object},
    {"glTF", "extensionsUsed", Kind::text, true},
    {"glTF", "extensionsRequired", Kind::text, true},
    {"glTF", "scene", Kind::whole},
    {"glTF", "scenes", Kind::object, true},
    {"glTF", "nodes", Kind::object, true},
    {"glTF", "meshes", Kind::object, true},
    {"glTF", "accessors", Kind::object, true},
    {"glTF", "bufferViews", Kind::object, true},
    {"glTF", "buffers", Kind::object, true},
    {"asset", "version", Kind::text},
    {"asset", "minVersion", Kind::text},
    {"scenes", "nodes", Kind::whole, true},
    {"nodes", "name", Kind::text},
    {"nodes", "mesh", Kind::whole},
    {"nodes", "skin", Kind::whole},
    {"nodes", "children", Kind::whole, true},
    {"nodes", "matrix", Kind::number, true},
    {"nodes", "translation", Kind::number, true},
    {"nodes", "rotation", Kind::number, true},
    {"nodes", "scale", Kind::number, true},
    {"nodes", "weights", Kind::number, true},
    {"nodes", "extensions", Kind::object},
    {"extensions", "EXT_mesh_gpu_instancing", Kind::object},
    {"EXT_mesh_gpu_instancing", "attributes", Kind::object},
    {"meshes", "name", Kind::text},
    {"meshes", "weights", Kind::number, true},
    {"meshes", "primitives", Kind::object, true},
    {"primitives", "mode", Kind::whole},
    {"primitives", "material", Kind::whole},
    {"attributes", "TEXCOORD_", Kind::whole},
    {"attributes", "COLOR_0", Kind::whole},
    {"primitives", "indices", Kind::whole},
    {"primitives", "attributes", Kind::object},
    {"primitives", "extensions", Kind::object},
    {"extensions", "KHR_draco_mesh_compression", Kind::object},
    {"KHR_draco_mesh_compression", "bufferView", Kind::whole},
    {"KHR_draco_mesh_compression", "attributes", Kind::object},
    {"attributes", "POSITION", Kind::whole},
    {"attributes", "TRANSLATION", Kind::whole},
    {"attributes", "ROTATION", Kind::whole},
    {"attributes", "SCALE", Kind::whole},
    {"accessors", "bufferView", Kind::whole},
    {"accessors", "byteOffset", Kind::whole},
    {"accessors", "componentType", Kind::whole},
    {"accessors", "normalized", Kind::flag},
    {"accessors", "count", Kind::whole},
    {"accessors", "type", Kind::text},
    {"accessors", "sparse", Kind::object},
    {"sparse", "count", Kind::whole},
    {"sparse", "indices", Kind::object},
    {"sparse", "values", Kind::object},
    {"indices", "bufferView", Kind::whole},
    {"indices", "byteOffset", Kind::whole},
    {"indices", "componentType", Kind::whole},
    {"values", "bufferView", Kind::whole},
    {"values", "byteOffset", Kind::whole},
    {"bufferViews", "buffer", Kind::whole},
    {"bufferViews", "byteOffset", Kind::whole},
    {"bufferViews", "byteLength", Kind::whole},
    {"bufferViews", "byteStride", Kind::whole},
    {"bufferViews", "extensions", Kind::object},
    {"extensions", "EXT_meshopt_compression", Kind::object},
    {"EXT_meshopt_compression", "buffer", Kind::whole},
    {"EXT_meshopt_compression", "byteOffset", Kind::whole},
    {"EXT_meshopt_compression", "byteLength", Kind::whole},
    {"EXT_meshopt_compression", "byteStride", Kind::whole},
    {"EXT_meshopt_compression", "count", Kind::whole},
    {"EXT_meshopt_compression", "mode", Kind::text},
    {"EXT_meshopt_compression", "filter", Kind::text},
    {"buffers", "byteLength", Kind::whole},
    {"buffers", "uri", Kind::text},
});
constexpr auto pose_members = std::to_array<Member>({
    {"glTF", "skins", Kind::object, true},
    {"skins", "joints", Kind::whole, true},
    {"skins", "inverseBindMatrices", Kind::whole},
    {"attributes", "JOINTS_", Kind::whole},
    {"attributes", "WEIGHTS_", Kind::whole},
    {"primitives", "targets", Kind::object, true},
    {"targets", "POSITION", Kind::whole},
});

const Member* find_member(std::span<const Member> members, std::string_view parent,
                          std::string_view key) {
  const auto found = std::ranges::find_if(members, [&](const Member& member) {
    return member.parent == parent &&
           (member.key.ends_with('_') ? key.starts_with(member.key) : key == member.key);
  });
  return found == members.end() ? nullptr : &*found;
}

bool is_whole(const Json& value) {
  const double number = value.is_number() ? value.get<double>() : -1;
  return number >= 0 && number <= INT32_MAX && number == static_cast<int32_t>(number);
}

// Empty if the value is as it should be.
std::string_view unmet(Kind kind, const Json& value) {
  switch (kind) {
    case Kind::object: return value.is_object() ? "" : "an object";
    case Kind::whole: return is_whole(value) ? "" : "a whole number from 0 to 2147483647";
    case Kind::number: return value.is_number() ? "" : "a number";
    case Kind::text: return value.is_string() ? "" : "text";
    default: return value.is_boolean() ? "" : "true or false";
  }
}

class ShapeFilter final : public Json::json_sax_t {
 public:
  ShapeFilter(std::string_view text, Json& root, bool with_poses)
      : text_(text), root_(root), with_poses_(with_poses) {}

  // The first value of the wrong type. It waits, since another version of glTF would explain it.
  const std::string& problem() const { return problem_; }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*digits*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Json::object()); }
  bool start_array(size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    if (skipped_depth_ > 0) return true;
    const std::string_view parent = levels_.back().member->key;
    next_ = find_member(shape_members, parent, name);
    if (next_ == nullptr && with_poses_) next_ = find_member(pose_members, parent, name);
    key_ = name;
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string& token,
                   const Json::exception& error) override {
    throw Error(describe_syntax_error(text_, bytes_read, token, error));
  }

 private:
  struct Level {
    Json* value;
    const Member* member;
  };

  bool in_list() const { return !levels_.empty() && levels_.back().value->is_array(); }
  const Member* expected() const { return in_list() ? levels_.back().member : next_; }

  // Where the value went, or null if it is not kept.
  Json* keep(Json value) {
    const Member* member = expected();
    if (skipped_depth_ > 0 || member == nullptr || (value.is_null() && !in_list())) return nullptr;
    const bool wants_list = member->is_list && !in_list();
    const std::string_view wanted =
        wants_list ? (value.is_array() ? "" : "a list") : unmet(member->kind, value);
    if (!wanted.empty()) {
      if (problem_.empty()) problem_ = path() + ": expected " + std::string(wanted);
      return nullptr;
    }
    count(value);
    if (member->kind == Kind::whole && !wants_list) value = value.get<uint32_t>();
    if (levels_.empty()) return &(root_ = std::move(value));
    Json& parent = *levels_.back().value;
    return &((in_list() ? parent.emplace_back() : parent[key_]) = std::move(value));
  }

  void count(const Json& value) {
    if (value.is_object()) ++objects_;
    if (++values_ <= max_values && objects_ <= max_objects) return;
    throw Error("the scene is past the limit of " + std::to_string(max_objects) +
                " nodes, meshes and accessors, or " + std::to_string(max_values) + " values");
  }

  bool add(Json value) {
    keep(std::move(value));
    return true;
  }

  bool open(Json container) {
    const Member* member = expected();
    if (Json* kept = keep(std::move(container))) {
      levels_.push_back({kept, member});
    } else {
      ++skipped_depth_;
    }
    return true;
  }

  bool close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      levels_.pop_back();
    }
    return true;
  }

  // Of the value that is being read.
  std::string path() const {
    std::string text;
    for (size_t i = 0; i < levels_.size(); ++i) {
      const bool last = i + 1 == levels_.size();
      if (const Json& value = *levels_[i].value; value.is_array()) {
        text.append("[").append(std::to_string(value.size() - (last ? 0 : 1))).append("]");
      } else {
        text.append(i == 0 ? "" : ".").append(last ? key_ : levels_[i + 1].member->key);
      }
    }
    return printable(text);
  }

  std::string_view text_;
  Json& root_;
  bool with_poses_;
  std::string key_;  // the latest that was read
  std::vector<Level> levels_;
  const Member* next_ = &document;
  size_t skipped_depth_ = 0;
  size_t objects_ = 0;
  size_t values_ = 0;
  std::string problem_;
};

// A file of a later version can be read unless its minVersion says otherwise.
void check_version(const Json& asset) {
  const std::string version = asset.value("version", "");
  if (version.empty()) throw Error("this is JSON but not glTF: it has no asset.version");
  const std::string least = asset.value("minVersion", "");
  const double needed = number_from_text(least).value_or(0);
  if (needed > 2) {
    throw Error("its minVersion is " + in_quotes(least) + ", but only glTF 2.0 is read");
  }
  if (needed == 2 || version == "2" || version.starts_with("2.")) return;
  throw Error("glTF version " + in_quotes(version) + " is not read; export it as glTF 2.0");
}

Json filtered(std::string_view text, bool with_poses) {
  Json root = Json::object();
  ShapeFilter filter(text, root, with_poses);
  Json::sax_parse(text, &filter);
  check_version(root.value("asset", Json::object()));
  if (!filter.problem().empty()) throw Error(filter.problem());
  return root;
}

bool has_pose(const Json& node_or_mesh) {
  const Json weights = node_or_mesh.value("weights", Json());
  return node_or_mesh.contains("skin") ||
         std::any_of(weights.begin(), weights.end(),
                     [](const Json& weight) { return weight != 0; });
}

}  // namespace

Json parse_gltf_json(std::string_view text) {
  Json root = filtered(text, /*with_poses=*/false);
  // Skins and morph targets that nothing uses are no reason to refuse a file.
  for (const char* list : {"nodes", "meshes"}) {
    if (std::any_of(root[list].begin(), root[list].end(), has_pose))
      return filtered(text, /*with_poses=*/true);
  }
  return root;
}

}  // namespace fpssim
