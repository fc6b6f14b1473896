sources += files(
  'data.c',
  'head.c',
  'html.c',
  'index.c',
  'mathml.c',
  'page.c',
  'palette.c',
  'plots.c',
  'questions.c',
  'section.c',
  'words.c',
)
built_in += {
  'page': files(
    'web/card.js',
    'web/controls.js',
    'web/diagram.js',
    'web/document.css',
    'web/index.css',
    'web/lesson.js',
    'web/practice.js',
    'web/stage.css',
    'web/stage.html',
    'web/stage.js',
    'web/theme.js',
    'web/tools.html',
  ),
}
