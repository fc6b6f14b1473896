/* The page of any lesson is whole: whatever it mentions has one row and its data. */
#include "page/page.h"
#include "support.h"

#include <string.h>

/* The numbers that follow `prefix`. With `once`, none may do so twice. */
static GHashTable *numbers_after(const char *page, const char *prefix, gboolean once) {
  GHashTable *numbers = g_hash_table_new(NULL, NULL);
  g_auto(GStrv) parts = g_strsplit(page, prefix, -1);
  for (char **part = parts + 1; *part; part++) {
    gboolean is_new =
        g_hash_table_add(numbers, GSIZE_TO_POINTER(g_ascii_strtoull(*part, NULL, 10)));
    g_assert_true(is_new || !once);
  }
  return numbers;
}

static void assert_same(GHashTable *a, GHashTable *b) {
  g_autoptr(GList) keys = g_hash_table_get_keys(a);
  g_assert_cmpuint(g_hash_table_size(a), ==, g_hash_table_size(b));
  for (const GList *key = keys; key; key = key->next)
    g_assert_true(g_hash_table_contains(b, key->data));
}

static char *page_of(guint32 seed) {
  g_autoptr(GError) error = NULL;
  g_autofree char *yaml = support_random_yaml(seed, seed % 5 ? 1 : 30);
  g_autoptr(BpLesson) lesson = support_lesson(yaml);
  g_autoptr(GArray) steps = bp_steps_parse(lesson, seed % 5 == 1 ? "2" : "1", NULL);
  BpTraceJob job = {lesson, steps, seed % 5 == 2 ? 3 : BP_NONE, {.matrices = seed % 3 == 0}};
  g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "page.html", NULL);
  char *page = NULL;
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  bp_trace_save(&job, bp_trace_write_html, path, &error);
  g_assert_no_error(error);
  g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
  return page;
}

static void test_random_lessons(void) {
  for (guint32 seed = 1; seed <= 40; seed++) {
    g_autofree char *page = page_of(seed);
    g_autoptr(GHashTable) rows = numbers_after(page, " data-line=\"", TRUE);
    g_autoptr(GHashTable) mentions = numbers_after(page, " data-v=\"", FALSE);
    g_autoptr(GHashTable) data = numbers_after(g_strrstr(page, "\"steps\":"), "\n[", TRUE);
    g_assert_cmpuint(g_hash_table_size(rows), >, 5);
    assert_same(rows, mentions);
    assert_same(rows, data);
    g_assert_false(g_regex_match_simple("[[,:]-?(nan|inf)\\b", page, G_REGEX_CASELESS, 0));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/page/random-lessons-are-whole", test_random_lessons);
  return g_test_run();
}
