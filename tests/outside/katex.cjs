// Reads a JSON list of TeX formulas, and prints those that KaTeX refuses.
"use strict";

const { readFileSync } = require("fs");
const katex = require("/usr/share/javascript/katex/katex.js");

for (const formula of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    katex.renderToString(formula, { strict: "error" });
  } catch (error) {
    process.stdout.write(`${formula}: ${error.message}\n`);
  }
}
