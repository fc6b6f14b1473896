/* Making a tree, and turning one into text with libyaml's emitter. */
#include "base/number.h"
#include "base/text.h"
#include "lesson/yaml.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

/* A lesson's reader takes these for pasted spaces, unless they are escaped. */
static const char *const odd_spaces[][2] = {
    {"\u00A0", "\\_"}, {"\u202F", "\\u202F"}, {"\u3000", "\\u3000"}};

BpYaml *bp_yaml_new(BpPool *pool, BpYamlKind kind, int count) {
  BpYaml yaml = {kind, .count = count, .file = "", .text = kind == BP_YAML_NULL ? "~" : "",
                 .item = count ? bp_pool_array(pool, BpYaml *, count) : NULL};
  return bp_pool_copy(pool, &yaml, sizeof yaml);
}

BpYaml *bp_yaml_of_text(BpPool *pool, const char *text) {
  BpYaml *yaml = bp_yaml_new(pool, BP_YAML_SCALAR, 0);
  yaml->text = bp_pool_take(pool, g_utf8_make_valid(text, -1));
  yaml->is_text = TRUE;
  return yaml;
}

/* YAML 1.1 takes 1e-05 for text: it wants a point. */
BpYaml *bp_yaml_of_number(BpPool *pool, double value) {
  BpYaml *yaml = bp_yaml_new(pool, BP_YAML_SCALAR, 0);
  BpDigits digits = value == 0 && signbit(value) ? (BpDigits){"-0.0"} : bp_number_exact(value);
  const char *exponent = strchr(digits.text, '.') ? NULL : strchr(digits.text, 'e');
  yaml->text = exponent ? bp_pool_printf(pool, "%.*s.0%s", (int)(exponent - digits.text),
                                         digits.text, exponent)
                        : bp_pool_text(pool, digits.text);
  return yaml;
}

BpYaml *bp_yaml_of_texts(BpPool *pool, const char *const *texts, int count) {
  BpYaml *list = bp_yaml_new(pool, BP_YAML_LIST, count);
  for (int k = 0; k < count; k++)
    list->item[k] = bp_yaml_of_text(pool, texts[k]);
  return list;
}

BpYaml *bp_yaml_of_numbers(BpPool *pool, const double *values, int count) {
  BpYaml *list = bp_yaml_new(pool, BP_YAML_LIST, count);
  for (int k = 0; k < count; k++)
    list->item[k] = bp_yaml_of_number(pool, values[k]);
  return list;
}

/* Whether YAML 1.1 or 1.2 may read it as a boolean, a number, a date or a special key. */
static gboolean looks_typed(const char *text) {
  static const char *const words[] = {"y",    "n",     "yes", "no", "on", "off",
                                      "true", "false", "=",   "<<", NULL};
  return bp_text_choose(text, words) >= 0 ||
         (strchr("0123456789+-.", *text) && !strchr(text, '\n'));
}

static void emit_scalar(yaml_emitter_t *emitter, const BpYaml *yaml) {
  const char *text = yaml->kind == BP_YAML_NULL ? "~" : yaml->text;
  gboolean quoted = yaml->kind != BP_YAML_NULL && bp_yaml_means_null(text);
  quoted |= yaml->is_text && looks_typed(text);
  for (gsize k = 0; k < G_N_ELEMENTS(odd_spaces); k++)
    quoted |= strstr(text, odd_spaces[k][0]) != NULL;
  yaml_scalar_style_t style =
      strchr(text, '\n') ? YAML_LITERAL_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
  yaml_event_t event;
  yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text, -1, TRUE, TRUE,
                               quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : style);
  yaml_emitter_emit(emitter, &event);
}

/* A list of plain values, and a sample, read best on one line. */
static gboolean suits_one_line(const BpYaml *yaml) {
  if (yaml->kind == BP_YAML_MAP)
    return !yaml->key && bp_yaml_get(yaml, "input");
  for (int k = 0; k < yaml->count; k++)
    if (yaml->item[k]->count > 0)
      return FALSE;
  return TRUE;
}

static void emit(yaml_emitter_t *emitter, const BpYaml *yaml, gboolean flow) {
  yaml_event_t event;
  gboolean is_map = yaml->kind == BP_YAML_MAP;
  if (!is_map && yaml->kind != BP_YAML_LIST) {
    emit_scalar(emitter, yaml);
    return;
  }
  flow = flow || suits_one_line(yaml);
  if (is_map)
    yaml_mapping_start_event_initialize(&event, NULL, NULL, TRUE,
                                        flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
  else
    yaml_sequence_start_event_initialize(
        &event, NULL, NULL, TRUE, flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
  yaml_emitter_emit(emitter, &event);
  for (int k = 0; k < yaml->count; k++) {
    if (is_map)
      emit_scalar(emitter, yaml->item[k]->key);
    emit(emitter, yaml->item[k], flow);
  }
  (is_map ? yaml_mapping_end_event_initialize : yaml_sequence_end_event_initialize)(&event);
  yaml_emitter_emit(emitter, &event);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is libyaml's */
static int append(void *out, unsigned char *bytes, size_t size) {
  g_string_append_len(out, (const char *)bytes, (gssize)size);
  return TRUE;
}

static char *write_document(const BpYaml *yaml, gboolean flow) {
  GString *out = g_string_new(NULL);
  yaml_emitter_t emitter;
  yaml_event_t event;
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_output(&emitter, append, out);
  yaml_emitter_set_unicode(&emitter, TRUE);
  yaml_emitter_set_width(&emitter, -1);
  yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
  yaml_emitter_emit(&emitter, &event);
  yaml_document_start_event_initialize(&event, NULL, NULL, NULL, TRUE);
  yaml_emitter_emit(&emitter, &event);
  emit(&emitter, yaml, flow);
  yaml_document_end_event_initialize(&event, TRUE);
  yaml_emitter_emit(&emitter, &event);
  yaml_emitter_delete(&emitter);
  for (gsize k = 0; k < G_N_ELEMENTS(odd_spaces); k++)
    g_string_replace(out, odd_spaces[k][0], odd_spaces[k][1], 0);
  return g_string_free(out, FALSE);
}

char *bp_yaml_write(const BpYaml *yaml) {
  return write_document(yaml, FALSE);
}

char *bp_yaml_write_line(const BpYaml *yaml) {
  return g_strchomp(write_document(yaml, TRUE));
}
