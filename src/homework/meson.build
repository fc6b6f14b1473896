sources += files(
  'assignment.c',
  'class.c',
  'grade.c',
  'handout.c',
  'match.c',
  'paper.c',
  'results.c',
  'variant.c',
)
