sources += files(
  'answer.c',
  'chain.c',
  'context.c',
  'grid.c',
  'key.c',
  'names.c',
  'place.c',
  'plain.c',
  'sheet.c',
  'slice.c',
  'spellings.c',
  'tokens.c',
)
