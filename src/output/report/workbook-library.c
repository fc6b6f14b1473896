#include "report/workbook-library.h"

#include "base/error.h"

#include <dlfcn.h>

static gboolean find_functions(void *library, BpXlsx *xlsx) {
  gboolean found = TRUE;
#define FIND(name) found = found && (xlsx->name = dlsym(library, #name)) != NULL;
  BP_XLSX_FUNCTIONS(FIND)
  return found;
}

const BpXlsx *bp_xlsx_load(GError **error) {
  static BpXlsx xlsx;
  void *library = dlopen("libxlsxwriter.so." LXW_SOVERSION, RTLD_LAZY);
  if (library && find_functions(library, &xlsx))
    return &xlsx;
  bp_fail(error, BP_ERROR_OUTPUT, _("workbooks need the library libxlsxwriter: %s"), dlerror());
  return NULL;
}
