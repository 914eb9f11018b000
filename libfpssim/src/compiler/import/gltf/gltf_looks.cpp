#include "compiler/import/gltf/gltf_looks.hpp"

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// An empty object if it is absent.
const Json& member_of(const Json& object, const char* key) {
  static const Json none = Json::object();
  return object.contains(key) ? object[key] : none;
}

}  // namespace

GltfLooks::GltfLooks(GltfFile& file, DrawnParts& drawn)
    : file_(file), drawn_(drawn), json_(Json::parse(file.read_json(), nullptr, false, true)) {}

uint32_t GltfLooks::read_image(size_t index) {
  const Json& image = json_.at("images").at(index);
  const std::string uri = image.value("uri", "");
  const bool is_file = !uri.empty() && lower_case(uri.substr(0, 5)) != "data:";
  return drawn_.image(is_file ? uri : gltf_place("images", static_cast<int>(index)), [&] {
    return uri.empty() ? std::string(file_.view(image.at("bufferView").get<int>()))
                       : file_.read_uri(uri, max_image_file_bytes);
  });
}

GltfLooks::Material GltfLooks::read_material(const Json& json) {
  const Json& surface = member_of(json, "pbrMetallicRoughness");
  Material material{surface.value("baseColorFactor", std::array<double, 3>{1, 1, 1})};
  if (!surface.contains("baseColorTexture")) return material;
  const Json& use = surface["baseColorTexture"];
  const Json& transform = member_of(member_of(use, "extensions"), "KHR_texture_transform");
  material.offset = transform.value("offset", material.offset);
  material.scale = transform.value("scale", material.scale);
  if (transform.value("rotation", 0.0) != 0) drawn_.left_out.insert("the rotation of textures");
  material.uses_second_places = use.value("texCoord", 0) == 1;
  const Json& texture = json_.at("textures").at(use.at("index").get<size_t>());
  material.image = read_image(texture.at("source").get<size_t>());
  return material.image != no_image ? material : Material{};
}

const GltfLooks::Material& GltfLooks::material(int index) {
  const auto [entry, is_new] = materials_.try_emplace(index);
  if (!is_new || index < 0) return entry->second;
  try {
    entry->second = read_material(json_.at("materials").at(static_cast<size_t>(index)));
  } catch (const Json::exception&) {
    drawn_.left_out.insert(gltf_place("materials", index) +
                           " (it is damaged, or its texture needs an extension)");
  }
  return entry->second;
}

FaceLooks GltfLooks::of(const GltfSurface& surface, const std::array<size_t, 3>& vertices) {
  const Material& own = material(surface.material());
  const std::optional<GltfAccessor>& places = surface.places(own.uses_second_places);
  FaceLooks looks{places ? own.image : no_image};
  for (size_t k = 0; k < 3; ++k) {
    if (looks.image != no_image) {
      const GltfAccessor::Element place = (*places)[vertices.at(k)];
      looks.places.at(k) = {static_cast<float>(place[0] * own.scale[0] + own.offset[0]),
                            static_cast<float>(place[1] * own.scale[1] + own.offset[1])};
    }
    if (!own.factor && !surface.colors()) continue;
    const auto [red, green, blue] = own.factor.value_or(std::array<double, 3>{1, 1, 1});
    const GltfAccessor::Element tint =
        surface.colors() ? (*surface.colors())[vertices.at(k)] : GltfAccessor::Element{1, 1, 1, 1};
    looks.colors.at(k) = from_linear(red * tint[0], green * tint[1], blue * tint[2]);
  }
  return looks;
}

}  // namespace fpssim
