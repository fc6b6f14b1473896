sources += files(
  'assignment.c',
  'class.c',
  'grade.c',
  'handout.c',
  'match.c',
  'results.c',
  'variant.c',
)
