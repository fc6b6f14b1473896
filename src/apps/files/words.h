/* gettext's macros, for the applications' own messages. */
#pragma once

#include <bpstep/text.h>

#define _(english) bp_translate(english)
#define N_(english) english
