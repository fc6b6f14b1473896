/* The language of bpstep's messages, and its ways with UTF-8 text, for an interface to share.
 * A function that returns `char *` returns a new string. */
#pragma once

#include <bpstep/base.h>

G_BEGIN_DECLS

typedef enum { BP_ENGLISH, BP_CHINESE, BP_LANGUAGE_COUNT } BpLanguage;

/* Reads a code, or a locale's name such as "zh_CN.UTF-8". */
BP_PUBLIC gboolean bp_language_parse(const char *text, BpLanguage *language);

/* The whole process has one language. The reader's own choice holds against what a lesson or the
 * locale suggests. */
BP_PUBLIC BpLanguage bp_language(void);
BP_PUBLIC void bp_language_insist(BpLanguage language);
BP_PUBLIC void bp_language_suggest(BpLanguage language);

/* One of bpstep's own messages, in the current language. */
BP_PUBLIC const char *bp_translate(const char *english) G_GNUC_FORMAT(1);

/* Columns on a terminal, where a Chinese character takes two. */
BP_PUBLIC int bp_text_width(const char *text);

/* Valid UTF-8 with no control character but the newline: safe to send to a terminal. */
BP_PUBLIC char *bp_text_printable(const char *text);

/* Breaks at spaces and between Chinese characters. Returns the lines, for g_strfreev(). */
BP_PUBLIC char **bp_text_wrap(const char *text, int width);

/* The index of a keyword, however it was typed, in a NULL-terminated list; or −1. */
BP_PUBLIC int bp_text_choose(const char *typed, const char *const *choices);

/* The choice that was probably meant, or NULL. */
BP_PUBLIC const char *bp_text_nearest(const char *typed, const char *const *choices);

/* "Did you mean 'x'?", or else a sentence that lists the choices. */
BP_PUBLIC char *bp_text_suggest(const char *typed, const char *const *choices);

/* "a, b, c", with the middle of a long list left out. */
BP_PUBLIC char *bp_text_list(const char *const *items, int count);

/* Appends a JSON string in its quotes. It holds no "<", so it may stand inside a page's script. */
BP_PUBLIC void bp_text_append_json(GString *out, const char *text);

G_END_DECLS
