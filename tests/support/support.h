/* What the unit tests share. */
#pragma once

#include "lesson/lesson.h"

/* These abort if the lesson is refused or the run diverges. */
BpLesson *support_lesson(const char *yaml);
BpStep *support_step(const BpLesson *lesson, gint64 number);

BpAddress support_address(const BpNet *net, const char *text);

/* A path under tests/data. The caller frees it. */
char *support_data_path(const char *name);

/* A valid lesson that mixes every option at random: shape, activations, loss, biases, missing
 * edges, skip connections, batches, L2, momentum and notation. Weights lie within ±scale. */
char *support_random_yaml(guint32 seed, double scale);
