/* The stepper's screens and keys, on a terminal. */
#pragma once

#include <bpstep/stepper.h>

/* Runs until the user quits. Returns FALSE at once if there is no full-screen terminal. */
gboolean bp_terminal_run(BpStepper *stepper, gboolean colour);
