#include "lesson/parts.h"
#include "trace/address.h"

#include <math.h>

static const char *const varied_names[] = {"weights", "biases", "inputs", "targets", NULL};

static gboolean set_range(BpExercise *exercise, int kind, const BpYaml *at, gboolean ranged,
                          GError **error) {
  static const double usual[BP_VARY_COUNT][2] = {{-1, 1}, {-1, 1}, {0.2, 1}, {0.1, 0.9}};
  double ends[] = {usual[kind][0], usual[kind][1]};
  if (ranged && at->kind != BP_YAML_NULL &&
      !bp_yaml_numbers(at, 2, (char *[]){"low", "high"}, FALSE, ends, error))
    return FALSE;
  double low = ceil(ends[0] / exercise->multiple - 1e-9);
  double high = floor(ends[1] / exercise->multiple + 1e-9);
  if (low > high || (low == 0 && high == 0) || MAX(-low, high) > 1e6)
    return bp_yaml_fail(at, error,
                        _("the range of the %s must hold a multiple of %g other than 0, and at "
                          "most a million of them"),
                        varied_names[kind], exercise->multiple);
  exercise->range[kind] = (BpVaryRange){TRUE, (int)low, (int)high};
  return TRUE;
}

/* A list of kinds, or a mapping from each kind to its range. */
static gboolean read_vary(BpExercise *exercise, const BpYaml *map, GError **error) {
  const BpYaml *vary = bp_yaml_get(map, "vary");
  gboolean ranged = vary && vary->kind == BP_YAML_MAP;
  int count = !vary ? BP_VARY_TARGETS : ranged ? vary->count : bp_yaml_length(vary);
  if (count == 0)
    return bp_yaml_fail(vary, error, _("at least one kind of number must vary"));
  for (int k = 0; k < count; k++) {
    const BpYaml *item = !vary ? map : ranged ? vary->item[k] : bp_yaml_item(vary, k);
    int kind = k;
    if (vary && !bp_yaml_choice(ranged ? item->key : item, varied_names, &kind, error))
      return FALSE;
    if (!set_range(exercise, kind, item, ranged, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_ask(BpLesson *lesson, const BpYaml *ask, GError **error) {
  BpExercise *exercise = &lesson->exercise;
  int count = ask ? bp_yaml_length(ask) : 0;
  exercise->asked = bp_pool_array(lesson->pool, BpAddress, count);
  for (int k = 0; k < count; k++) {
    const BpYaml *item = bp_yaml_item(ask, k);
    BpAddress *address = &exercise->asked[exercise->count];
    BpQuantity quantity = 0;
    while (quantity <= BP_W && g_ascii_strcasecmp(item->text, bp_quantity(quantity).name) != 0)
      quantity++;
    if (quantity <= BP_W)
      exercise->quantities |= 1U << quantity;
    else if (bp_address_parse(lesson->net, item->text, address) &&
             !bp_address_is_given(lesson->net, *address))
      exercise->count++;
    else
      return bp_yaml_fail(item, error,
                          _("'%s' is not a value to work out. Give a quantity such as dw, or an "
                            "address such as z(h1); inside [ ], put \"w(h1,o1)\" in quotes."),
                          item->text);
  }
  return TRUE;
}

gboolean bp_lesson_read_exercise(BpLesson *lesson, GError **error) {
  static const char *const keys[] = {"vary", "multiple", "ask", "steps", NULL};
  const BpYaml *map = bp_lesson_key(lesson, "exercise");
  BpExercise *exercise = &lesson->exercise;
  *exercise = (BpExercise){.multiple = 0.1, .steps = lesson->steps == 2 ? 2 : 1};
  if ((map && !bp_yaml_check_keys(map, keys, error)) ||
      !bp_yaml_number(bp_yaml_get(map, "multiple"), &exercise->multiple, error))
    return FALSE;
  if (exercise->multiple < 0.001)
    return bp_yaml_fail(bp_yaml_get(map, "multiple"), error, _("'multiple' is at least 0.001"));
  return bp_yaml_int(bp_yaml_get(map, "steps"), 1, BP_MOST_EXERCISE_STEPS, &exercise->steps,
                     error) &&
         read_vary(exercise, map, error) && read_ask(lesson, bp_yaml_get(map, "ask"), error);
}
