sources += files(
  'breaks.c',
  'document.c',
  'gradient-check.c',
  'latex.c',
  'markdown.c',
  'matrices.c',
  'setup.c',
  'solution.c',
  'terminal-working.c',
  'terminal.c',
  'trace.c',
  'values.c',
)
