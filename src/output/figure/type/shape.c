#include "figure/type/shape.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

/* Text is shaped once, unhinted and this large, and then scaled to any size. */
enum { SHAPING_SIZE = 1000 };
#define UNIT (1.0 / (SHAPING_SIZE * PANGO_SCALE))

/* A deck repeats a few hundred strings. Past this many the cache starts again. */
enum { CACHE_LIMIT = 4096 };

#define SANS "Inter,Liberation Sans,Noto Sans CJK SC,sans-serif"
#define MATH "Latin Modern Math,STIX Two Math,DejaVu Math TeX Gyre,Noto Sans CJK SC,serif"

static const struct {
  const char *families, *features;
  PangoWeight weight;
  PangoStyle style;
} faces[BP_FACE_COUNT] = {
    /* Inter's contextual forms would turn the name 2x3 into 2×3, and -> into an arrow. */
    [BP_FACE_SANS] = {SANS, "calt=0", PANGO_WEIGHT_NORMAL},
    [BP_FACE_BOLD] = {SANS, "calt=0", PANGO_WEIGHT_SEMIBOLD},
    [BP_FACE_UPRIGHT] = {MATH, "liga=0", PANGO_WEIGHT_NORMAL},
    [BP_FACE_ITALIC] = {MATH, "liga=0", PANGO_WEIGHT_NORMAL},
    [BP_FACE_SMALL_UPRIGHT] = {MATH, "liga=0", PANGO_WEIGHT_NORMAL},
    [BP_FACE_SMALL_ITALIC] = {MATH, "liga=0", PANGO_WEIGHT_NORMAL},
    [BP_FACE_ITALIC_WORD] = {"LM Roman 10,serif", "liga=0", PANGO_WEIGHT_NORMAL,
                             PANGO_STYLE_ITALIC},
};

static struct {
  PangoContext *context;
  GHashTable *fonts; /* keeps alive every font that a run points into */
  GHashTable *shaped[BP_FACE_COUNT];
  BpPool *pool;
  int count;
} cache;

/* Glyphs are drawn from their outlines. A colour emoji has none, and would come out blank. */
static void hide_colour_fonts(void) {
  static const char rule[] = "<fontconfig><selectfont><rejectfont><pattern>"
                             "<patelt name='color'><bool>true</bool></patelt>"
                             "</pattern></rejectfont></selectfont></fontconfig>";
  FcConfig *config = FcInitLoadConfig();
  FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)rule, FcTrue);
  FcConfigSetCurrent(config);
}

static PangoContext *context(void) {
  if (cache.context)
    return cache.context;
  hide_colour_fonts();
  g_autoptr(PangoFontMap) map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
  cache.context = pango_font_map_create_context(map);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(cache.context, options);
  cairo_font_options_destroy(options);
  pango_context_set_language(cache.context, pango_language_from_string("en"));
  cache.fonts = g_hash_table_new(NULL, NULL);
  return cache.context;
}

static PangoFontDescription *describe(BpFace face) {
  PangoFontDescription *description = pango_font_description_new();
  pango_font_description_set_family_static(description, faces[face].families);
  pango_font_description_set_weight(description, faces[face].weight);
  pango_font_description_set_style(description, faces[face].style);
  pango_font_description_set_absolute_size(description, SHAPING_SIZE * PANGO_SCALE);
  return description;
}

/* Cairo's subsetter miscounts the hints of some glyphs, and leaves them blank in a PDF: 如 is one.
 * A font that counts as synthesised is embedded from its outlines. This flag changes no outline. */
enum { SYNTHESISE_NOTHING = 1 << 30 };

