#include "compiler/import/obj/obj.hpp"

#include <nlohmann/json.hpp>

#include "compiler/import/importers.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/json.hpp"
#include "support/errors_and_files.hpp"
#include "support/levels.hpp"
#include "support/measures.hpp"

namespace fpssim::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;

const std::string vertices = "v 0 0 0\nv 2 0 0\nv 0 1.5 -3\n";

LevelParts parts_of(const std::string& text) {
  LevelParts parts;
  add_obj(parts, text, {}, 1);
  return parts;
}

TEST(Obj, EveryWayOfWritingATriangleGivesTheSame) {
  for (const std::string& text : {
           vertices + "f 1 2 3",
           vertices + "f -3 -2 -1\nv 9 9 9\n",
           vertices + "vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1\nl 1 2\np 1\ns off\n",
           vertices + "f 1 \\\n 2 \\ \n3 # note\n",
           "f 1 2 3\n" + vertices,
           vertices + "f 1 2\nf 3\nf\nf 1 2 3#note\nf 1/1 3/1\n",
           "v 0 0 0 nan -nan(ind) NaN\nv 2 0 0 1.#QNAN0 -1.#IND00 1.#INF # note\n"
           "v 1e-999 1.5 -3 inf -Infinity 1e999\nvn nan nan nan\nf 1 2 3"s,
           vertices + "v nan nan -1.#IND\nf 1 2 -2",
           "\ufeffv 0 0 0\r\n\tv  +2. 0 0 1\rv 0 15e-1 -3 .5 .5 .5\r\nf 1 2 3\r\n\x1a"s,
           "mtllib missing.mtl\no caf\xe9\n# C:\\maps\\\n" + vertices + "g a\\\nf 1 2 3\n",
           wide_bytes(u"\ufeffv 0 0 0\r\nv 2 0 0\r\nv 0 1.5 -3\r\nf 1 2 3"s, false),
       }) {
    const LevelParts parts = parts_of(text);
    ASSERT_EQ(parts.triangles.size(), 1) << text;
    EXPECT_THAT(parts.triangles[0].corners,
                ElementsAre(WorldPoint{}, WorldPoint{2, 0, 0}, WorldPoint{0, 1.5, -3}));
  }
}

TEST(Obj, WhatCannotBeReadIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"f 1 2 4", "line 4: a face uses vertex 4, but the file has only 3"},
      {"f 0 1 2", "line 4: a face uses vertex 0"},
      {"f 1 2 -4", "line 4: a face uses vertex -4"},
      {"f 1 2 3.5", "line 4: \"3.5\" is not a vertex index"},
      {"f 1 2 99999999999999999999", "is not a vertex index"},
      {"f 1 2 \\\n3\nf 1 2", "line 6: the file ends within a face of 2 corners"},
      {"v 1 2", "line 4: a vertex needs three"},
      {"v 1,5 0 0", "decimal comma"},
      {"v 1 nan 0\nf 1 2 4", "line 5: a face uses vertex 4, which is NaN or infinite"},
      {"v 1 0 1.#QNAN\nf 1 2 4", "NaN or infinite"},
      {"v 1 0 1e999\nf 1 2 4", "NaN or infinite"},
      {"v 1 0 0 v 2 0 0", "line 4: \"v\" is not a number"},
      {"v 1 0 0 1 1 1v 2 0 0", "\"1v\" is not a number"},
      {"v1 0 0", "\"v1\" is not an OBJ statement"},
      {"v 1e5 0 0\nf 1 2 4", "line 5: a corner has the coordinate 100000"},
      {"surf 0 1 0 1 1 2 3", "export a polygon mesh"},
      {"f 1 2\n", "no faces, only points and lines"},
      {"", "no faces"}};
  for (const auto& item : cases) {
    EXPECT_THAT(error_of([&] { parts_of(vertices + item.first); }), HasSubstr(item.second));
  }
}

TEST(Obj, WhatIsLeftOutIsListed) {
  EXPECT_THAT(parts_of(vertices + "f 1 2\nf 1 2 3\ncall roof.obj\n").left_out,
              ElementsAre("points and lines", HasSubstr("\"call\"")));
}

TEST(Obj, ANameMayHoldANumberSign) {
  const auto clips = [](const std::string& keyword, const std::string& pattern) {
    const std::string face = "\nf 1 2 3\n" + keyword;
    LevelParts parts;
    add_obj(parts,
            vertices + keyword + " wall#1_fence" + face + " gate_fence" + face + " wall # _fence" +
                face,
            {}, 1, {{NodeRule::Effect::clip, pattern}});
    std::string marks;
    for (const WorldTriangle& triangle : parts.triangles) marks += triangle.clip ? 'x' : '.';
    return marks;
  };
  for (const char* keyword : {"o", "g"}) {
    EXPECT_EQ(clips(keyword, "*_fence"), "xx.");
    EXPECT_EQ(clips(keyword, "wall"), "x.x");
  }
}

TEST(LevelFile, ObjIsYUpUnlessToldOtherwise) {
  const TemporaryFolder folder;
  replace_file(folder / "A.OBJ", vertices + "f 1 2 3");
  LevelParts parts;
  add_level_file(parts, {folder / "A.OBJ"});
  add_level_file(parts, {folder / "A.OBJ", UpAxis::z, 2, 8});
  EXPECT_EQ(parts.triangles.at(0).corners[2], (WorldPoint{0, 3, 1.5}));
  EXPECT_EQ(parts.triangles.at(1).corners[2], (WorldPoint{0, 3, -6}));
  EXPECT_EQ(parts.triangles.at(1).layers, 8);
}

TEST(LevelFile, ErrorsNameTheFile) {
  LevelParts parts;
  EXPECT_EQ(error_of([&] { add_level_file(parts, {"absent.obj"}); }), "absent.obj: no such file");
  EXPECT_THAT(error_of([&] { add_level_file(parts, {"a.fbx"}); }),
              ::testing::ContainsRegex("^a.fbx: .*\\.obj"));
}

TEST(LevelFile, RealObjFilesMatchTheirManifest) {
  const std::string manifest_path = outside_level("manifest.json");
  if (manifest_path.empty()) GTEST_SKIP() << "the outside levels are missing";
  const Json manifest = parse_json(read_file(manifest_path, max_json_bytes));
  int checked = 0;
  for (const Json& entry : manifest["files"]) {
    const std::string name = entry["file"];
    if (!name.starts_with("obj/")) continue;
    LevelParts parts;
    add_level_file(parts, {outside_level(name), UpAxis::y, entry["scale"].get<double>()});
    EXPECT_EQ(parts.triangles.size(), entry["triangles_in_file"].get<size_t>()) << name;
    for (size_t i = 0; i < 6; ++i) {
      EXPECT_NEAR(limits_of(parts)[i], entry["bounds"][i / 3][i % 3].get<double>(), 1e-3) << name;
    }
    ++checked;
  }
  EXPECT_GE(checked, 4);
}

}  // namespace
}  // namespace fpssim::testing
