/* The data that bpstep wrote, joined to the elements that show it. No value is computed here. */

/**
 * @typedef {[low: number, high?: number]} Span
 * @typedef {[sentence: number, fewest: number, ...span: Span]} Trap
 *   what a known mistake gives, and the fewest decimals in which that can be recognised
 * @typedef {[value: number, fewest: number, accepted: Span, ...traps: Trap[]]} Question
 * @typedef {{title: string, phase: number, part: string}} Group `part` names a step's sample
 *
 * @typedef {object} Written a value as the page's data has it: the FIELDS, then the rest by name
 * @property {number} index its elements' data-v
 * @property {string} at its address
 * @property {number} slot its sample's place in the batch, or -1
 * @property {number} from
 * @property {number} node
 * @property {string} kind the name of its colour
 * @property {number} group
 * @property {string} working in plain text, up to the result
 * @property {string} result
 * @property {number} [renewal] the index of the line that replaces it, or a step ago made it
 * @property {boolean} [omitted] it is worked, but not on this page
 * @property {Question} [question] unless it is given or omitted
 *
 * @typedef {object} Joined
 * @property {Step} step
 * @property {number} rank its place among the page's moments, or -1 for a given
 * @property {Element} row
 * @property {Element[]} mentions its symbols and numbers in the tables
 * @property {Value[]} operands
 * @property {Value[]} users
 * @property {Value} [source] that line of the step before, if it is on the page
 * @typedef {Written & Joined} Value
 *
 * @typedef {object} Step
 * @property {number} number
 * @property {boolean} batched
 * @property {Group[]} groups
 * @property {Map<number, Value>} values by index
 * @property {Map<string, Value>} named by slot and address
 * @property {Map<number, SVGSVGElement>} figures by slot
 *
 * @typedef {{number: number, batched: boolean, groups: Group[], values: any[][]}} WrittenStep
 * @typedef {Record<string, string>} Words
 * @typedef {{words: Words, phases: string[], sentences: string[], steps: WrittenStep[]}} Data
 */

const FIELDS = ["index", "slot", "from", "node", "group", "at", "kind", "working", "result"];

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
function all(root, selector) {
  return Array.from(root.querySelectorAll(selector));
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} element
 * @param {string} name
 */
function numberIn(element, name) {
  return Number(element.getAttribute(`data-${name}`));
}

/** @param {Value} value */
function groupOf(value) {
  return value.step.groups[value.group];
}

/**
 * A sample's value, or else the whole step's.
 * @param {Step} step
 * @param {number} slot
 * @param {string} address
 */
function valueAt(step, slot, address) {
  return step.named.get(`${slot}/${address}`) || step.named.get(`-1/${address}`);
}

/**
 * @param {Step} step
 * @param {Element} element one with a data-v
 */
function valueFor(step, element) {
  return /** @type {Value} */ (step.values.get(numberIn(element, "v")));
}

/**
 * @param {WrittenStep} written
 * @returns {Step}
 */
function readStep(written) {
  const step = { ...written, values: new Map(), named: new Map(), figures: new Map() };
  const sections = all(document, `section[data-step="${step.number}"]`);
  const spare = /** @type {HTMLTemplateElement} */ (byId(`spare-${step.number}`)).content;
  for (const list of written.values) {
    const value = { ...list[FIELDS.length], step, rank: -1, mentions: [], operands: [], users: [] };
    FIELDS.forEach((field, place) => (value[field] = list[place]));
    step.values.set(value.index, value);
    step.named.set(`${value.slot}/${value.at}`, value);
  }
  for (const root of [...sections, spare]) {
    for (const row of all(root, "[data-line]")) step.values.get(numberIn(row, "line")).row = row;
    for (const mention of all(root, "[data-v]")) valueFor(step, mention).mentions.push(mention);
    // A browser would turn each letter into one of Unicode's italics, which many systems lack.
    for (const letter of all(root, "mi")) letter.setAttribute("mathvariant", "normal");
    for (const figure of all(root, "[data-slot]"))
      step.figures.set(numberIn(figure, "slot"), figure.querySelector("svg"));
  }
  return step;
}

/**
 * @param {Step} step
 * @param {Step | undefined} previous
 */
function joinOperands(step, previous) {
  for (const value of step.values.values()) {
    const mentions = all(value.row, ".formula [data-v]");
    value.operands = [...new Set(mentions.map((mention) => valueFor(step, mention)))];
    if (previous && value.renewal !== undefined) value.source = previous.values.get(value.renewal);
  }
  for (const value of step.values.values())
    for (const operand of value.operands) (operand.source || operand).users.push(value);
}

class Lesson {
  /** @param {Data} data */
  constructor(data) {
    this.words = data.words;
    this.phases = data.phases;
    this.sentences = data.sentences;
    this.steps = new Map(data.steps.map((written) => [written.number, readStep(written)]));
    this.steps.forEach((step) => joinOperands(step, this.steps.get(step.number - 1)));
    this.values = [...this.steps.values()].flatMap((step) => [...step.values.values()]);
    this.moments = this.values.filter((value) => value.question);
    this.moments.forEach((moment, rank) => (moment.rank = rank));
  }

  /**
   * A text in the page's language, with {1} and {2} filled in.
   * @param {string} key
   * @param {(string | number)[]} fillings
   */
  say(key, ...fillings) {
    return this.words[key].replace(/\{(\d)\}/g, (_, place) => String(fillings[place - 1]));
  }

  /**
   * The moments at which `key` changes, such as the first of each sample.
   * @param {(moment: Value) => unknown} key
   */
  starts(key) {
    return this.moments.filter((moment, k) => k === 0 || key(moment) !== key(this.moments[k - 1]));
  }
}