static cairo_font_face_t *keep_font(PangoFont *font) {
  cairo_font_face_t *face =
      cairo_scaled_font_get_font_face(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
  if (g_hash_table_add(cache.fonts, font)) {
    g_object_ref(font);
    cairo_ft_font_face_set_synthesize(face, SYNTHESISE_NOTHING);
  }
  return face;
}

const BpMathFont *bp_math_font(void) {
  static BpMathFont math;
  if (math.metrics)
    return &math;
  g_autoptr(PangoFontDescription) description = describe(BP_FACE_UPRIGHT);
  g_autoptr(PangoFont) font = pango_context_load_font(context(), description);
  math = (BpMathFont){hb_font_get_empty(), NULL, UNIT};
  if (font && hb_ot_math_has_data(hb_font_get_face(pango_font_get_hb_font(font))))
    math = (BpMathFont){pango_font_get_hb_font(font), keep_font(font), UNIT};
  return &math;
}

char *bp_one_line(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *line = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    gboolean unprintable = g_unichar_iscntrl(character) || character == 0x2028 ||
                           character == 0x2029 || (character & 0xFFFE) == 0xFFFE;
    g_string_append_unichar(line, unprintable ? ' ' : character);
  }
  return g_string_free(line, FALSE);
}

gboolean bp_has_chinese(const char *text) {
  for (; *text; text = g_utf8_next_char(text))
    if (*text & 0x80 && g_unichar_get_script(g_utf8_get_char(text)) == G_UNICODE_SCRIPT_HAN)
      return TRUE;
  return FALSE;
}

/* A font for mathematics keeps its italics in Unicode's mathematical alphabets. */
static gunichar italic(gunichar character) {
  static const struct {
    gunichar first, last, italic;
  } ranges[] = {{'h', 'h', 0x210E},    {'A', 'Z', 0x1D434},   {'a', 'z', 0x1D44E},
                {U'α', U'ω', 0x1D6FC}, {U'∂', U'∂', 0x1D715}, {U'ϵ', U'ϵ', 0x1D716},
                {U'ϕ', U'ϕ', 0x1D719}};
  for (gsize k = 0; k < G_N_ELEMENTS(ranges); k++)
    if (character >= ranges[k].first && character <= ranges[k].last)
      return ranges[k].italic + (character - ranges[k].first);
  return character;
}

static gboolean is_italic(BpFace face) {
  return face == BP_FACE_ITALIC || face == BP_FACE_SMALL_ITALIC;
}

/* One string on its way to glyphs. */
typedef struct {
  BpFace face;
  const char *plain;
  GString *set; /* what the font is asked for: the same characters, or their italics */
  int *origin;  /* for the offset of a character in `set`, its offset in `plain` */
  BpShaped *shaped;
} Job;

static void transcribe(Job *job) {
  const char *at = job->plain;
  for (; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    job->origin[job->set->len] = (int)(at - job->plain);
    g_string_append_unichar(job->set, is_italic(job->face) ? italic(character) : character);
  }
  job->origin[job->set->len] = (int)(at - job->plain);
}

/* Only the digits of numbers are made tabular: the feature would also widen spaces, hyphens and
 * brackets. */
static PangoAttrList *features_of(const Job *job) {
  PangoAttrList *list = pango_attr_list_new();
  pango_attr_list_insert(list, pango_attr_font_features_new(faces[job->face].features));
  const char *text = job->set->str;
  for (gsize at = 0; job->face <= BP_FACE_BOLD && text[at];) {
    at += strcspn(text + at, G_CSET_DIGITS);
    gboolean in_name = at > 0 && (g_ascii_isalpha(text[at - 1]) || text[at - 1] == '_');
    PangoAttribute *tabular = pango_attr_font_features_new(in_name ? "tnum=0" : "tnum=1");
    tabular->start_index = at;
    tabular->end_index = at += strspn(text + at, G_CSET_DIGITS);
    pango_attr_list_insert(list, tabular);
  }
  return list;
}

/* The font offers its script forms to the script "math" alone, which Pango never asks for. */
static PangoGlyph script_form(hb_font_t *font, gunichar character, PangoGlyph glyph) {
  static const hb_feature_t feature = {HB_TAG('s', 's', 't', 'y'), 1, 0, HB_FEATURE_GLOBAL_END};
  hb_buffer_t *buffer = hb_buffer_create();
  hb_buffer_add_utf32(buffer, &character, 1, 0, 1);
  hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, (hb_script_t)HB_TAG('Z', 'm', 't', 'h'));
  hb_shape(font, buffer, &feature, 1);
  if (hb_buffer_get_length(buffer) == 1)
    glyph = hb_buffer_get_glyph_infos(buffer, NULL)->codepoint;
  hb_buffer_destroy(buffer);
  return glyph;
}

