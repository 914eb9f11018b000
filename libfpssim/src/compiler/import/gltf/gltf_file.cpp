#include "compiler/import/gltf/gltf_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/import/gltf/gltf_compression.hpp"
#include "compiler/import/gltf/gltf_json.hpp"
#include "compiler/import/gltf/gltf_uri.hpp"
#include "compiler/support/bytes.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

constexpr uint64_t glb_header_bytes = 12;
constexpr uint64_t chunk_header_bytes = 8;

uint32_t word_at(const File& file, uint64_t offset) {
  const std::string bytes = file.read(offset, sizeof(uint32_t));
  std::string_view rest = bytes;
  return take_number<uint32_t>(rest);
}

void require_bytes(const File& file, uint64_t count) {
  if (file.size() >= count) return;
  throw Error("the file is cut short: it has " + std::to_string(file.size()) + " bytes of " +
              std::to_string(count));
}

std::string read_text(const File& file, uint64_t offset, uint64_t length) {
  if (length > max_json_bytes) {
    throw Error("its JSON is larger than the limit of " + std::to_string(max_json_bytes >> 20U) +
                " MiB; export a .glb, which keeps data out of the JSON");
  }
  return decode_text(file.read(offset, length), BadBytes::replace);
}

void check_required(const std::string& extension) {
  constexpr std::array read{"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", gltf_draco,
                            gltf_meshopt};
  constexpr std::array only_for_show{"material",  "texture",   "image", "light",
                                     "technique", "animation", "audio", "visibility"};
  const std::string name = lower_case(extension);
  const auto is_in_name = [&](const char* word) { return name.find(word) != name.npos; };
  if (std::ranges::count(read, extension) > 0 || std::ranges::any_of(only_for_show, is_in_name))
    return;
  throw Error("it requires the extension " + in_quotes(extension) +
              ", which is not read; export it without that");
}

tinygltf::Model parse_model(Json json) {
  // tinygltf refuses indices with no buffer view, as sparse and Draco's are, but not attributes.
  for (Json& mesh : json["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (!primitive.contains("indices")) continue;
      primitive["attributes"][gltf_indices] = primitive["indices"];
      primitive.erase("indices");
    }
  }
  const std::string text = json.dump();
  tinygltf::TinyGLTF loader;
  // The text names no buffer or image, and without callbacks the library could not open one.
  loader.SetFsCallbacks({});
  loader.SetImageLoader(nullptr, nullptr);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  if (loader.LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), "")) {
    return model;
  }
  constexpr size_t max_shown = 200;
  throw Error("the glTF is damaged: " +
              printable(error.substr(0, std::min(error.find('\n'), max_shown))));
}

// tinygltf knows only a few media types, and the type says nothing about the bytes.
std::vector<unsigned char> decode_data_uri(std::string& uri) {
  constexpr std::string_view mark = ";base64,";
  const size_t at = uri.find(mark);
  if (at == std::string::npos) throw Error("a data URI must be in base64");
  uri.replace(0, at, "data:application/octet-stream");
  std::vector<unsigned char> bytes;
  std::string type;
  tinygltf::DecodeDataURI(&bytes, type, uri, 0, false);
  return bytes;
}

}  // namespace

GltfFile::GltfFile(std::string path) : path_(std::move(path)) {
  Json json = parse_gltf_json(read_json());
  for (const Json& name : json["extensionsRequired"]) check_required(name);
  for (Json& buffer : json["buffers"]) {
    buffers_.push_back({buffer.value("uri", ""), buffer.value("byteLength", uint64_t{0})});
  }
  json.erase("buffers");
  model_ = parse_model(std::move(json));
}

