#include "camera/scene/figures.hpp"

#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

constexpr Color dark = rgb(0x34363c);
constexpr Color steel = rgb(0xb8bcc4);
constexpr Color skin = rgb(0xf0bc94);
constexpr Color bone = rgb(0xf4ecd8);
constexpr Color amber = rgb(0xffe060);
constexpr Color cyan = rgb(0x80ffff);

struct Stance {
  Vec3 stride;       // m from under the hip to the left foot; the right one is opposite
  float lift = 0;    // m: of the left foot if positive, and else of the right
  float recoil = 0;  // from 0 to 1
  SinCos pitch;
  bool is_crouched = false;
  bool is_armed = false;
};

Stance stance_of(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  Stance pose{.pitch = sin_cos(clamp(actor.pitch, -60, 60)),
              .is_crouched = actor.motion.crouched != 0,
              .is_armed = !sim.profile(slot).weapons.empty()};
  if (!sim.profile(slot).animated) return pose;
  const Animation& animation = sim.state.rows<Animation>()[slot];
  const auto [forward, backward, right, left] = animation.directions;
  const SinCos phase = sin_cos(360 * animation.frames[0] / sim.params(slot).animation.move_frames);
  // Legs go on walking under a shot, so they take their weights from before it is blended in.
  const Vec3 way = shortened_to({forward - backward, left - right, 0}, 1) * animation.walk;
  pose.stride = Vec3{0.3F * way.x, 0.13F * way.y, 0} * phase.sin;
  pose.lift = 0.14F * length(way) * phase.cos;
  pose.recoil = square(square(animation.weights[5]));
  return pose;
}

// Figures are modelled in a space 1 m wide and deep: x is forward, y left, and z up from the feet.
class Figure {
 public:
  Figure(const Painter& painter, const Solid& shape, SinCos yaw, float height)
      : painter_(painter),
        shape_(shape),
        half_(shape.half + splat(shape.round_radius)),
        world_(upright(shape.centre, splat(1), yaw)),
        model_(upright(vertical(-half_.z), {2 * half_.x, 2 * half_.y, 2 * half_.z / height})) {}

  void box(Vec3 centre, Vec3 half, Color color, bool glows = false) const {
    add({Form::box, upright(centre, half), color, glows});
  }

  void ball(Vec3 centre, Vec3 half, Color color, bool glows = false) const {
    add({Form::ball, upright(centre, half), color, glows});
  }

  // From one joint to another.
  void limb(Vec3 from, Vec3 to, float half_width, float half_depth, Color color) const {
    const Vec3 along = (to - from) * 0.5F;
    const Vec3 depth = normalized(cross({0, 1, 0}, along), {1, 0, 0});
    const Vec3 width = normalized(cross(along, depth));
    add({Form::box, {from + along, {depth * half_depth, width * half_width, along}}, color});
  }

 private:
  // By how much the hit shape would have to grow about its middle to hold the point.
  float excess(Vec3 point) const {
    const Vec3 size = magnitudes(point);
    const float radius = shape_.round_radius;
    if (radius == 0) return max(max(size.x / half_.x, size.y / half_.y), size.z / half_.z);
    const float axis = shape_.half.z;
    const float out = length_squared(horizontal(size));
    if (square(size.z * radius) <= square(axis) * out) return std::sqrt(out) / radius;
    const float whole = length_squared(size);
    return whole / (size.z * axis + std::sqrt(max(square(radius) * whole - square(axis) * out, 0)));
  }

  // A part that would stick out is drawn toward the middle, so that all that is seen can be hit.
  void add(Part part) const {
    const Frame frame = model_.placed(part.frame);
    float most = 1;
    for (const float x : {-1.0F, 1.0F}) {
      for (const float y : {-1.0F, 1.0F})
        most = max(most, max(excess(frame.at({x, y, -1})), excess(frame.at({x, y, 1}))));
    }
    part.frame = world_.placed(upright({}, splat(1 / most))).placed(frame);
    painter_.draw(part);
  }

  const Painter& painter_;
  Solid shape_;
  Vec3 half_;
  Frame world_;
  Frame model_;
};

constexpr std::array sides{1.0F, -1.0F};
constexpr float standing_height = 2;
constexpr float crouching_height = 1.5F;

Vec3 foot_of(const Stance& pose, float side, Vec3 rest) {
  return rest + pose.stride * side + vertical(max(pose.lift * side, 0));
}

