#include "level/level_sniffing.hpp"

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace fpssim {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  SniffedFile kind;
};

constexpr std::string_view convert = "export it as glTF or OBJ";
constexpr std::string_view unpack = "unpack it first";
constexpr SniffedFile bsp{"a BSP map", ".bsp"};
constexpr SniffedFile zip{"a zip archive", ".pk3"};
constexpr SniffedFile fbx{"an FBX file", "", convert};
constexpr SniffedFile usd{"a USD file", "", convert};
constexpr SniffedFile wad{"a Doom WAD", "", convert};
constexpr SniffedFile html{"an HTML page", "", "download the raw file, not the page that shows it"};
constexpr SniffedFile obj{"an OBJ file", ".obj"};

constexpr auto binary_signatures = std::to_array<Signature>({
    {"glTF", {"a GLB file", ".glb"}},
    {"IBSP", bsp},
    {"RBSP", bsp},
    {"VBSP", bsp},
    {"BSP2", bsp},
    {"\x1d\0\0\0"sv, bsp},
    {"\x1e\0\0\0"sv, bsp},
    {"PK\x03\x04", zip},
    {"PK\x05\x06", zip},
    {"\x1f\x8b", {"a gzip archive", "", unpack}},
    {"\x28\xb5\x2f\xfd", {"a zstd archive", "", "unpack it, or export it if it is a .blend"}},
    {"7z\xbc\xaf", {"a 7-Zip archive", "", unpack}},
    {"Rar!", {"a RAR archive", "", unpack}},
    {"PACK", {"a Quake PAK archive", "", unpack}},
    {"IWAD", wad},
    {"PWAD", wad},
    {"Kaydara FBX", fbx},
    {"; FBX", fbx},
    {"PXR-USDC", usd},
    {"#usda", usd},
    {"BLENDER", {"a Blender file", "", convert}},
    {"\x89PNG", {"a PNG image", "", convert}},
    {"\xff\xd8\xff", {"a JPEG image", "", convert}},
});

// In lower case, after any blank lines and comments.
constexpr auto text_signatures = std::to_array<Signature>({
    {"version https://git-lfs", {"a Git LFS pointer", "", "fetch the real file with git lfs pull"}},
    {"<!doctype html", html},
    {"<html", html},
    {"<?xml", {"an XML file", "", convert}},
    {"ply\n", {"a PLY file", "", convert}},
    {"solid ", {"an STL file", "", convert}},
    {"newmtl ", {"an OBJ material library", "", "name the .obj file that goes with it"}},
    {"mtllib ", obj},
    {"o ", obj},
    {"g ", obj},
    {"v ", obj},
});

std::string_view from(std::string_view text, size_t at) {
  return text.substr(std::min(at, text.size()));
}

std::string_view after_comments(std::string_view text) {
  while (true) {
    text = from(text, text.find_first_not_of(" \t\n"));
    if (!text.starts_with('#') && !text.starts_with("//")) return text;
    text = from(text, text.find('\n'));
  }
}

// Both start with a brace and a quoted key, which only JSON follows with a colon.
std::optional<SniffedFile> json_or_map(std::string_view text) {
  text = after_comments(text.substr(1));
  if (!text.starts_with('"')) return std::nullopt;
  text = after_comments(from(from(text, text.find('"', 1)), 1));
  if (text.starts_with(':')) return SniffedFile{"JSON, as glTF is", ".gltf"};
  if (text.starts_with('"')) return SniffedFile{"a Quake map source", ".map"};
  return std::nullopt;
}

}  // namespace

std::optional<SniffedFile> sniff_file(std::string_view head) {
  for (const Signature& signature : binary_signatures) {
    if (head.starts_with(signature.start)) return signature.kind;
  }
  const std::string decoded = lower_case(decode_text(head, BadBytes::replace));
  const std::string_view text = after_comments(decoded);
  for (const Signature& signature : text_signatures) {
    if (text.starts_with(signature.start)) return signature.kind;
  }
  return text.starts_with('{') ? json_or_map(text) : std::nullopt;
}

bool looks_binary(std::string_view head) {
  std::string text = decode_text(head, BadBytes::replace);
  // Old tools pad a text's end with zeros.
  const size_t last = text.find_last_not_of('\0');
  if (last == std::string::npos) return !text.empty();
  text.resize(last + 1);
  return std::ranges::any_of(text, [](unsigned char c) { return c < '\t'; });
}

}  // namespace fpssim
