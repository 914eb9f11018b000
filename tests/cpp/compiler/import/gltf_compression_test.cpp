// Meshes are packed here by Draco and meshoptimizer themselves.
#include <draco/compression/decode.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "compiler/import/importers.hpp"
#include "compiler/support/files.hpp"
#include "runtime/math/random.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

using Point = std::array<float, 3>;
using Corners = std::array<Point, 3>;
using ::testing::UnorderedElementsAreArray;

constexpr const char* draco_name = "KHR_draco_mesh_compression";
constexpr const char* meshopt_name = "EXT_meshopt_compression";

// Both libraries may start a triangle at another corner.
Corners from_least(Corners corners) {
  std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
  return corners;
}

// Hills on a grid, with whole coordinates from 0 to 70.
struct Terrain {
  std::vector<Point> points;
  std::vector<uint32_t> indices;

  Terrain() {
    Random random(1);
    for (uint32_t i = 0; i < 64; ++i) {
      const uint32_t row = i / 8;
      points.push_back({10.0F * (i % 8), 10.0F * row, 1.0F * random.below(20)});
      if (i % 8 < 7 && row < 7)
        indices.insert(indices.end(), {i, i + 1, i + 8, i + 1, i + 9, i + 8});
    }
  }

  template <class Move = std::identity>
  std::vector<Corners> triangles(Move move = {}) const {
    std::vector<Corners> all;
    for (size_t i = 0; i < indices.size(); i += 3) {
      all.push_back(from_least(
          {move(points[indices[i]]), move(points[indices[i + 1]]), move(points[indices[i + 2]])}));
    }
    return all;
  }
};

class CompressedGltf : public ::testing::Test {
 protected:
  Json& primitive() { return gltf["meshes"][0]["primitives"][0]; }

  size_t add(const char* list, const Json& item) {
    gltf[list].push_back(item);
    return gltf[list].size() - 1;
  }

  template <class Item>
  Json store(const std::vector<Item>& items) {
    const size_t offset = data.size();
    data.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
    return {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", data.size() - offset}};
  }

  size_t accessor(const char* type, int component_type, size_t count) {
    return add("accessors", {{"type", type}, {"componentType", component_type}, {"count", count}});
  }

  std::vector<Corners> load() {
    gltf["buffers"][0] = {{"uri", "a.bin"}, {"byteLength", data.size()}};
    replace_file(folder / "a.bin", data);
    replace_file(folder / "a.gltf", gltf.dump());
    LevelParts parts;
    add_level_file(parts, {folder / "a.gltf", UpAxis::z});
    std::vector<Corners> all;
    for (const WorldTriangle& triangle : parts.triangles) {
      Corners corners{};
      std::ranges::transform(triangle.corners, corners.begin(), [](WorldPoint p) {
        return Point{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
      });
      all.push_back(from_least(corners));
    }
    return all;
  }

  std::string load_error() {
    return error_of([&] { load(); });
  }

  // Damage either goes unnoticed or gives one of our errors.
  void expect_to_survive_damage() {
    const std::string whole = data;
    Random random(2);
    int refused = 0;
    for (int i = 0; i < 60; ++i) {
      data = whole;
      data[random.below(data.size())] ^= static_cast<char>(1U << random.below(8));
      refused += load_error() != "no error";
    }
    EXPECT_GT(refused, 0);
  }

  const Terrain terrain;
  const TemporaryFolder folder;
  std::string data;
  Json gltf = Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}]})");
};

class DracoGltf : public CompressedGltf {
 protected:
  DracoGltf() {
    gltf["extensionsRequired"] = {draco_name};
    builder.Start(terrain.indices.size() / 3);
    primitive()["indices"] = accessor("SCALAR", 5125, terrain.indices.size());
    // So that the positions do not have the id 0.
    add_attribute("_OTHER", draco::DT_FLOAT32, 5126, [](Point p) { return Point{p[2], 0, 1}; });
  }

  template <class Value>
  void add_attribute(const std::string& name, draco::DataType type, int component_type,
                     Value value) {
    constexpr int size = std::tuple_size_v<decltype(value(Point{}))>;
    const auto kind =
        name == "POSITION" ? draco::GeometryAttribute::POSITION : draco::GeometryAttribute::GENERIC;
    const int id = builder.AddAttribute(kind, size, type);
    for (uint32_t face = 0; face < terrain.indices.size() / 3; ++face) {
      const auto at = [&](size_t k) {
        return value(terrain.points[terrain.indices[3 * face + k]]);
      };
      builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), at(0).data(), at(1).data(),
                                        at(2).data());
    }
    primitive()["attributes"][name] = accessor(size == 3 ? "VEC3" : "VEC4", component_type, 64);
    primitive()["extensions"][draco_name]["attributes"][name] = id;
  }

  void add_positions() {
    add_attribute("POSITION", draco::DT_FLOAT32, 5126, [](Point p) { return p; });
  }

  void pack() {
    draco::EncoderBuffer buffer;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    primitive()["extensions"][draco_name]["bufferView"] =
        add("bufferViews", store(*buffer.buffer()));
  }

  draco::TriangleSoupMeshBuilder builder;
  draco::Encoder encoder;
};