static void place_glyph(const Job *job, BpGlyphRun *run, hb_font_t *font, PangoGlyphInfo info,
                        gunichar character) {
  BpShaped *shaped = job->shaped;
  gboolean small = job->face == BP_FACE_SMALL_UPRIGHT || job->face == BP_FACE_SMALL_ITALIC;
  if (small && g_unichar_isalnum(character) && hb_ot_math_has_data(hb_font_get_face(font))) {
    info.glyph = script_form(font, character, info.glyph);
    info.geometry.width = hb_font_get_glyph_h_advance(font, info.glyph);
  }
  hb_glyph_extents_t ink = {0};
  if (job->face > BP_FACE_BOLD || character >= 0x80) /* plain text has room for any of the rest */
    hb_font_get_glyph_extents(font, info.glyph, &ink);
  double y = info.geometry.y_offset * UNIT;
  run->glyph[run->glyph_count++] =
      (cairo_glyph_t){info.glyph, shaped->extent.width + info.geometry.x_offset * UNIT, y};
  shaped->extent.width += info.geometry.width * UNIT;
  shaped->extent.ascent = fmax(shaped->extent.ascent, ink.y_bearing * UNIT - y);
  shaped->extent.descent = fmax(shaped->extent.descent, y - (ink.y_bearing + ink.height) * UNIT);
  if (job->face == BP_FACE_ITALIC_WORD)
    shaped->overhang = fmax(0, (ink.x_bearing + ink.width - info.geometry.width) * UNIT);
  else if (is_italic(job->face))
    shaped->overhang = hb_ot_math_get_glyph_italics_correction(font, info.glyph) * UNIT;
}

/* A box stands in the middle of the room that the character takes in a reader that has it. */
static void place_missing(const Job *job, BpGlyphRun *run, PangoFont *font, gunichar character) {
  BpShaped *shaped = job->shaped;
  hb_font_t *metrics = font ? pango_font_get_hb_font(font) : hb_font_get_empty();
  PangoGlyphInfo box = {0};
  hb_font_get_nominal_glyph(metrics, U'□', &box.glyph);
  int advance = hb_font_get_glyph_h_advance(metrics, box.glyph);
  box.geometry.width = MAX(advance, (int)((g_unichar_iswide(character) ? 1.2 : 0.6) / UNIT));
  box.geometry.x_offset = (box.geometry.width - advance) / 2;
  shaped->missing = shaped->missing ? shaped->missing : character;
  if (font)
    place_glyph(job, run, metrics, box, U'□');
  else
    shaped->extent.width += box.geometry.width * UNIT;
}

static void place_cluster(const Job *job, BpGlyphRun *run, const PangoGlyphItemIter *at) {
  PangoFont *font = at->glyph_item->item->analysis.font;
  gunichar character = g_utf8_get_char(job->set->str + at->start_index);
  int start = job->origin[at->start_index], before = run->glyph_count;
  int first = MIN(at->start_glyph, at->end_glyph + 1);
  for (int k = first; k < first + abs(at->end_glyph - at->start_glyph); k++) {
    PangoGlyphInfo info = at->glyph_item->glyphs->glyphs[k];
    if (!font || info.glyph & PANGO_GLYPH_UNKNOWN_FLAG)
      place_missing(job, run, font, g_utf8_get_char(job->plain + start));
    else if (info.glyph == PANGO_GLYPH_EMPTY)
      job->shaped->extent.width += info.geometry.width * UNIT;
    else
      place_glyph(job, run, pango_font_get_hb_font(font), info, character);
  }
  int length = job->origin[at->end_index] - start;
  memcpy(run->text + run->length, job->plain + start, length);
  run->length += length;
  run->cluster[run->cluster_count++] = (cairo_text_cluster_t){length, run->glyph_count - before};
}

