
#include "compiler/navbake/polygon_mesh.hpp"

#include <algorithm>

#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "runtime/navigation/polygon.hpp"
#include "runtime/schema/field.hpp"

namespace fpssim {
namespace {

namespace link {
using Row = Link;
constexpr std::array fields{
    FPSSIM_FIELD(kind),     FPSSIM_FIELD(platform), FPSSIM_FIELD(start),   FPSSIM_FIELD(via),
    FPSSIM_FIELD(end),      FPSSIM_FIELD(effect),   FPSSIM_FIELD(ride),    FPSSIM_FIELD(speed),
    FPSSIM_FIELD(takeoff),  FPSSIM_FIELD(coast),    FPSSIM_FIELD(seconds), FPSSIM_FIELD(board_lead),
    FPSSIM_FIELD(exit_lead)};
constexpr RowTable table{"link", fields, sizeof(Row)};
}  // namespace link

namespace gait {
using Row = Gait;
constexpr std::array fields{FPSSIM_FIELD(speed), FPSSIM_FIELD(acceleration),
                            FPSSIM_FIELD(air_acceleration), FPSSIM_FIELD(jump_speed),
                            FPSSIM_FIELD(gravity)};
constexpr RowTable table{"gait", fields, sizeof(Row)};
}  // namespace gait

constexpr bool within(float value, float low) { return value >= low && value <= 1e6F; }

void require(bool condition, const char* problem) {
  if (!condition) throw Error(std::string("the navmesh is damaged: ") + problem);
}

// A number is stored as its low 16 bits, and in a column that is left out if it is all zeros, the
// high 16 bits of the next number. So `no_index` needs no second column either.
std::string high_column(const std::string& name) { return name + ".high"; }

void put_halves(Record& record, const std::string& name, std::span<const uint32_t> values,
                bool keeps_zeros) {
  std::vector<uint16_t> low;
  std::vector<uint16_t> high;
  for (const uint32_t value : values) {
    low.push_back(static_cast<uint16_t>(value));
    high.push_back(static_cast<uint16_t>((value + 1) >> 16U));
  }
  const auto has_any = [](std::span<const uint16_t> halves) {
    return std::ranges::any_of(halves, [](uint16_t half) { return half != 0; });
  };
  if (keeps_zeros || has_any(low)) record.put_array(name, low);
  if (has_any(high)) record.put_array(high_column(name), high);
}

// At least `count` of them.
std::vector<uint32_t> get_halves(const Record& record, const std::string& name, size_t count = 0) {
  std::vector<uint16_t> low = record.array<uint16_t>(name);
  std::vector<uint16_t> high = record.array<uint16_t>(high_column(name));
  low.resize(std::max(low.size(), count));
  high.resize(low.size());
  std::vector<uint32_t> values(low.size());
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = (uint32_t{high[i]} << 16U) + static_cast<uint16_t>(low[i] + 1) - 1;
  return values;
}

constexpr std::array link_polygons{std::pair("link.from", &Link::from),
                                   std::pair("link.to", &Link::to)};

bool is_convex(const Polygon& polygon) {
  for (int edge = 0; edge < polygon.count; ++edge) {
    for (int i = 0; i < polygon.count; ++i) {
      if (leftness(polygon.corners[edge], polygon.edge_end(edge), polygon.corners[i]) > 0) {
        return false;
      }
    }
  }
  return polygon.count >= 3;
}

bool links_back(std::span<const Polygon> polygons, uint32_t index, int edge) {
  const Polygon& polygon = polygons[index];
  const uint32_t neighbour = polygon.neighbours[edge];
  if (neighbour >= polygons.size() || neighbour == index) return false;
  const Polygon& other = polygons[neighbour];
  for (int i = 0; i < other.count; ++i) {
    if (other.neighbours[i] == index && other.corners[i] == polygon.edge_end(edge) &&
        other.edge_end(i) == polygon.corners[edge]) {
      return true;
    }
  }
  return false;
}

void check_numbers(const PolygonMesh& mesh) {
  for (const float value : {mesh.origin.x, mesh.origin.y, mesh.origin.z}) {
    require(within(value, -1e6F), "its origin is out of range");
  }
  const NavBody& body = mesh.body;
  for (const float value : {body.radius, body.height, body.max_step_height, body.max_slope_angle}) {
    require(within(value, 0), "its body is out of range");
  }
  const float least = mesh.polygons.empty() ? 0 : 1e-6F;
  require(within(mesh.cell_size, least) && within(mesh.cell_height, least),
          "its cell size is out of range");
}

void check_indices(const PolygonMesh& mesh) {
  const size_t vertex_count = mesh.vertices.size() / 3;
  require(mesh.vertices.size() % 3 == 0, "its vertex count is wrong");
  require(mesh.polygons.size() % polygon_stride == 0 && polygon_count(mesh) <= max_navmesh_polygons,
          "its polygon count is wrong");
  for (size_t i = 0; i < mesh.vertices.size(); ++i)
    require(mesh.vertices[i] <= (i % 3 == 1 ? 1U << 30U : 1U << 23U), "a vertex is out of range");
  require(
      std::ranges::all_of(mesh.footings, [](FloorFacing f) { return f <= FloorFacing::inside; }),
      "a footing is unknown");
  for (size_t first = 0; first < mesh.polygons.size(); first += polygon_stride) {
    for (const uint32_t index : std::span(&mesh.polygons[first], corners_per_polygon)) {
      require(index < vertex_count || index == no_index, "a polygon uses a missing vertex");
    }
  }
}

void check_polygons(const PolygonMesh& mesh) {
  const std::vector<Polygon> polygons = unpack_polygons(mesh);
  for (uint32_t i = 0; i < polygons.size(); ++i) {
    require(is_convex(polygons[i]), "a polygon is not convex");
    for (int edge = 0; edge < polygons[i].count; ++edge) {
      require(polygons[i].neighbours[edge] == no_index || links_back(polygons, i, edge),
              "a polygon and its neighbour disagree");
    }
  }
}

void check_links(const PolygonMesh& mesh) {
  const Gait& gait = mesh.gait;
  for (const float value :
       {gait.speed, gait.acceleration, gait.air_acceleration, gait.jump_speed, gait.gravity}) {
    require(within(value, 0), "its gait is out of range");
  }
  require(mesh.links.size() <= max_links(polygon_count(mesh)), "it has too many links");
  for (const Link& link : mesh.links) {
    require(link.kind <= LinkKind::swim, "a link is of an unknown kind");
    require(std::max(link.from, link.to) < polygon_count(mesh), "a link uses a missing polygon");
    for (const Vec3 point : {link.start, link.via, link.end, link.effect, link.ride}) {
      require(contains({splat(-1e6F), splat(1e6F)}, point), "a link is out of range");
    }
    for (const float value :
         {link.speed, link.coast, link.seconds, link.board_lead, link.exit_lead}) {
      require(within(value, 0), "a link is out of range");
    }
  }
}

}  // namespace

void remove_faulty_polygons(PolygonMesh& mesh) {
  const std::vector<Polygon> polygons = unpack_polygons(mesh);
  std::vector<uint32_t> new_index(polygons.size(), no_index);
  uint32_t kept = 0;
  for (size_t i = 0; i < polygons.size(); ++i) {
    if (is_convex(polygons[i])) new_index[i] = kept++;
  }
  mesh.footings.resize(polygons.size());
  for (uint32_t i = 0; i < polygons.size(); ++i) {
    if (new_index[i] == no_index) continue;
    uint32_t* const indices = &mesh.polygons[new_index[i] * polygon_stride];
    for (int edge = 0; edge < corners_per_polygon; ++edge) {
      const bool linked = edge < polygons[i].count && links_back(polygons, i, edge);
      indices[edge] = mesh.polygons[i * polygon_stride + edge];
      indices[corners_per_polygon + edge] =
          linked ? new_index[polygons[i].neighbours[edge]] : no_index;
    }
    mesh.footings[new_index[i]] = mesh.footings[i];
  }
  mesh.polygons.resize(kept * polygon_stride);
  mesh.footings.resize(kept);
}

Record to_record(const PolygonMesh& mesh) {
  Record record;
  record.put_value("radius", mesh.body.radius);
  record.put_value("height", mesh.body.height);
  record.put_value("max_step_height", mesh.body.max_step_height);
  record.put_value("max_slope_angle", mesh.body.max_slope_angle);
  record.put_value("collision_mask", mesh.body.collision_mask);
  record.put_array("origin", std::vector{mesh.origin.x, mesh.origin.y, mesh.origin.z});
  record.put_value("cell_size", mesh.cell_size);
  record.put_value("cell_height", mesh.cell_height);
  put_halves(record, "vertices", mesh.vertices, true);
  put_halves(record, "polygons", mesh.polygons, true);
  record.put_array("footings", mesh.footings);
  put_rows(record, gait::table, &mesh.gait, 1);
  put_rows(record, link::table, mesh.links);
  for (const auto& [name, member] : link_polygons) {
    std::vector<uint32_t> column;
    for (const Link& link : mesh.links) column.push_back(link.*member);
    put_halves(record, name, column, false);
  }
  return record;
}

PolygonMesh read_polygon_mesh(const Record& record) {
  const std::vector<float> origin = record.array<float>("origin");
  require(origin.size() == 3, "it has no origin");
  PolygonMesh mesh{
      .body = {record.value<float>("radius"), record.value<float>("height"),
               record.value<float>("max_step_height"), record.value<float>("max_slope_angle"),
               record.value<uint32_t>("collision_mask")},
      .origin = {origin[0], origin[1], origin[2]},
      .cell_size = record.value<float>("cell_size"),
      .cell_height = record.value<float>("cell_height"),
      .vertices = get_halves(record, "vertices"),
      .polygons = get_halves(record, "polygons"),
      .footings = record.array<FloorFacing>("footings"),
      .links = get_rows<Link>(record, link::table)};
  get_rows(record, gait::table, &mesh.gait, 1);
  for (const auto& [name, member] : link_polygons) {
    const std::vector<uint32_t> column = get_halves(record, name, mesh.links.size());
    require(column.size() == mesh.links.size(), "its link count is wrong");
    for (size_t i = 0; i < column.size(); ++i) mesh.links[i].*member = column[i];
  }
  check_numbers(mesh);
  check_indices(mesh);
  check_polygons(mesh);
  check_links(mesh);
  return mesh;
}

std::vector<Polygon> unpack_polygons(const PolygonMesh& mesh) {
  const float height_step = mesh.cell_height / mesh.cell_size;
  std::vector<Polygon> polygons(polygon_count(mesh));
  const uint32_t* indices = mesh.polygons.data();
  for (Polygon& polygon : polygons) {
    for (int i = 0; i < corners_per_polygon && indices[i] != no_index; ++i, ++polygon.count) {
      const uint32_t* vertex = &mesh.vertices[size_t{3} * indices[i]];
      polygon.corners[i] = {static_cast<float>(vertex[0]), static_cast<float>(vertex[2]),
                            static_cast<float>(vertex[1]) * height_step};
      polygon.neighbours[i] = indices[corners_per_polygon + i];
      polygon.bounds = merged(polygon.bounds, polygon.corners[i]);
    }
    indices += 2 * corners_per_polygon;
  }
  return polygons;
}

}  // namespace fpssim
