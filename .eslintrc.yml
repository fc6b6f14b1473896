root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2020, ecmaFeatures: {impliedStrict: true}}
rules:
  # The files are joined into one script. TypeScript, which reads them together, checks the names.
  no-undef: off
  no-unused-vars: [error, {vars: local}]

  complexity: [error, 12]
  consistent-return: error
  eqeqeq: error
  indent: [error, 2]
  max-len: [error, 100]
  max-lines-per-function: [error, 40]
  no-eval: error
  no-restricted-properties:
    - error
    - {property: innerHTML, message: "A lesson's text must stay text."}
    - {property: insertAdjacentHTML, message: "A lesson's text must stay text."}
  no-shadow: error
  no-var: error
  prefer-const: error
  quotes: [error, double]
  semi: error
