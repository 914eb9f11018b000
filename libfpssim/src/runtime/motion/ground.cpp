#include "runtime/motion/ground.hpp"

namespace fpssim {
namespace {

// A contact whose normal rises less than this is beside the body, not under it.
constexpr float least_bearing_z = 0.005F;
// The down pass slips along faces steeper than this, since real walls are seldom quite upright.
constexpr float wall_z = 0.2F;

bool within_reach(const Mover& mover, const Contact& contact, const GroundFaces& ground_faces,
                  const Reach& reach) {
  const MovementParams& movement = mover.params.movement;
  if (reach.stepping_from == nullptr) {
    return contact.normal.z >= mover.params.slopes.stand ||
           contact.point.z <= reach.peak + movement.min_step_height;
  }
  const float height = reach.stepping_from->height_of(contact.point) - 2 * mover.slop();
  if (height <= movement.min_step_height) return true;
  return height <= step_limit(movement) && ground_faces.face_normal.z >= mover.params.slopes.step;
}

// The direction in which gravity takes a body that the contacts hold without friction.
template <class Holds>
Vec3 way_down(const Mover& mover, Vec3 feet, const Contacts& contacts, Holds holds) {
  Limits& limits = mover.scratch.limits;
  limits.clear();
  for (const Contact& contact : contacts) {
    if (mover.presses(contact, feet) && holds(contact)) limits.push({contact.normal, 0});
  }
  return nearest_allowed(-unit_z, limits.items()).value_or(Vec3{});
}

// Beside a steep support, a gap too small to matter is still a noticeable height.
float hover_height(const Mover& mover, Vec3 feet, const Contacts& contacts) {
  float height = unlimited;
  for (const Contact& contact : contacts) {
    if (contact.normal.z < 1e-4F) continue;
    height = min(height, (contact.gap(feet) - 0.1F * mover.slop()) / contact.normal.z);
  }
  return height;
}

// A move down by at most `distance` that the contacts in scratch.at_end allow.
Vec3 slip_down(const Mover& mover, Vec3 feet, float distance, Slip slip) {
  const Contacts& contacts = mover.scratch.at_end;
  const float slips_below = slip == Slip::walls ? wall_z : mover.params.slopes.stand;
  const Vec3 way = way_down(mover, feet, contacts,
                            [&](const Contact& contact) { return contact.normal.z < slips_below; });
  if (way.z > (slip == Slip::walls ? -0.9F : -0.1F)) return {};
  Vec3 move = way * (distance / -way.z);
  for (const Contact& contact : contacts) {
    const float closing = -dot(contact.normal, move);
    const float gap = contact.gap(feet);
    if (closing > leeway(mover, gap, distance)) move = move * (max(gap, 0) / closing);
  }
  return move;
}

// Steep faces together can bear a body: it stands or slides as on a plane along their crease.
std::optional<Ground> find_steep_ground(const Mover& mover, Vec3 feet, const Contacts& contacts) {
  const Contact* lowest = nullptr;
  for (const Contact& contact : contacts) {
    if (!mover.presses(contact, feet) || contact.normal.z <= 0) continue;
    if (lowest == nullptr || contact.normal.z > lowest->normal.z) lowest = &contact;
  }
  if (lowest == nullptr) return std::nullopt;
  const Vec3 slip = way_down(mover, feet, contacts, [](const Contact&) { return true; });
  const Vec3 normal = normalized(slip + unit_z);
  if (length_squared(slip) > 0.9999F || normal.z < mover.params.slopes.slide) return std::nullopt;
  return Ground{normal,
                feet,
                feet.z,
                feet.z,
                mover.around().owner(*lowest),
                normal.z >= mover.params.slopes.stand};
}

std::optional<Ground> plain_support(const Mover& mover, const Contact& contact,
                                    const Reach& reach) {
  const float stand = mover.params.slopes.stand;
  if (contact.normal.z < (contact.on_face ? stand : least_bearing_z)) return std::nullopt;
  const GroundFaces ground_faces = mover.ground_faces(contact);
  const Vec3 normal = ground_faces.face_normal.z >= contact.normal.z - 1e-4F
                          ? ground_faces.face_normal
                          : contact.normal;
  if (normal.z < stand) return std::nullopt;
  if (!ground_faces.is_slope && !within_reach(mover, contact, ground_faces, reach))
    return std::nullopt;
  return Ground{
      normal, contact.point, ground_faces.low, ground_faces.high, mover.around().owner(contact),
      true};
}

// The leaning side of a step bears a body that is on its way up, as the rim does later. Otherwise
// a slow body would slip back before it reached the rim.
std::optional<Ground> riser_support(const Mover& mover, const Contact& contact,
                                    const Reach& reach) {
  const Vec3 point = contact.point;
  std::optional<Vec3> rim;
  if (reach.stepping_from != nullptr) {
    rim = rim_of(mover, contact, *reach.stepping_from);
    if (!rim || rim->z <= reach.stepping_from->point.z) return std::nullopt;
  } else if (point.z + 4 * mover.slop() >= reach.riser_top) {
    return std::nullopt;
  }
  const float top = rim ? max(rim->z, point.z + mover.around().touch()) : reach.riser_top;
  return Ground{unit_z, point, point.z, top, mover.around().owner(contact), true, true};
}

// Finds a rim above a wall's contact by lowering a ball from `limit`, just inside the face.
std::optional<Vec3> probe_for_rim(const Mover& mover, const Contact& wall, const Ground& ground,
                                  float limit) {
  const float spare = limit - ground.height_of(wall.point);
  const float run = length(horizontal(wall.normal));
  if (spare < 0 || run < 0.05F) return std::nullopt;

  const Vec3 up_the_face = vertical(1) - horizontal(wall.normal) * (wall.normal.z / square(run));
  const float past_the_limit = spare + mover.around().touch();
  if (mover.around().rises_past(wall, wall.point + up_the_face * past_the_limit))
    return std::nullopt;

  const float radius = mover.shape.radius;
  const float drop = spare + radius * (1 - wall.normal.z) + mover.around().touch();
  const float inset = 2 * mover.around().touch() + max(wall.normal.z, 0) * drop / run;
  const Vec3 start = wall.point + wall.normal * radius - vertical(radius) -
                     horizontal(wall.normal) * (inset / run) + vertical(drop);
  const auto hit = mover.around().sweep({start, radius, 2 * radius}, vertical(-drop), {});
  if (!hit || hit->fraction == 0 || !plain_support(mover, hit->contact, {&ground}))
    return std::nullopt;
  const Vec3 rim = hit->contact.point;
  if (ground.height_of(rim) > limit || rim.z < wall.point.z) return std::nullopt;
  return rim;
}

}  // namespace

std::optional<Vec3> rim_of(const Mover& mover, const Contact& wall, const Ground& ground) {
  if (!wall.on_face && plain_support(mover, wall, {&ground})) return wall.point;
  const float limit = step_limit(mover.params.movement) + 2 * mover.slop();
  const std::optional<Vec3> rim = probe_for_rim(mover, wall, ground, limit);
  if (rim || !ground.is_riser) return rim;
  // From partway up, the ball starts higher than before, and may meet what is behind the step.
  return probe_for_rim(mover, wall, ground, min(ground.high - ground.point.z + 0.02F, limit));
}

std::optional<Ground> support(const Mover& mover, const Contact& contact, const Reach& reach) {
  const float z = contact.normal.z;
  const bool may_be_riser =
      contact.on_face && z >= least_bearing_z && z < mover.params.slopes.stand;
  return may_be_riser ? riser_support(mover, contact, reach) : plain_support(mover, contact, reach);
}

std::optional<Ground> find_ground(const Mover& mover, Vec3 feet, const Contacts& contacts,
                                  const Reach& reach) {
  // The lowest support is the ground; a ledge that the body only leans on must not become it.
  std::optional<Ground> best;
  float best_z = 0;
  for (const Contact& contact : contacts) {
    if (contact.normal.z <= best_z || !mover.presses(contact, feet)) continue;
    if (const auto ground = support(mover, contact, reach)) {
      best = ground;
      best_z = contact.normal.z;
    }
  }
  return best ? best : find_steep_ground(mover, feet, contacts);
}

Descent down_pass(const Mover& mover, Vec3 feet, float distance, const Reach& reach, Slip slip) {
  constexpr int max_rounds = 5;
  Contacts& contacts = mover.scratch.at_end;
  const float lowest = feet.z - distance;
  std::optional<Descent> hovering;
  for (int round = 0;; ++round) {
    mover.find_contacts(feet, contacts);
    const std::optional<Ground> ground = find_ground(mover, feet, contacts, reach);
    const float left = feet.z - lowest;
    const bool arrived = ground && (ground->standable || slip == Slip::walls);
    if (hovering && !arrived) {
      // It hung by the very side of a rim, and has come past it.
      mover.find_contacts(hovering->feet, contacts);
      return *hovering;
    }
    if (arrived) hovering = {feet, ground};
    const float hover = arrived ? min(hover_height(mover, feet, contacts), left) : left;
    if (hover <= (arrived ? 4 : 1) * mover.slop() || round == max_rounds) return {feet, ground};

    Vec3 move = arrived ? vertical(-hover) : slip_down(mover, feet, left, slip);
    if (const auto hit = mover.sweep(feet, move, contacts)) move = move * hit->fraction;
    if (move.z > -1e-7F) return {feet, arrived ? ground : std::nullopt};
    feet += move;
  }
}

}  // namespace fpssim
