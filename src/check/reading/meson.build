sources += files(
  'answer.c',
  'chain.c',
  'grid.c',
  'key.c',
  'names.c',
  'place.c',
  'plain.c',
  'sheet.c',
  'span.c',
  'spellings.c',
  'tokens.c',
)
