/* Practice: hiding results, and looking a typed number up in the ranges that bpstep worked out. */

const MATHML = "http://www.w3.org/1998/Math/MathML";
const FULL_DECIMALS = 15;
const MOST_CAUSES = 3;

/** @typedef {{value: number, decimals: number}} Typed */
/** @typedef {{verdict: string, text: string}} Reply */

/**
 * Normalising the whole text would turn 0.5² into 0.52.
 * @param {string} text
 */
function toAscii(text) {
  return text
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+/g, (raised) => `^${raised.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−\p{Pd}]/gu, "-")
    .replace(/。/g, ".")
    .replace(/\s*([-+/^*×·⋅x])\s*/gi, "$1")
    .replace(/[*×·⋅x]10\^[({]?([-+]?\d+)[)}]?/gi, "e$1")
    .trim();
}

/**
 * "1,234" is not read, for it may be either of two numbers.
 * @param {string} text
 * @returns {Typed | undefined}
 */
function readDecimal(text) {
  const match = /^[-+]?(?:\d+[.,]?|(?=\.\d)\.)(\d*)(?:e([-+]?\d+))?$/i.exec(text);
  const value = Number(text.replace(",", "."));
  if (!match || !Number.isFinite(value) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  return { value, decimals: match[1].length - Number(match[2] || 0) };
}

/**
 * @param {string} text
 * @returns {Typed | undefined}
 */
function readTyped(text) {
  const [above, below, ...rest] = toAscii(text).split("/").map(readDecimal);
  if (!toAscii(text).includes("/")) return above;
  if (!above || !below || below.value === 0 || rest.length > 0) return undefined;
  return { value: above.value / below.value, decimals: FULL_DECIMALS };
}

/**
 * Whether the span holds a value that rounds to the typed one.
 * @param {Typed} typed
 * @param {Span} span
 */
function matches(typed, [low, high = low]) {
  const reach = 0.5 * 10 ** -typed.decimals + 1e-12 * Math.abs(typed.value);
  return low <= typed.value + reach && typed.value - reach <= high;
}

/**
 * In too few digits, only the very number will do.
 * @param {Typed} typed
 * @param {Span} span
 * @param {number} fewest decimals
 */
function proves(typed, span, fewest) {
  return matches(typed.decimals < fewest ? { ...typed, decimals: Infinity } : typed, span);
}

/** @param {Element} mention */
function isNumber(mention) {
  return (mention.localName === "mrow" ? mention.children[0] : mention).localName === "mn";
}

class Practice {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.on = false;
    /** @type {Map<Value, boolean>} what is no longer asked, and whether it was answered */
    this.settled = new Map();
    /** @type {Set<Value>} the operands of the open question, which it cannot do without */
    this.lent = new Set();
    /** @type {Map<Element, Node[]>} what each masked number held */
    this.kept = new Map();
    /** @type {Set<Value>} */
    this.masked = new Set();
    this.labels = [...lesson.steps.values()].flatMap((step) =>
      [...step.figures].flatMap(([slot, svg]) => labelsOf(itemsOf(svg), step, slot)),
    );
  }

  /**
   * A step's starting weights would give away the results of the step before.
   * @param {Value} value
   */
  isHidden(value) {
    const worked = value.source || value;
    return this.on && worked.rank >= 0 && !this.settled.has(worked) && !this.lent.has(value);
  }

  /**
   * Hidden numbers leave the document, so that no reader, search or copy finds them.
   * @param {Value} focus
   */
  update(focus) {
    this.lent = new Set(focus.operands);
    const changed = new Set(
      this.lesson.values.filter((value) => this.isHidden(value) !== this.masked.has(value)),
    );
    /** @type {Set<Element | null>} */
    const cells = new Set();
    for (const value of changed) {
      if (!this.masked.delete(value)) this.masked.add(value);
      for (const number of value.mentions.filter(isNumber)) {
        this.mask(number, this.masked.has(value));
        cells.add(number.closest(".numbers"));
      }
    }
    // The brackets round a negative operand would tell its sign.
    for (const cell of cells)
      if (cell) cell.classList.toggle("withheld", cell.querySelector(".masked") !== null);
    for (const label of this.labels.filter(({ value }) => changed.has(value)))
      writeLabel(label, label.value.result, this.isHidden(label.value));
  }

  /**
   * @param {Element} number
   * @param {boolean} masked
   */
  mask(number, masked) {
    const mark = document.createElementNS(MATHML, "mn");
    mark.textContent = "?";
    if (masked) this.kept.set(number, Array.from(number.childNodes));
    const blank = number.localName === "mn" ? "?" : mark;
    number.replaceChildren(...(masked ? [blank] : this.kept.get(number) || []));
    number.classList.toggle("masked", masked);
  }

  /**
   * @param {Value} value
   * @param {string} text as typed
   * @returns {Reply}
   */
  answer(value, text) {
    const [exact, fewest, accepted, ...traps] = /** @type {Question} */ (value.question);
    const typed = readTyped(text);
    /** @param {string} verdict */
    const reply = (verdict) => ({ verdict, text: this.lesson.say(verdict) });
    if (!typed) return reply("unread");
    if (matches(typed, accepted)) {
      if (typed.decimals < fewest && !proves(typed, [exact], fewest)) return reply("coarse");
      this.settled.set(value, true);
      return reply(matches(typed, [exact]) ? "right" : "rounding");
    }
    const sprung = traps.filter(([, digits, ...span]) => proves(typed, span, digits));
    const causes = [...new Set(sprung.map(([sentence]) => this.lesson.sentences[sentence]))];
    const explanation = causes.slice(0, MOST_CAUSES).join(this.lesson.say("or"));
    const why = explanation || this.lesson.say("unexplained");
    return { verdict: "wrong", text: this.lesson.say("wrong", why) };
  }

  score() {
    const answered = [...this.settled.values()].filter(Boolean).length;
    return this.lesson.say("score", answered, this.lesson.moments.length);
  }
}
