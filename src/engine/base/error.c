#include "base/language.h"

#include <errno.h>

GQuark bp_error_quark(void) {
  return g_quark_from_static_string("bpstep-error");
}

gboolean bp_fail(GError **error, BpError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(BP_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean bp_fail_at(GError **error, const char *file, int line, int column, const char *format,
                    ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (line > 0 && column > 0)
    return bp_fail(error, BP_ERROR_INPUT, "%s:%d:%d: %s", file, line, column, cause);
  if (line > 0)
    return bp_fail(error, BP_ERROR_INPUT, "%s:%d: %s", file, line, cause);
  return bp_fail(error, BP_ERROR_INPUT, "%s: %s", file, cause);
}

const char *bp_system_error(int cause) {
  switch (cause) {
  case ENOENT:
    return _("no such file or folder");
  case EACCES:
    return _("permission denied");
  case EISDIR:
    return _("it is a folder");
  case ENOTDIR:
    return _("part of the path is not a folder");
  case ENOSPC:
    return _("no space left on the device");
  default:
    return g_strerror(cause);
  }
}