// Returns the height of the hips.
float draw_legs(const Figure& figure, const Stance& pose, float width, Color thigh, Color shin) {
  const float hips = pose.is_crouched ? 0.45F : 0.95F;
  for (const float side : sides) {
    const Vec3 hip{pose.is_crouched ? -0.15F : 0, 0.14F * side, hips};
    const Vec3 foot = foot_of(pose, side, {0, 0.15F * side, 0.02F});
    const float bend = pose.is_crouched ? 0.33F : 0.04F + foot.z;
    const Vec3 knee = (hip + foot) * 0.5F + Vec3{bend, 0, pose.is_crouched ? 0.2F : 0};
    figure.limb(hip, knee, width, width, thigh);
    figure.limb(knee, foot, 0.85F * width, 0.9F * width, shin);
  }
  return hips;
}

Vec3 aim_of(const Stance& pose) { return {pose.pitch.cos, 0, pose.pitch.sin}; }

struct Outfit {
  Color head;
  Color visor;
  Color sleeves;
  float bulk;
};

void draw_soldier(const Figure& figure, const Stance& pose, Color team, const Outfit& outfit) {
  const float hips = draw_legs(figure, pose, 0.11F, dimmed(team, 0.6F), dark);
  const float neck = hips + 0.66F;
  const float wide = 0.25F * outfit.bulk;
  figure.limb({pose.is_crouched ? -0.15F : 0, 0, hips - 0.05F}, {-0.05F * pose.recoil, 0, neck},
              wide, 0.15F, team);
  figure.box({-0.22F, 0, neck - 0.28F}, {0.08F, 0.17F, 0.2F}, dark);
  figure.ball({0, 0, neck + 0.19F}, {0.18F, 0.17F, 0.2F}, outfit.head);
  figure.box({0.12F, 0, neck + 0.17F}, {0.07F, 0.11F, 0.06F}, outfit.visor, true);
  const Vec3 aim = normalized(aim_of(pose) + vertical(0.35F * pose.recoil));
  const Vec3 grip{0.16F - 0.1F * pose.recoil, -0.1F, neck - 0.24F + 0.12F * pose.recoil};
  for (const float side : sides) {
    const Vec3 shoulder{0, (wide + 0.07F) * side, neck - 0.02F};
    const Vec3 elbow = shoulder + Vec3{0.05F, 0.03F * side, -0.36F};
    const Vec3 hand = pose.is_armed ? grip + aim * (0.1F + 0.06F * side)
                                    : elbow - pose.stride * (0.6F * side) - vertical(0.3F);
    figure.limb(shoulder, elbow, 0.075F, 0.085F, outfit.sleeves);
    figure.limb(elbow, hand, 0.06F, 0.06F, outfit.sleeves);
  }
  if (pose.is_armed) figure.limb(grip, grip + aim * 0.32F, 0.05F, 0.075F, rgb(0x181818));
}

// A hunter is lean and horned.
void draw_robot(const Figure& figure, const Stance& pose, Color team, bool is_hunter) {
  const Color metal = is_hunter ? dark : steel;
  const float hips = draw_legs(figure, pose, is_hunter ? 0.07F : 0.1F, metal, dimmed(team, 0.6F));
  const float wide = is_hunter ? 0.2F : 0.28F;
  figure.box({0, 0, hips + 0.06F}, {0.13F, 0.18F, 0.1F}, dark);
  figure.box({0, 0, hips + 0.4F}, {0.2F, wide, 0.25F}, team);
  figure.box({0.2F, 0, hips + 0.45F}, {0.02F, 0.1F, 0.08F}, metal);
  figure.box({0, 0, hips + 0.8F}, {0.14F, is_hunter ? 0.12F : 0.17F, 0.14F}, metal);
  figure.box({0.14F, 0, hips + 0.82F}, {0.02F, 0.11F, 0.05F}, is_hunter ? amber : cyan, true);
  for (const float side : sides) {
    const Vec3 elbow{-0.1F - 0.12F * pose.recoil, (wide + 0.08F) * side, hips + 0.27F};
    figure.limb({0, elbow.y, hips + 0.62F}, elbow, 0.07F, 0.08F, metal);
    figure.limb(elbow, elbow + aim_of(pose) * 0.42F, 0.07F, 0.08F, dark);
    if (is_hunter)
      figure.limb({0, 0.1F * side, hips + 0.85F}, {0, 0.22F * side, hips + 1.04F}, 0.03F, 0.03F,
                  team);
  }
}

