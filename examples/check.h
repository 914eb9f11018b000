/* Ends the program if a call fails. Pass &error as the call's last argument. */
#ifndef FPSSIM_EXAMPLES_CHECK_H
#define FPSSIM_EXAMPLES_CHECK_H

#include <fpssim/fpssim.h>
#include <stdio.h>
#include <stdlib.h>

static fps_error error;

static void check(fps_status status) {
  if (status == FPS_OK) return;
  fprintf(stderr, "%s\n", error.message);
  exit(1);
}

#endif