// tinygltf's GLB loader cannot be given the filtered JSON, and refuses meshopt's empty buffers.
std::string GltfFile::read_json() {
  const File file = File::open(path_);
  if (!lower_case(path_).ends_with(".glb")) return read_text(file, 0, file.size());

  constexpr uint64_t json_start = glb_header_bytes + chunk_header_bytes;
  require_bytes(file, json_start);
  if (const std::string head = file.read(0, json_start); !head.starts_with("glTF")) {
    throw Error("this is not a .glb file: it starts with " + in_quotes(head));
  }
  if (const uint32_t version = word_at(file, 4); version != 2) {
    throw Error("GLB version " + std::to_string(version) + " is not read; export it as glTF 2.0");
  }
  require_bytes(file, word_at(file, 8));
  if (file.read(json_start - 4, 4) != "JSON") throw Error("the GLB's first chunk is not JSON");
  const uint64_t json_end = json_start + word_at(file, glb_header_bytes);
  require_bytes(file, json_end);
  const uint64_t data_start = json_end + chunk_header_bytes;
  if (file.size() >= data_start && file.read(data_start - 4, 3) == "BIN") {
    binary_chunk_ = {data_start, word_at(file, json_end)};
    require_bytes(file, data_start + binary_chunk_->length);
  }
  return read_text(file, json_start, json_end - json_start);
}

std::string GltfFile::read_buffer(Buffer& buffer, Chunk part) const {
  if (buffer.uri.empty()) {
    if (!binary_chunk_ || &buffer != buffers_.data()) throw Error("it has no uri and no data");
    if (buffer.length > binary_chunk_->length) throw Error("it is longer than the GLB's data");
    return File::open(path_).read(binary_chunk_->offset + part.offset, part.length);
  }
  if (lower_case(buffer.uri.substr(0, 5)) == "data:") {
    if (buffer.decoded.empty()) buffer.decoded = decode_data_uri(buffer.uri);
    if (buffer.decoded.size() < buffer.length) throw Error("its data URI is cut short or damaged");
    return {reinterpret_cast<const char*>(buffer.decoded.data()) + part.offset,
            static_cast<size_t>(part.length)};
  }
  return with_error_context(in_quotes(buffer.uri), Fault::input, [&] {
    const File file = File::open(path_of_uri(buffer.uri, path_));
    require_bytes(file, buffer.length);
    return file.read(part.offset, part.length);
  });
}

std::string GltfFile::read_uri(std::string uri, uint64_t max_bytes) const {
  if (lower_case(uri.substr(0, 5)) != "data:") return read_file(path_of_uri(uri, path_), max_bytes);
  const std::vector<unsigned char> bytes = decode_data_uri(uri);
  return {bytes.begin(), bytes.end()};
}

void GltfFile::spend(uint64_t bytes) {
  spent_ += bytes;
  if (spent_ <= max_file_bytes) return;
  throw Error("the mesh data is larger than the limit of " + std::to_string(max_file_bytes >> 20U) +
              " MiB");
}

bool GltfFile::is_required(std::string_view extension) const {
  return std::ranges::count(model_.extensionsRequired, extension) > 0;
}

std::string GltfFile::read_part(int index, Chunk part) {
  Buffer& buffer = gltf_item(buffers_, "buffers", index);
  if (part.offset + part.length > buffer.length) throw Error("it runs past the end of its buffer");
  spend(part.length);
  return with_error_context(gltf_place("buffers", index), Fault::input,
                            [&] { return read_buffer(buffer, part); });
}

std::string GltfFile::read_meshopt(const tinygltf::Value& packed) {
  const auto number = [&](const char* key) -> size_t { return packed.Get(key).GetNumberAsInt(); };
  const MeshoptLayout layout{packed.Get("mode").Get<std::string>(),
                             packed.Get("filter").Get<std::string>(), number("count"),
                             number("byteStride")};
  spend(uint64_t{layout.count} * layout.stride);
  return unpack_meshopt(read_part(number("buffer"), {number("byteOffset"), number("byteLength")}),
                        layout);
}

// Where meshopt is optional there is a plain copy, in a file that is often not handed on.
std::string GltfFile::read_view(const tinygltf::BufferView& view) {
  const auto packed = view.extensions.find(gltf_meshopt);
  const bool is_packed = packed != view.extensions.end();
  try {
    if (!is_packed || !is_required(gltf_meshopt))
      return read_part(view.buffer, {view.byteOffset, view.byteLength});
  } catch (const Error&) {
    if (!is_packed) throw;
  }
  return read_meshopt(packed->second);
}

std::string_view GltfFile::view(int index) {
  if (const auto found = views_.find(index); found != views_.end()) return found->second;
  const tinygltf::BufferView& part = gltf_item(model_.bufferViews, "bufferViews", index);
  return views_[index] = with_error_context(gltf_place("bufferViews", index), Fault::input,
                                            [&] { return read_view(part); });
}

}  // namespace fpssim
