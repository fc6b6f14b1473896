/* The samples, and the order and number of the steps that go through them. */
#include "lesson/parts.h"
#include "net/net.h"

static gboolean read_side(const BpNet *net, const BpLayer *layer, const BpYaml *sample,
                          const char *key, double *values, GError **error) {
  const BpYaml *yaml = bp_yaml_get(sample, key);
  if (!yaml)
    return bp_yaml_fail(sample, error,
                        _("this sample needs '%s'. Its input and its target go under one '-'."),
                        key);
  return bp_yaml_numbers(yaml, layer->width, net->name + layer->first, FALSE, values, error);
}

static gboolean read_sample(BpLesson *lesson, const BpYaml *yaml, GError **error) {
  static const char *const keys[] = {"input", "target", NULL};
  const BpNet *net = lesson->net;
  BpSamples sample = bp_lesson_add_sample(lesson);
  return bp_yaml_check_keys(yaml, keys, error) &&
         read_side(net, &net->layer[0], yaml, "input", sample.input, error) &&
         read_side(net, bp_net_output(net), yaml, "target", sample.target, error);
}

gboolean bp_lesson_read_samples(BpLesson *lesson, GError **error) {
  if (bp_lesson_key(lesson, "data"))
    return bp_lesson_read_data(lesson, error);
  const BpYaml *yaml =
      bp_lesson_require(lesson, "samples", "[{input: [1, 0], target: [1]}]", error);
  if (!yaml)
    return FALSE;
  if (bp_yaml_length(yaml) == 0)
    return bp_yaml_fail(yaml, error, _("a lesson needs at least one sample"));
  for (int k = 0; k < bp_yaml_length(yaml); k++)
    if (!read_sample(lesson, bp_yaml_item(yaml, k), error))
      return FALSE;
  return bp_lesson_read_task(lesson, error);
}

gboolean bp_lesson_read_schedule(BpLesson *lesson, GError **error) {
  const BpYaml *steps = bp_lesson_key(lesson, "steps");
  const BpYaml *epochs = bp_lesson_key(lesson, "epochs");
  if (steps && epochs)
    return bp_yaml_fail(epochs->key, error, _("give 'steps' or 'epochs', not both"));
  lesson->schedule.batch = 1;
  if (!bp_yaml_int(bp_lesson_key(lesson, "batch"), 1, BP_MAX_STEPS, &lesson->schedule.batch,
                   error) ||
      !bp_yaml_boolean(bp_lesson_key(lesson, "shuffle"), &lesson->schedule.shuffle, error))
    return FALSE;

  gint64 passes = 1;
  if (!bp_yaml_integer(epochs, 1, BP_MAX_STEPS / bp_lesson_pass_length(lesson), &passes, error))
    return FALSE;
  lesson->steps = passes * bp_lesson_pass_length(lesson);
  return bp_yaml_integer(steps, 1, BP_MAX_STEPS, &lesson->steps, error) &&
         bp_yaml_integer(bp_lesson_key(lesson, "trained"), 1, G_MAXINT64 / 2, &lesson->trained,
                         error);
}
