sources += files(
  'assignment.c',
  'class.c',
  'copying.c',
  'grade.c',
  'handout.c',
  'match.c',
  'results.c',
  'roster.c',
  'variant.c',
)
