/* A written lesson reloads to the same bits. */
#include "lesson/write.h"
#include "net/net.h"
#include "support.h"

static void assert_same(const BpLesson *again, const BpLesson *lesson, const BpNet *net) {
  g_assert_cmpmem(again->net->layer, sizeof(BpLayer) * again->net->layers, net->layer,
                  sizeof(BpLayer) * net->layers);
  g_assert_cmpmem(again->net->w, sizeof(double) * again->net->weights, net->w,
                  sizeof(double) * net->weights);
  g_assert_cmpmem(again->net->exists, net->weights, net->exists, net->weights);
  g_assert_cmpstrv(again->net->name, net->name);
  g_assert_cmpmem(again->threshold, sizeof again->threshold, lesson->threshold,
                  sizeof lesson->threshold);
  g_assert_cmpstr(again->notation.preset, ==, lesson->notation.preset);
  g_assert_cmpstr(bp_lesson_notes(again), ==, bp_lesson_notes(lesson));
  g_assert_cmpuint(again->aliases->len, ==, lesson->aliases->len);
}

static void test_random_lessons(void) {
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autofree char *yaml = support_random_yaml(seed, 1);
    g_autoptr(BpLesson) lesson = support_lesson(yaml);
    g_autoptr(BpRun) run = bp_lesson_start(lesson);
    g_assert_true(bp_run_advance(run, 2, NULL));
    g_autofree char *text = bp_lesson_write(
        lesson, (BpLessonChanges){.net = bp_run_net(run), .samples = &lesson->samples});
    g_autoptr(BpLesson) again = support_lesson(text);
    assert_same(again, lesson, bp_run_net(run));
    gsize size = sizeof(double) * lesson->samples.count * lesson->net->layer[0].width;
    g_assert_cmpmem(again->samples.input, size, lesson->samples.input, size);
  }
}

static void test_awkward_text(void) {
  g_autoptr(BpLesson) lesson = support_lesson(
      "notes: \"two\\nlines\\n```\\n\"\n"
      "layers:\n- ['~', 'null', 'a: b', '#c', '[d, e]', \"it's\", '身高', \"f\\_g\", '*h', '- i']\n"
      "- {nodes: [input], threshold: 0}\n- 1\n"
      "names: {out: 'a(o1)'}\nrate: 1\n"
      "samples: [{input: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], target: 1}]");
  g_autofree char *text = bp_lesson_write(lesson, (BpLessonChanges){.comment = "a\nrate: 2"});
  g_autoptr(BpLesson) again = support_lesson(text);
  assert_same(again, lesson, lesson->net);
}

static void test_changed_keys(void) {
  g_autoptr(BpLesson) lesson =
      support_lesson("title: old\nlayers: [1, {nodes: 1, weights: {o1: 1/2}}]\nrate: 1\nsteps: 5\n"
                     "samples: [{input: 2, target: 1}]");
  g_autoptr(BpPool) pool = bp_pool_new();
  BpYaml *keys = bp_yaml_new(pool, BP_YAML_MAP, 0);
  bp_yaml_put(pool, keys, "title", bp_yaml_of_text(pool, "new: one"));
  g_autofree char *text = bp_lesson_write(
      lesson, (BpLessonChanges){.keys = keys, .drop = (const char *[]){"steps", NULL}});
  g_assert_cmpstr(text, ==,
                  "title: 'new: one'\nlayers:\n- [x1]\n- nodes: [o1]\n  weights:\n    x1: [0.5]\n"
                  "rate: 1\nsamples:\n- {input: 2, target: 1}\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/write/random-lessons", test_random_lessons);
  g_test_add_func("/write/awkward-text", test_awkward_text);
  g_test_add_func("/write/changed-keys", test_changed_keys);
  return g_test_run();
}
