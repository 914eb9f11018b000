#include "compiler/import/importers.hpp"
#include "runtime/math/random.hpp"
#include "runtime/motion/stress/block.hpp"
#include "runtime/motion/stress/stress.hpp"
#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

class Clutter {
 public:
  explicit Clutter(uint64_t seed) : random_(seed) {}

  Stage build() {
    add_ground(random_.below(2) == 0 ? 0 : draw(0, 1.5));
    add_block({-half, -half, -2}, {half, half, 6});
    for (int i = 0; i < 40; ++i) {
      origin_ = {draw(-half, half), draw(-half, half), 0};
      yaw_ = random_.below(3) == 0 ? 90 * random_.below(4) : draw(0, 360);
      tilt_ = random_.below(4) == 0 ? draw(0, 90) : 0;
      add_any();
    }
    return stage_;
  }

 private:
  static constexpr int half = 8;

  double draw(float low, float high) { return random_.between(low, high); }

  Point placed(Point p) const {
    const Point tilted = turned({p.x, p.z, 0}, tilt_);
    return origin_ + turned({tilted.x, p.y, tilted.y}, yaw_);
  }
  void add_quad(Point a, Point b, Point c, Point d) {
    stage_.quad(placed(a), placed(b), placed(c), placed(d));
  }

  void add_ground(double roughness) {
    const uint64_t key = random_.bits();
    const auto corner = [&](int x, int y) {
      return Point{1.0 * x, 1.0 * y, -roughness * Random(key + 100 * x + y).unit()};
    };
    for (int x = -half; x < half; x += 2) {
      for (int y = -half; y < half; y += 2) {
        add_quad(corner(x, y), corner(x + 2, y), corner(x + 2, y + 2), corner(x, y + 2));
      }
    }
  }

  void add_block(Point a, Point b) {
    for (const Point& p : {a, b}) {
      add_quad({p.x, a.y, a.z}, {p.x, b.y, a.z}, {p.x, b.y, b.z}, {p.x, a.y, b.z});
      add_quad({a.x, p.y, a.z}, {b.x, p.y, a.z}, {b.x, p.y, b.z}, {a.x, p.y, b.z});
      add_quad({a.x, a.y, p.z}, {b.x, a.y, p.z}, {b.x, b.y, p.z}, {a.x, b.y, p.z});
    }
  }

  void add_stairs() {
    const Point step{draw(0.15F, 0.5F), draw(0.5F, 3), draw(0.05F, 0.35F)};
    for (int i = 0; i < 5; ++i) {
      add_block({step.x * i, 0, 0}, {step.x * (i + 1), step.y, step.z * (i + 1)});
    }
  }

  // A spike or a pit.
  void add_cone(double tip, double rim) {
    const int sides = 3 + static_cast<int>(random_.below(5));
    const Point spoke{draw(0.3F, 1.5F), 0, rim};
    for (int i = 0; i < sides; ++i) {
      stage_.facets.push_back({placed({0, 0, tip}), placed(turned(spoke, 360.0 * i / sides)),
                               placed(turned(spoke, 360.0 * (i + 1) / sides))});
    }
  }

  void add_any() {
    const Point size{draw(0.05F, 3), draw(0.05F, 3), draw(0.3F, 3)};
    const auto anywhere = [&] { return placed({draw(-2, 2), draw(-2, 2), draw(-1, 3)}); };
    switch (random_.below(8)) {
      case 0: return add_block({0, 0, -1}, size);
      case 1: return add_block({0, 0, -1}, {size.x, size.y, draw(0.01F, 0.45F)});
      case 2: return add_block({0, 0, size.z}, size + Point{0, 0, 0.2});
      case 3: return add_stairs();
      case 4: return add_cone(size.z, 0);
      case 5: return add_cone(0, size.z);
      case 6: return add_quad({}, {size.x, 0, size.z}, size, {0, size.y, 0});
      default: stage_.facets.push_back({anywhere(), anywhere(), anywhere()});
    }
  }

  Random random_;
  Stage stage_;
  Point origin_;
  double yaw_ = 0;
  double tilt_ = 0;
};

class Furniture {
 public:
  explicit Furniture(uint64_t seed) : random_(~seed) {}

  // Towers for the ladders go on the stage.
  std::string build(Stage& stage) {
    for (int i = 0; i < 4; ++i) add_tower(stage);
    for (int i = 0; i < 3; ++i)
      add_zone("ladder", {anywhere(), draw({0.1, 0.1, 1}, {2, 2, 6}), draw(0, 360)});
    for (int i = 0; i < 3; ++i) {
      add_zone("water", {anywhere() - Point{0, 0, random_.below(4) == 0 ? -1.0 : 2.0},
                         draw({3, 3, 2}, {9, 9, 6}), draw(0, 360)});
    }
    for (int i = 0; i < 9; ++i) add_prop({-5.0 + 5 * (i % 3), -5.0 + 5 * std::floor(i / 3.0), 4.6});
    for (int i = 0; i < 4; ++i) add_platform();
    return R"("zones":[)" + zones_ + R"(],"props":[)" + props_ + R"(],"platforms":[)" + platforms_ +
           "]";
  }

