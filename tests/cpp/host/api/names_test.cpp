// The names that the C header gives to its enumerations, from the first value to the last.
#include <gmock/gmock.h>

#include "fpssim/fpssim.h"

namespace {

TEST(Names, EveryKindOfEventHasOne) {
  EXPECT_EQ(fps_event_kind_name(0), nullptr);
  EXPECT_STREQ(fps_event_kind_name(FPS_EVENT_SHOT), "shot");
  EXPECT_STREQ(fps_event_kind_name(FPS_EVENT_TRIGGER_ERROR), "trigger_error");
  EXPECT_STREQ(fps_event_kind_name(FPS_EVENT_BOUNCE), "bounce");
  EXPECT_EQ(fps_event_kind_name(FPS_EVENT_BOUNCE + 1), nullptr);
}

TEST(Names, EveryEndOfAGameHasOne) {
  EXPECT_STREQ(fps_game_status_name(FPS_DRAW), "draw");
  EXPECT_STREQ(fps_end_reason_name(FPS_END_EDIT), "edit");
  EXPECT_EQ(fps_end_reason_name(FPS_END_EDIT + 1), nullptr);
}

}  // namespace