/* From left to right, whichever way the text reads: that is the order that PDF readers expect. */
static void place_clusters(const Job *job, BpGlyphRun *run, PangoGlyphItem *pair) {
  gboolean backward = pair->item->analysis.level % 2;
  PangoGlyphItemIter at;
  gboolean more = backward ? pango_glyph_item_iter_init_end(&at, pair, job->set->str)
                           : pango_glyph_item_iter_init_start(&at, pair, job->set->str);
  for (; more; more = backward ? pango_glyph_item_iter_prev_cluster(&at)
                               : pango_glyph_item_iter_next_cluster(&at))
    place_cluster(job, run, &at);
}

static void add_run(const Job *job, PangoItem *item, PangoAttrList *features) {
  const PangoAnalysis *analysis = &item->analysis;
  g_autoptr(PangoAttrIterator) feature = pango_attr_list_get_iterator(features);
  pango_item_apply_attrs(item, feature);
  PangoGlyphString *glyphs = pango_glyph_string_new();
  pango_shape_with_flags(job->set->str + item->offset, item->length, job->set->str,
                         (int)job->set->len, analysis, glyphs, PANGO_SHAPE_NONE);
  PangoGlyphItem pair = {item, glyphs};
  BpGlyphRun *run = &job->shaped->run[job->shaped->count++];
  run->font = analysis->font ? keep_font(analysis->font) : NULL;
  run->glyph = bp_pool_array(cache.pool, cairo_glyph_t, glyphs->num_glyphs);
  run->cluster = bp_pool_array(cache.pool, cairo_text_cluster_t, glyphs->num_glyphs);
  run->text = bp_pool_array(cache.pool, char, item->length + 1);
  place_clusters(job, run, &pair);
  pango_glyph_string_free(glyphs);
}

/* The stretches of one font and direction, from left to right. */
static GList *itemize(const Job *job) {
  g_autoptr(PangoFontDescription) description = describe(job->face);
  g_autoptr(PangoAttrList) choice = pango_attr_list_new();
  pango_attr_list_insert(choice, pango_attr_font_desc_new(description));
  if (bp_has_chinese(job->plain)) /* or the characters may get their Japanese shapes */
    pango_attr_list_insert(choice, pango_attr_language_new(pango_language_from_string("zh-cn")));
  g_autoptr(GList) items =
      pango_itemize(context(), job->set->str, 0, (int)job->set->len, choice, NULL);
  return pango_reorder_items(items);
}

static BpShaped *shape_anew(const char *text, BpFace face) {
  const char *plain = bp_pool_take(cache.pool, bp_one_line(text));
  g_autoptr(GString) set = g_string_new(NULL);
  g_autofree int *origin = g_new0(int, 4 * strlen(plain) + 1);
  Job job = {face, plain, set, origin, bp_pool_array(cache.pool, BpShaped, 1)};
  transcribe(&job);
  GList *items = itemize(&job);
  g_autoptr(PangoAttrList) features = features_of(&job);
  job.shaped->run = bp_pool_array(cache.pool, BpGlyphRun, g_list_length(items));
  for (const GList *item = items; item; item = item->next)
    add_run(&job, item->data, features);
  g_list_free_full(items, (GDestroyNotify)pango_item_free);
  return job.shaped;
}

static void empty_cache(void) {
  for (int face = 0; face < BP_FACE_COUNT; face++) {
    g_clear_pointer(&cache.shaped[face], g_hash_table_unref);
    cache.shaped[face] = g_hash_table_new(g_str_hash, g_str_equal);
  }
  g_clear_pointer(&cache.pool, bp_pool_free);
  cache.pool = bp_pool_new();
  cache.count = 0;
}

const BpShaped *bp_shape(const char *text, BpFace face) {
  if (!cache.pool || cache.count >= CACHE_LIMIT)
    empty_cache();
  BpShaped *shaped = g_hash_table_lookup(cache.shaped[face], text);
  if (!shaped) {
    shaped = shape_anew(text, face);
    g_hash_table_insert(cache.shaped[face], bp_pool_text(cache.pool, text), shaped);
    cache.count++;
  }
  return shaped;
}

BpExtent bp_measure_text(const char *text, double size, gboolean bold) {
  BpExtent ink = bp_shape(text, bold ? BP_FACE_BOLD : BP_FACE_SANS)->extent;
  return (BpExtent){ink.width * size, fmax(ink.ascent, 0.93) * size,
                    fmax(ink.descent, 0.22) * size};
}
