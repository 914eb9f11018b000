// Trying a link out, with the character controller on the level's own triangles.
#pragma once

#include "compiler/navbake/link_source.hpp"
#include "compiler/support/storage.hpp"
#include "runtime/motion/move_request.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/navigation/link.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// What became of a body that entered a zone and then pressed nothing.
struct FreeFlight {
  Motion sent;           // as the last zone on its way left it
  float sent_after = 0;  // seconds after the first
  std::optional<Vec3> landing;
  bool is_steerable = true;  // a teleporter makes a brain forget its link
  float seconds = 0;
};

class LinkTrial {
 public:
  LinkTrial(const LinkSource& source, const NavBody& body);

  // The seconds that it takes from a standing start; nothing if the body does not arrive.
  std::optional<float> travel(const Link& link);
  // Of a link into a zone, which needs no end yet. Nothing if the body does not get in.
  // A teleporter sends it to the exit with that index.
  std::optional<FreeFlight> fly_freely(const Link& link, const NavZone& zone, size_t exit = 0);
  // The nearest place within about its radius where the body fits.
  std::optional<Vec3> room_near(Vec3 feet);

 private:
  Solid shape() const { return capsule_solid({motion_.position, body_.radius, body_.height}); }
  bool place(Vec3 feet);
  bool run_up(const Link& link);
  // False if it met a zone that it should not have.
  bool step(Vec3 wish, bool jump, bool may_be_sent);
  bool apply_zones(Vec3 moved, bool may_be_sent);
  bool teleport(const NavZone& zone, Vec3 moved);
  bool comes_to_rest();
  MoveRequest request_for(Vec3 wish, bool jump);

  const LinkSource& source_;
  const NavBody& body_;
  Obstacles obstacles_;
  HeapArena arena_;
  MotionScratch scratch_;
  Motion motion_;
  std::vector<bool> is_inside_;  // for each zone
  bool was_sent_ = false;        // on the last step
  bool has_teleported_ = false;
  float time_ = 0;
  const NavZone* entered_ = nullptr;  // the only zone whose exit is known, if it has several
  size_t exit_ = 0;
  float slips_until_ = 0;      // s
  float time_under_ = 0;       // s that its eyes have been under water
  std::vector<Medium> media_;  // within reach
};

}  // namespace fpssim
