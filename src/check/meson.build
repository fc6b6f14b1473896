sources += files(
  'chain.c',
  'check.c',
  'checker.c',
  'diagnose.c',
  'explain.c',
  'habit.c',
  'judge.c',
  'mistake.c',
  'mistaken-run.c',
  'question.c',
  'rewrite.c',
  'span.c',
)
