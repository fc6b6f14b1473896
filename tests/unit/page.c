/* The page of any lesson is whole: whatever it mentions has one row and its data. */
#include "support.h"
#include <bpstep/tables.h>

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
  BpTraceOptions options = {seed % 5 == 1 ? "2" : "1", seed % 5 == 2 ? 3 : BP_NONE,
                            .matrices = seed % 3 == 0};
  GString *page = g_string_new(NULL);
  BpOutput output = bp_output_to_string(page);
  bp_write_trace(lesson, BP_FORMAT_HTML, options, &output, &error);
  g_assert_no_error(error);
  return g_string_free(page, FALSE);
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
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/page/random-lessons-are-whole", test_random_lessons);
  return g_test_run();
}