void draw_ghost(const Figure& figure, const Stance& pose, Color team) {
  const Color pale = to_color(channels_of(team) * 0.5F + splat(127));
  figure.ball({0, 0, 1.5F}, {0.28F, 0.28F, 0.32F}, pale);
  figure.ball({-0.02F, 0, 1}, {0.31F, 0.35F, 0.52F}, pale);
  figure.ball(Vec3{-0.08F, 0, 0.52F} + pose.stride * 0.3F, {0.18F, 0.2F, 0.36F}, team);
  figure.ball({0.25F, 0, 1.38F}, {0.05F, 0.08F, 0.06F + 0.06F * pose.recoil}, dark);
  for (const float side : sides) {
    figure.ball({0.23F, 0.11F * side, 1.57F}, {0.06F, 0.07F, 0.09F}, dark);
    figure.limb({0, 0.28F * side, 1.2F}, {0.3F, 0.32F * side, 1.1F + pose.lift * side}, 0.05F,
                0.06F, team);
  }
}

// A hunched beast. A charger has horns, and a patroller a shell and a lamp.
void draw_beast(const Figure& figure, const Stance& pose, Color team, bool is_patroller) {
  const Color hide = dimmed(team, 0.6F);
  const float hips = draw_legs(figure, pose, 0.13F, hide, dark);
  const float lunge = 0.08F * pose.recoil;
  figure.ball({-0.03F, 0, hips + 0.3F}, {0.32F, 0.36F, 0.5F}, team);
  figure.ball({0.17F + lunge, 0, hips + 0.58F}, {0.2F, 0.21F, 0.22F}, is_patroller ? steel : hide);
  figure.box({0.34F + lunge, 0, hips + 0.48F}, {0.04F, 0.11F, 0.035F + lunge}, bone);
  for (const float side : sides) {
    figure.box({0.33F + lunge, 0.09F * side, hips + 0.64F}, {0.04F, 0.045F, 0.035F}, amber, true);
    const Vec3 hand =
        Vec3{0.2F, 0.36F * side, hips + 0.4F * pose.recoil} - pose.stride * (0.3F * side);
    figure.limb({0, 0.34F * side, hips + 0.52F}, hand, 0.08F, 0.09F, hide);
    figure.limb(hand, hand + Vec3{0.1F, -0.06F * side, -0.18F}, 0.05F, 0.04F, bone);
    if (!is_patroller)
      figure.limb({0.14F, 0.14F * side, hips + 0.7F}, {0.16F, 0.27F * side, hips + 0.98F}, 0.04F,
                  0.04F, bone);
  }
  if (!is_patroller) return;
  figure.ball({-0.15F, 0, hips + 0.45F}, {0.25F, 0.32F, 0.38F}, steel);
  figure.ball({0, 0, hips + 0.9F}, splat(0.1F), amber, true);
}

void draw_figure(const Figure& figure, const Stance& pose, Color team, FigureKind kind) {
  switch (kind) {
    case FigureKind::player: return draw_soldier(figure, pose, team, {team, skin, team, 1});
    case FigureKind::bot: return draw_soldier(figure, pose, team, {steel, cyan, steel, 1});
    case FigureKind::quake_player:
      return draw_soldier(figure, pose, team, {dark, amber, skin, 1.2F});
    case FigureKind::robot: return draw_robot(figure, pose, team, false);
    case FigureKind::hunter: return draw_robot(figure, pose, team, true);
    case FigureKind::ghost: return draw_ghost(figure, pose, team);
    case FigureKind::charger: return draw_beast(figure, pose, team, false);
    case FigureKind::patroller: return draw_beast(figure, pose, team, true);
  }
}

}  // namespace

void draw_actors(Stage& stage) {
  const SimView& sim = stage.sim;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const Actor& actor = sim.actor(slot);
    if (!actor.alive() || slot == stage.viewer ||
        (sim.params(slot).body.layers & stage.params.mask) == 0)
      continue;
    const Solid shape = hit_shape_of(sim, slot);
    if (!stage.painter.may_show(frame_of(shape))) continue;
    const bool is_friend = actor.team == sim.actor(stage.viewer).team;
    stage.painter.label(is_friend ? SeenClass::ally : SeenClass::enemy, actor_instance(actor.id));
    const Stance pose = stance_of(sim, slot);
    const FigureKind kind = sim.profile(slot).figure;
    const bool kneels = pose.is_crouched && kind != FigureKind::ghost;
    const Figure figure(stage.painter, shape, sin_cos(actor.yaw),
                        kneels ? crouching_height : standing_height);
    draw_figure(figure, pose, stage.team_color(actor.team), kind);
  }
}

}  // namespace fpssim
