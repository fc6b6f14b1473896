sources += files(
  'data.c',
  'head.c',
  'html.c',
  'index.c',
  'inline.c',
  'page.c',
  'palette.c',
  'plots.c',
  'questions.c',
  'section.c',
  'words.c',
)
web_files = files(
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
)
sources += custom_target('page-files.c', input: web_files, output: 'page-files.c', capture: true,
  command: [embed, 'bp_page_files', '--folder', 'web', '@INPUT@'])