TEST_F(DracoGltf, ExactPositionsComeBackAsAListEvenFromAStrip) {
  add_positions();
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  pack();
  EXPECT_EQ(load(), terrain.triangles());
  primitive()["mode"] = 5;
  EXPECT_EQ(load(), terrain.triangles());
}

TEST_F(DracoGltf, QuantizedPositionsAreThoseThatDracoGives) {
  add_positions();
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 11);
  pack();
  draco::DecoderBuffer buffer;
  buffer.Init(data.data(), data.size());
  const auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer).value();
  const auto* positions = mesh->GetNamedAttribute(draco::GeometryAttribute::POSITION);
  const std::vector<Corners> loaded = load();
  ASSERT_EQ(loaded.size(), terrain.indices.size() / 3);
  for (uint32_t face = 0; face < loaded.size(); ++face) {
    Corners expected{};
    for (size_t k = 0; k < 3; ++k)
      positions->GetMappedValue(mesh->face(draco::FaceIndex(face))[k], expected[k].data());
    for (size_t k = 0; k < 3; ++k) {
      EXPECT_THAT(loaded[face][k],
                  ::testing::Pointwise(::testing::FloatEq(), from_least(expected)[k]));
    }
  }
}

TEST_F(DracoGltf, WholePositionsAreNormalizedAsTheirAccessorSays) {
  add_attribute("POSITION", draco::DT_INT16, 5122, [](Point p) {
    return std::array{static_cast<int16_t>(p[0] - 30), static_cast<int16_t>(p[1]),
                      static_cast<int16_t>(p[2])};
  });
  pack();
  const auto expected = terrain.triangles([](Point p) { return Point{p[0] - 30, p[1], p[2]}; });
  EXPECT_THAT(load(), UnorderedElementsAreArray(expected));
  gltf["accessors"].back()["normalized"] = true;
  gltf["nodes"][0]["scale"] = {32767, 32767, 32767};
  EXPECT_THAT(load(), UnorderedElementsAreArray(expected));
}

TEST_F(DracoGltf, JointsAndWeightsAreUnpackedToo) {
  add_positions();
  add_attribute("JOINTS_0", draco::DT_UINT8, 5121, [](Point p) {
    return std::array<uint8_t, 4>{0, p[0] > 35};
  });
  add_attribute("WEIGHTS_0", draco::DT_FLOAT32, 5126, [](Point) {
    return std::array<float, 4>{0, 1};
  });
  encoder.SetAttributeQuantization(draco::GeometryAttribute::GENERIC, 8);
  pack();
  gltf["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 5]}])");
  gltf["skins"][0]["joints"] = {1, 2};
  EXPECT_THAT(load(), UnorderedElementsAreArray(terrain.triangles([](Point p) {
                return Point{p[0], p[1], p[0] > 35 ? p[2] + 5 : p[2]};
              })));
}

TEST_F(DracoGltf, APlainCopyIsPreferredOnlyWhereDracoIsOptional) {
  add_positions();
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 6);
  pack();
  const std::vector<Corners> rounded = load();
  gltf.erase("extensionsRequired");
  EXPECT_EQ(load(), rounded);
  gltf["accessors"][0]["bufferView"] = add("bufferViews", store(terrain.indices));
  gltf["accessors"][2]["bufferView"] = add("bufferViews", store(terrain.points));
  EXPECT_EQ(load(), terrain.triangles());
  gltf["extensionsRequired"] = {draco_name};
  EXPECT_EQ(load(), rounded);
}

TEST_F(DracoGltf, FaultsAreNamed) {
  add_positions();
  pack();
  const Json whole = gltf;
  gltf["bufferViews"][0]["byteLength"] = data.size() / 2;
  EXPECT_THAT(load_error(), HasSubstr("nodes[0]: its Draco data is damaged"));
  gltf = whole;
  primitive()["extensions"][draco_name]["attributes"]["POSITION"] = 9;
  EXPECT_THAT(load_error(), HasSubstr("has no attribute 9"));
  primitive()["extensions"][draco_name].erase("bufferView");
  EXPECT_THAT(load_error(), HasSubstr("needs a bufferView"));
  gltf = whole;
  expect_to_survive_damage();
}

class MeshoptGltf : public CompressedGltf {
 protected:
  MeshoptGltf() {
    gltf["extensionsRequired"] = {meshopt_name, "KHR_mesh_quantization"};
    gltf["buffers"][1]["byteLength"] = 1 << 20;
    primitive()["indices"] = accessor("SCALAR", 5123, terrain.indices.size());
    primitive()["attributes"]["POSITION"] = accessor("VEC3", 5126, terrain.points.size());
    // Only the later version of the index encoding is allowed in glTF.
    meshopt_encodeIndexVersion(1);
    meshopt_encodeVertexVersion(0);
    pack_indices("TRIANGLES", 2);
    pack_vertices(1, terrain.points, "NONE");
  }