 private:
  double draw(double low, double high) { return low + (high - low) * random_.unit(); }
  Point draw(Point low, Point high) {
    return {draw(low.x, high.x), draw(low.y, high.y), draw(low.z, high.z)};
  }
  Point anywhere() { return draw({-7, -7, 0}, {7, 7, 0}); }

  static std::string form_of(const Block& block) {
    return R"("position":)" + written(block.position) + R"(,"size":)" + written(block.size) +
           R"(,"yaw":)" + written(block.yaw);
  }
  void add_zone(const std::string& kind, const Block& block) {
    append(zones_, R"({"kind":")" + kind + "\"," + form_of(block) + "}");
  }

  // A wall that may lean, with a ledge behind its top and a ladder that ends thereabouts.
  void add_tower(Stage& stage) {
    const Point foot = anywhere() - Point{0, 0, 1.5};
    const double yaw = draw(0, 360);
    const double height = draw(2.5, 5);
    const double lean = random_.below(2) == 0 ? 0 : draw(-0.3, 1.5);
    const auto at = [&](double x, double y, double z) { return foot + turned({x, y, z}, yaw); };
    stage.quad(at(0, -1, 0), at(0, 1, 0), at(lean, 1, height), at(lean, -1, height));
    stage.quad(at(lean, -1, height), at(lean, 1, height), at(lean + 1.5, 1, height),
               at(lean + 1.5, -1, height));
    add_zone(
        "ladder",
        {at(lean / 2, 0, 0), {std::abs(lean) + 0.2, draw(0.5, 2), height + draw(-0.4, 0.6)}, yaw});
  }

  void add_prop(Point position) {
    const std::string form =
        random_.below(4) == 0
            ? R"("shape":"sphere","position":)" + written(position) + R"(,"radius":)" +
                  written(draw(0.2, 0.6))
            : form_of({position, draw({0.2, 0.2, 0.1}, {1.5, 1.5, 1.2}), draw(0, 360)});
    append(props_, "{" + form + R"(,"mass":)" + written(std::pow(10, draw(0, 2))) + "}");
  }

  // It starts below the props.
  void add_platform() {
    const Point low = anywhere() + Point{0, 0, draw(-1, 2)};
    const Point way =
        random_.below(2) == 0 ? Point{0, 0, draw(1, 3)} : draw({-4, -4, -1}, {4, 4, 1});
    append(platforms_, R"({"min":)" + written(low) + R"(,"max":)" +
                           written(low + draw({0.1, 1, 0.05}, {3, 3, 2})) + R"(,"waypoints":[)" +
                           written(way) + R"(],"speed":)" + written(draw(0.3, 3)) + R"(,"wait":)" +
                           written(draw(0, 1)) + "}");
  }

  Random random_;
  std::string zones_;
  std::string props_;
  std::string platforms_;
};

std::string as_json_text(const std::string& text) {
  std::string out = "\"";
  for (const char c : text) out += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return out + '"';
}

}  // namespace

StressLevel cluttered_level(uint64_t seed) {
  const Stage stage = Clutter(seed).build();
  return {stage.json(0), stage.facets, {{-3, 0, 0}, {3, 2, 0}, {3.5, 2.5, 0}}};
}

StressLevel furnished_level(uint64_t seed) {
  Stage stage = Clutter(seed).build();
  const std::string objects = Furniture(seed).build(stage);
  return {stage.json(0), stage.facets, {{-3, 0, 0}, {3, 2, 0}}, objects};
}

StressLevel level_from_file(const std::string& path, std::optional<double> scale) {
  LevelParts parts;
  const bool is_map = path.ends_with(".map") || path.ends_with(".bsp") || path.ends_with(".pk3");
  add_level_file(parts, {.path = path, .scale = scale, .entities = !is_map});
  StressLevel level{R"({"navmesh":false,"file":)" + as_json_text(path) +
                    (is_map ? R"(,"entities":false)" : "") +
                    (scale ? R"(,"scale":)" + written(*scale) : "") + "}"};
  for (const WorldTriangle& triangle : parts.triangles) {
    const auto& [a, b, c] = triangle.corners;
    level.facets.push_back({Point{a.x, a.y, a.z}, Point{b.x, b.y, b.z}, Point{c.x, c.y, c.z}});
  }
  return level;
}

}  // namespace fpssim::testing
