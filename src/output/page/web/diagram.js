/* The live diagram: a copy of a step's figure that shows the values so far. */

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_SCALE = 0.48; // below which the diagram scrolls, so that it can still be read
const WIDE = 2400; // points, from which it scrolls on any screen, and so may as well be larger
const SCROLLING_SCALE = 0.85;
const LARGEST_SCALE = 1.7;
const TALL = 420; // points, from which the diagram gets a column to itself
const DIGIT_WIDTH = 8.7; // in the labels that the script adds

/** @typedef {{value: Value, text: Element, back?: Element, edge?: Element}} Label */

/** @param {Element} svg */
function itemsOf(svg) {
  return new Map(all(svg, "[data-id]").map((item) => [item.getAttribute("data-id") || "", item]));
}

/** @param {Value} value */
function shapeId(value) {
  return value.from === -1 ? `node:${value.node}` : `edge:${value.from}:${value.node}`;
}

/**
 * @param {Map<string, Element>} items
 * @param {Step} step
 * @param {number} slot
 * @returns {Label[]}
 */
function labelsOf(items, step, slot) {
  return [...items].flatMap(([id, text]) => {
    const value = id.startsWith("value:") && valueAt(step, slot, id.slice("value:".length));
    if (!value) return [];
    const edge = value.from === -1 ? undefined : items.get(shapeId(value));
    return [{ value, text, back: items.get(`back:${value.at}`), edge }];
  });
}

/**
 * Gives an element a value's colour, or with "" takes it away.
 * @param {Element | undefined} element
 * @param {string} kind
 */
function tint(element, kind) {
  if (element && kind) element.setAttribute("data-tint", kind);
  else if (element) element.removeAttribute("data-tint");
}

/**
 * A weight's sign shows in its edge and its backing, so those are masked with it.
 * @param {Label} label
 * @param {string} text
 * @param {boolean} masked
 */
function writeLabel(label, text, masked) {
  const shown = masked ? "?" : text;
  if (label.text.textContent !== shown) label.text.textContent = shown;
  for (const item of [label.text, label.back, label.edge])
    if (item) item.classList.toggle("masked", masked);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function svgElement(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * The first of some places along an edge where a label is clear of the others.
 * @param {SVGGeometryElement} edge
 * @param {number} width
 * @param {DOMRect[]} taken
 * @param {boolean} nearSource
 */
function placeOn(edge, width, taken, nearSource) {
  const places = [0.28, 0.42, 0.56, 0.16, 0.7].map((share) => {
    const point = edge.getPointAtLength(edge.getTotalLength() * (nearSource ? share : 1 - share));
    return new DOMRect(point.x - width / 2, point.y - 9, width, 18);
  });
  return places.find((place) => !taken.some((other) => overlap(place, other))) || places[0];
}

class Diagram {
  /**
   * @param {HTMLElement} holder
   * @param {(value: Value) => boolean} isHidden
   */
  constructor(holder, isHidden) {
    this.holder = holder;
    this.isHidden = isHidden;
    /** @type {Element | undefined} */
    this.original = undefined;
    /** @type {Map<string, Element>} */
    this.items = new Map();
    /** @type {Label[]} */
    this.labels = [];
    /** @type {Map<Element, Value>} what a click on an item leads to */
    this.targets = new Map();
    this.extras = svgElement("g", { class: "extra" });
  }

  /**
   * @param {Step} step
   * @param {number} wanted a slot; for the whole batch, the last is drawn
   */
  load(step, wanted) {
    const slot = step.figures.has(wanted) ? wanted : Math.max(...step.figures.keys());
    const original = /** @type {SVGSVGElement} */ (step.figures.get(slot));
    if (original === this.original) return;
    const svg = /** @type {SVGSVGElement} */ (original.cloneNode(true));
    const { width, height } = original.viewBox.baseVal;
    svg.style.minWidth = `${width * (width > WIDE ? SCROLLING_SCALE : SMALLEST_SCALE)}px`;
    svg.style.maxWidth = `${width * LARGEST_SCALE}px`;
    svg.append(this.extras);
    this.holder.replaceChildren(svg);
    document.body.classList.toggle("tall", height >= TALL);
    this.original = original;
    this.items = itemsOf(svg);
    this.labels = labelsOf(this.items, step, slot);
  }

  /**
   * @param {Value} moment the latest value worked
   * @param {Value} focus the same, or a given
   */
  show(moment, focus) {
    this.load(moment.step, focus.slot >= 0 ? focus.slot : moment.slot);
    const lit = new Map(focus.operands.map((operand) => [operand, operand.kind]));
    lit.set(focus, "result");
    this.targets.clear();
    this.items.forEach((item) => tint(item, ""));
    lit.forEach((kind, value) => tint(this.items.get(shapeId(value)), kind));
    this.labels.forEach((label) => this.fill(label, moment, lit));
    this.labelBareEdges(focus, lit);
    this.scrollTo(this.items.get(shapeId(focus)));
  }

  /**
   * An edge's label turns into the new weight when that has been worked.
   * @param {Label} label
   * @param {Value} moment
   * @param {Map<Value, string>} lit
   */
  fill(label, moment, lit) {
    const { renewal } = label.value;
    const renewed = renewal === undefined ? undefined : moment.step.values.get(renewal);
    const worked = renewed && renewed.question && renewed.rank <= moment.rank;
    const value = worked ? renewed : label.value;
    const pending = value.rank > moment.rank;
    writeLabel(label, pending ? "…" : value.result, !pending && this.isHidden(value));
    for (const item of [label.text, label.back]) {
      if (!item) continue;
      item.classList.toggle("pending", pending);
      item.classList.toggle("renewed", value === renewed);
      tint(item, lit.get(value) || "");
      this.targets.set(item, value);
    }
    if (label.edge) this.targets.set(label.edge, value);
  }

  /**
   * A crowded figure has no labels on its edges, so those in play get one for the moment.
   * @param {Value} focus
   * @param {Map<Value, string>} lit
   */
  labelBareEdges(focus, lit) {
    const done = new Set(this.labels.map((label) => label.edge));
    /** @type {DOMRect[]} */
    const taken = [];
    this.extras.replaceChildren();
    for (const value of [focus, ...focus.operands]) {
      const edge = this.items.get(shapeId(value));
      if (value.from === -1 || !(edge instanceof SVGGeometryElement) || done.has(edge)) continue;
      const text = this.isHidden(value) ? "?" : value.result;
      const place = placeOn(edge, text.length * DIGIT_WIDTH + 6, taken, value.node === focus.node);
      this.addLabel(value, text, place, lit.get(value) || "");
      done.add(edge);
      taken.push(place);
    }
  }

  /**
   * @param {Value} value
   * @param {string} words
   * @param {DOMRect} place
   * @param {string} kind
   */
  addLabel(value, words, { x, y, width, height }, kind) {
    const back = svgElement("rect", { x, y, width, height, rx: 4, "data-id": "back:" });
    const text = svgElement("text", { x: x + width / 2, y: y + 14, "data-id": "value:" });
    text.textContent = words;
    for (const item of [back, text]) {
      tint(item, kind);
      this.targets.set(item, value);
      this.extras.append(item);
    }
  }

  /** @param {Element | undefined} item */
  scrollTo(item) {
    if (!item || this.holder.scrollWidth <= this.holder.clientWidth) return;
    const box = item.getBoundingClientRect();
    const frame = this.holder.getBoundingClientRect();
    this.holder.scrollLeft += box.left + box.width / 2 - (frame.left + frame.width / 2);
  }
}