  void attach(size_t to, const std::vector<uint8_t>& bytes, Json layout) {
    const size_t length = layout["count"].get<size_t>() * layout["byteStride"].get<size_t>();
    Json view{{"buffer", 1}, {"byteLength", length}};
    if (layout["mode"] == "ATTRIBUTES") view["byteStride"] = layout["byteStride"];
    layout.update(store(bytes));
    view["extensions"][meshopt_name] = layout;
    gltf["accessors"][to]["bufferView"] = add("bufferViews", view);
  }

  void pack_indices(const std::string& mode, int stride) {
    const std::vector<uint32_t>& indices = terrain.indices;
    std::vector<uint8_t> bytes(9999);
    bytes.resize(mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(bytes.data(), bytes.size(),
                                                                 indices.data(), indices.size())
                                     : meshopt_encodeIndexSequence(bytes.data(), bytes.size(),
                                                                   indices.data(), indices.size()));
    attach(0, bytes, {{"mode", mode}, {"count", indices.size()}, {"byteStride", stride}});
    gltf["accessors"][0]["componentType"] = stride == 2 ? 5123 : 5125;
  }

  template <class Item>
  void pack_vertices(size_t to, const std::vector<Item>& items, const char* filter) {
    std::vector<uint8_t> bytes(9999);
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), items.data(), items.size(),
                                            sizeof(Item)));
    attach(to, bytes,
           {{"mode", "ATTRIBUTES"},
            {"filter", filter},
            {"count", items.size()},
            {"byteStride", sizeof(Item)}});
  }
};

TEST_F(MeshoptGltf, BothKindsOfIndicesAreUnpacked) {
  for (const char* mode : {"TRIANGLES", "INDICES"}) {
    for (const int stride : {2, 4}) {
      pack_indices(mode, stride);
      EXPECT_EQ(load(), terrain.triangles()) << mode << stride;
    }
  }
}

TEST_F(MeshoptGltf, QuantizedPositionsAreScaledByTheirNode) {
  std::vector<std::array<uint16_t, 4>> stored(terrain.points.size());
  for (size_t i = 0; i < 3 * stored.size(); ++i)
    stored[i / 3][i % 3] = 64 * terrain.points[i / 3][i % 3];
  pack_vertices(1, stored, "NONE");
  gltf["accessors"][1]["componentType"] = 5123;
  gltf["nodes"][0]["scale"] = {1.0 / 64, 1.0 / 64, 1.0 / 64};
  EXPECT_EQ(load(), terrain.triangles());
}

TEST_F(MeshoptGltf, FiltersAreUndone) {
  // The extension's exponential form: the top byte is the exponent, here -2.
  std::vector<std::array<uint32_t, 3>> stored(terrain.points.size());
  for (size_t i = 0; i < 3 * stored.size(); ++i) {
    stored[i / 3][i % 3] = 0xfe000000U | static_cast<uint32_t>(4 * terrain.points[i / 3][i % 3]);
  }
  pack_vertices(1, stored, "EXPONENTIAL");

  const std::array<float, 4> half_turn{0, 0, 1, 0};
  std::vector<std::array<int16_t, 4>> rotations(1);
  meshopt_encodeFilterQuat(rotations.data(), 1, 8, 12, half_turn.data());
  const size_t rotation = accessor("VEC4", 5122, 1);
  gltf["accessors"][rotation]["normalized"] = true;
  pack_vertices(rotation, rotations, "QUATERNION");
  gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"] = rotation;
  EXPECT_EQ(load(), terrain.triangles([](Point p) { return Point{-p[0], -p[1], p[2]}; }));
}

TEST_F(MeshoptGltf, AnOptionalPlainCopyMayBeMissing) {
  gltf.erase("extensionsRequired");
  gltf["buffers"][1]["uri"] = "missing.bin";
  EXPECT_EQ(load(), terrain.triangles());
  gltf["bufferViews"][1].update(store(terrain.points));
  gltf["bufferViews"][1]["extensions"][meshopt_name]["byteLength"] = 1;
  EXPECT_EQ(load(), terrain.triangles());
}

TEST_F(MeshoptGltf, FaultsAreNamed) {
  const Json whole = gltf;
  const std::vector<std::pair<Json, std::string>> cases{
      {{{"byteLength", 40}}, "bufferViews[1]: its meshopt data is damaged"},
      {{{"byteLength", 99999}}, "runs past the end of its buffer"},
      {{{"byteStride", 6}}, "64 elements of 6 bytes"},
      {{{"byteStride", 260}}, "64 elements of 260 bytes"},
      {{{"mode", "TRIANGLES"}, {"byteStride", 4}}, "no mode \"TRIANGLES\""},
      {{{"filter", "QUATERNION"}}, "with the filter \"QUATERNION\""},
      {{{"count", INT32_MAX}}, "larger than the limit"},
      {{{"count", -1}}, "count: expected a whole number"}};
  for (const auto& [change, message] : cases) {
    gltf["bufferViews"][1]["extensions"][meshopt_name].update(change);
    EXPECT_THAT(load_error(), HasSubstr(message));
    gltf = whole;
  }
  expect_to_survive_damage();
}

}  // namespace
}  // namespace fpssim::testing
