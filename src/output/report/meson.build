sources += files(
  'blank.c',
  'breaks.c',
  'document.c',
  'gradient-check.c',
  'latex.c',
  'markdown.c',
  'matrices.c',
  'paper.c',
  'setup.c',
  'solution.c',
  'terminal-working.c',
  'terminal.c',
  'trace-paper.c',
  'trace.c',
  'values.c',
  'verdict-rows.c',
  'verdicts.c',
  'workbook-cells.c',
  'workbook-formula.c',
  'workbook-library.c',
  'workbook-zip.c',
  'workbook-panels.c',
  'workbook.c',
)

# Only its headers: workbook-library.c loads it when it is needed.
libraries += [dependency('xlsxwriter').partial_dependency(compile_args: true, includes: true),
              cc.find_library('dl', required: false)]
