/* libxlsxwriter, loaded when a workbook is first written. It brings OpenSSL with it, which would
 * otherwise add two milliseconds to the start of every command. */
#pragma once

#include <glib.h>
#include <xlsxwriter.h>

/* clang-format off */
#define BP_XLSX_FUNCTIONS(X) \
  X(format_set_align) X(format_set_bg_color) X(format_set_bold) \
  X(format_set_border) X(format_set_border_color) X(format_set_font_color) \
  X(format_set_font_script) X(format_set_font_size) X(format_set_indent) \
  X(format_set_num_format) X(lxw_strerror) X(lxw_workbook_free) \
  X(workbook_add_format) X(workbook_add_worksheet) X(workbook_close) \
  X(workbook_new) X(workbook_set_properties) X(worksheet_fit_to_pages) \
  X(worksheet_freeze_panes) X(worksheet_gridlines) X(worksheet_set_column) \
  X(worksheet_write_formula_num) X(worksheet_write_number) X(worksheet_write_rich_string) \
  X(worksheet_write_string)
/* clang-format on */

typedef struct {
#define BP_XLSX_POINTER(name) __typeof__(name) *(name);
  BP_XLSX_FUNCTIONS(BP_XLSX_POINTER)
} BpXlsx;

const BpXlsx *bp_xlsx_load(GError **error);
