#include "runtime/sense/debug_draw.hpp"

#include "runtime/motion/probes.hpp"
#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

namespace color {
constexpr uint32_t red = 0xff0000;
constexpr uint32_t green = 0x00ff00;
constexpr uint32_t blue = 0x0000ff;
constexpr uint32_t yellow = 0xffff00;
constexpr uint32_t cyan = 0x00ffff;
constexpr uint32_t magenta = 0xff00ff;
constexpr uint32_t orange = 0xff8000;
constexpr uint32_t grey = 0x808080;
constexpr uint32_t white = 0xffffff;
constexpr uint32_t black = 0x000000;
}  // namespace color

uint32_t color_of(Action action) {
  switch (action) {
    case Action::guard:
    case Action::stand: return color::blue;
    case Action::investigate:
    case Action::chase:
    case Action::follow:
    case Action::charge: return color::yellow;
    case Action::attack:
    case Action::fight: return color::red;
    case Action::take_cover:
    case Action::flee: return color::orange;
    default: return color::cyan;
  }
}

class DebugDrawer {
 public:
  DebugDrawer(const SimView& sim, uint32_t kinds, Sink<fps_drawing> out)
      : sim_(sim), kinds_(kinds), out_(out) {}

  void draw() {
    for (uint32_t slot = 0; slot < sim_.slot_count(); ++slot) {
      if (!sim_.actor(slot).alive()) continue;
      actor_ = sim_.actor(slot).id;
      draw_body(slot);
      draw_contacts(slot);
      if (const MachineState* state = brain_state(sim_, slot)) draw_brain(slot, *state);
    }
    for (const Effect& effect : sim_.state.effects()) {
      actor_ = effect.actor;
      if (effect.kind == FPS_EFFECT_MARK && is_showing(sim_, effect))
        arrow(FPS_DRAW_HIT_NORMALS, effect.position, effect.normal * 0.5F, color::red);
    }
    actor_ = 0;
    if ((kinds_ & FPS_DRAW_NAVMESH) != 0 && !sim_.level().navmeshes.empty())
      draw_navmesh(*sim_.level().navmeshes[0]);
  }

 private:
  void add(uint32_t kind, fps_drawing_shape shape, Vec3 start, Vec3 end, float radius,
           uint32_t color) {
    if ((kinds_ & kind) == 0) return;
    fps_drawing item{.radius = radius,
                     .color = color,
                     .shape = static_cast<uint32_t>(shape),
                     .kind = kind,
                     .actor = actor_};
    store(item.start, sim_.world(start));
    store(item.end, sim_.world(end));
    out_(item);
  }
  void line(uint32_t kind, Vec3 start, Vec3 end, uint32_t color) {
    add(kind, FPS_DRAWING_LINE, start, end, 0, color);
  }
  void arrow(uint32_t kind, Vec3 start, Vec3 along, uint32_t color) {
    line(kind, start, start + along, color);
  }
  void point(uint32_t kind, Vec3 at, uint32_t color) {
    add(kind, FPS_DRAWING_POINT, at, at, 0, color);
  }
  void sphere(uint32_t kind, Vec3 at, float radius, uint32_t color) {
    add(kind, FPS_DRAWING_SPHERE, at, at, radius, color);
  }

  void basis(uint32_t kind, Vec3 at, Vec3 forward, Vec3 up) {
    arrow(kind, at, forward, color::red);
    arrow(kind, at, cross(forward, up), color::green);
    arrow(kind, at, up, color::blue);
  }

  void draw_body(uint32_t slot) {
    const Actor& actor = sim_.actor(slot);
    const Motion& motion = actor.motion;
    const Vec3 forward = forward_axis(sin_cos(actor.yaw));
    basis(FPS_DRAW_BODY_BASIS, motion.position, forward, unit_z);
    arrow(FPS_DRAW_VELOCITY, motion.position, motion.velocity, color::cyan);
    arrow(FPS_DRAW_VIEW_DIRECTION, eye_of(sim_, slot), view_direction(actor.yaw, actor.pitch),
          color::white);
    if (motion.grounded == 0) return;
    // Down the fall line, or ahead where the ground is level.
    const Vec3 n = motion.ground_normal;
    basis(FPS_DRAW_SLOPE_BASIS, motion.position,
          n.z < 0.99999F ? normalized(n * n.z - unit_z) : forward, n);
  }

  void draw_contacts(uint32_t slot) {
    constexpr std::array<uint32_t, 3> kinds{FPS_DRAW_UP_CONTACTS, FPS_DRAW_SIDE_CONTACTS,
                                            FPS_DRAW_DOWN_CONTACTS};
    constexpr std::array colors{color::cyan, color::orange, color::green};
    const ActorParams& params = sim_.params(slot);
    if ((kinds_ & (kinds[0] | kinds[1] | kinds[2])) == 0 || !params.body.solid) return;
    const Obstacles obstacles = obstacles_for(
        sim_, slot, grown(bounds_of(body_of(sim_, slot)), step_limit(params.movement) + 0.01F));
    pass_contacts(params, sim_.actor(slot).motion, obstacles, sim_.scratch.motion,
                  [&](const PassContact& contact) {
                    const auto pass = static_cast<size_t>(contact.pass);
                    point(kinds.at(pass), contact.point, colors.at(pass));
                    arrow(kinds.at(pass), contact.point, contact.normal * 0.25F, colors.at(pass));
                  });
  }

  void draw_brain(uint32_t slot, const MachineState& state) {
    const Brain& brain = sim_.brain(slot);
    const Capsule body = body_of(sim_, slot);
    sphere(FPS_DRAW_BRAIN_STATE, body.feet + vertical(body.height + 0.3F), 0.15F,
           color_of(state.action));
    if (const uint32_t target = sim_.slot_of(brain.target); target != no_slot) {
      line(FPS_DRAW_TARGET, eye_of(sim_, slot), middle_of(sim_, target),
           brain.visible != 0 ? color::green : color::red);
    }
    if (brain.has_seen != 0) point(FPS_DRAW_LAST_SEEN, brain.last_seen, color::magenta);
    sphere(FPS_DRAW_ATTACK_RADII, body.feet, sim_.params(slot).brain.attack_inner_radius,
           color::red);
    sphere(FPS_DRAW_ATTACK_RADII, body.feet, sim_.params(slot).brain.attack_outer_radius,
           color::yellow);
    const Route& route = sim_.route(slot);
    for (uint32_t i = route.next; i < route.count; ++i) {
      point(FPS_DRAW_ROUTE, route.corners.at(i), color::black);
      line(FPS_DRAW_ROUTE, i == route.next ? body.feet : route.corners.at(i - 1),
           route.corners.at(i), color::black);
    }
  }

  void draw_navmesh(const Navmesh& navmesh) {
    for (const Polygon& polygon : navmesh.polygons) {
      for (int i = 0; i < polygon.count; ++i) {
        line(FPS_DRAW_NAVMESH, navmesh.from_cells(polygon.corners.at(i)),
             navmesh.from_cells(polygon.corners.at((i + 1) % polygon.count)), color::grey);
      }
    }
    for (const Link& link : navmesh.links.all)
      line(FPS_DRAW_NAVMESH, link.start, link.end, color::yellow);
  }

  const SimView& sim_;
  uint32_t kinds_;
  Sink<fps_drawing> out_;
  uint32_t actor_ = 0;
};

}  // namespace

void debug_draw(const SimView& sim, uint32_t kinds, Sink<fps_drawing> out) {
  DebugDrawer(sim, kinds, out).draw();
}

}  // namespace fpssim
