/* Where the reader is, and what the page shows for it. */

const PLAY_MILLISECONDS = 1800;
const LINK_MILLISECONDS = 150; // Safari refuses a page that changes its address too often
const NEAR_TABLES = 16; // more than a screen holds

/** @param {Value} value */
function partOf(value) {
  return groupOf(value).part;
}

/**
 * A long page guesses the heights of its tables until they come into view. Those round a place
 * are laid out before it is scrolled to, or it would move under the pointer just afterwards.
 * @param {Element} place
 */
function layOutRound(place) {
  const blocks = all(document, ".block");
  const before = blocks.filter(
    (block) => block.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING,
  ).length;
  for (const block of blocks.slice(Math.max(0, before - NEAR_TABLES), before + NEAR_TABLES))
    block.classList.remove("deferred");
}

class Stage {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.practice = new Practice(lesson);
    this.diagram = new Diagram(byId("diagram"), (value) => this.practice.isHidden(value));
    this.card = new Card(lesson, (value) => this.follow(value), (depth) => this.backTo(depth));
    this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
    this.input = /** @type {HTMLInputElement} */ (byId("typed"));
    this.partList = /** @type {HTMLSelectElement} */ (byId("parts"));
    this.parts = lesson.starts(partOf);
    this.groups = lesson.starts(groupOf);
    /** The latest value worked. */
    this.moment = lesson.moments[0];
    /** The value on the card: the moment, or a given. */
    this.focus = this.moment;
    /** @type {Value[]} where the reader followed links from */
    this.trail = [];
    this.playTimer = 0;
    this.linkTimer = 0;
  }

  /** @param {Step} step */
  firstOf(step) {
    return /** @type {Value} */ (this.lesson.moments.find((moment) => moment.step === step));
  }

  /**
   * A given leaves the working where it is, unless it belongs to another step or sample.
   * @param {Value} value
   */
  momentFor(value) {
    const { step, slot } = this.moment;
    if (value.question) return value;
    if (value.step === step && (value.slot < 0 || value.slot === slot)) return this.moment;
    return value.users[0] || this.firstOf(value.step);
  }

  /**
   * @param {Value} value
   * @param {boolean} scroll the tables to it
   */
  show(value, scroll = true) {
    this.focus = value;
    this.moment = this.momentFor(value);
    this.input.value = "";
    this.reply({ verdict: "", text: "" });
    this.draw();
    if (scroll) this.scrollTables();
  }

  draw() {
    const { focus, moment, practice } = this;
    const hadFocus = byId("card").contains(document.activeElement);
    practice.update(focus);
    const asked = practice.isHidden(focus);
    this.card.show(focus, asked, this.trail);
    this.diagram.show(moment, focus);
    this.drawControls();
    const result = asked ? "?" : focus.result;
    byId("spoken").textContent = `${groupOf(focus).title}: ${focus.working} = ${result}`;
    if (hadFocus && !(asked && document.activeElement === this.input))
      byId("card").focus({ preventScroll: true });
    window.clearTimeout(this.linkTimer);
    this.linkTimer = window.setTimeout(() => this.writeLink(), LINK_MILLISECONDS);
  }

  drawControls() {
    const { moment, lesson } = this;
    const place = `${moment.rank + 1} / ${lesson.moments.length}`;
    this.slider.value = String(moment.rank);
    this.slider.setAttribute("aria-valuetext", `${place}, ${groupOf(moment).title}`);
    this.partList.selectedIndex = this.parts.filter(({ rank }) => rank <= moment.rank).length - 1;
    byId("place").textContent = place;
    byId("score").textContent = this.practice.on ? this.practice.score() : "";
    byId("previous").setAttribute("aria-disabled", String(moment.rank === 0));
    byId("next").setAttribute("aria-disabled", String(!lesson.moments[moment.rank + 1]));
    all(byId("phases"), "button").forEach((button, phase) =>
      button.setAttribute("aria-current", String(phase === groupOf(moment).phase)),
    );
  }

  /** Only where the tables have a pane of their own, beside the diagram. */
  scrollTables() {
    const pane = byId("sheet");
    const home = this.focus.mentions.find((m) => m.isConnected && !m.closest(".formula, .numbers"));
    if (!home || getComputedStyle(pane).overflowY !== "auto") return;
    const row = home.closest("tr") || home;
    layOutRound(row);
    const box = row.getBoundingClientRect();
    const frame = pane.getBoundingClientRect();
    if (box.top < frame.top + 40 || box.bottom > frame.bottom - 40)
      row.scrollIntoView({ block: "center" });
  }

  /** @param {Value | undefined} moment */
  go(moment) {
    if (!moment) return;
    this.trail = [];
    this.show(moment);
  }

  /**
   * To the next or the previous of some moments.
   * @param {Value[]} stops
   * @param {number} direction
   */
  move(stops, direction) {
    const rank = this.moment.rank;
    this.pause();
    if (direction > 0) this.go(stops.find((stop) => stop.rank > rank));
    else this.go(stops.filter((stop) => stop.rank < rank).pop());
  }

  /** @param {number} phase of this sample if it has one, or else of the step */
  goToPhase(phase) {
    const moments = this.groups.filter(
      (start) => start.step === this.moment.step && groupOf(start).phase === phase,
    );
    this.pause();
    this.go(moments.find((moment) => partOf(moment) === partOf(this.moment)) || moments[0]);
  }

  /**
   * A weight that a step starts from leads to the line of the step before that made it.
   * @param {Value | undefined} value
   * @param {boolean} scroll
   */
  follow(value, scroll = true) {
    if (!value || (value.source || value) === this.focus) return;
    this.pause();
    this.trail.push(this.focus);
    this.show(value.source || value, scroll);
  }

  /** @param {number} depth */
  backTo(depth) {
    if (depth >= 0) this.show(this.trail.splice(depth)[0]);
  }

  pause() {
    window.clearInterval(this.playTimer);
    this.playTimer = 0;
    byId("play").setAttribute("aria-pressed", "false");
  }

  togglePlay() {
    const { moments } = this.lesson;
    if (this.playTimer || this.practice.on) return this.pause();
    const advance = () => {
      this.go(moments[(this.moment.rank + 1) % moments.length]);
      if (this.moment.rank === moments.length - 1) this.pause();
    };
    byId("play").setAttribute("aria-pressed", "true");
    this.playTimer = window.setInterval(advance, PLAY_MILLISECONDS);
    return advance();
  }

  /** @param {boolean} on */
  setPractice(on) {
    this.pause();
    this.practice.on = on;
    document.documentElement.classList.toggle("practising", on);
    byId("practice").setAttribute("aria-pressed", String(on));
  }

  /** @param {Reply} reply */
  reply({ verdict, text }) {
    byId("reply").className = verdict;
    byId("reply").textContent = text;
  }

  /** @param {Reply} reply to the open question */
  settle(reply) {
    const settled = !this.practice.isHidden(this.focus);
    if (settled) this.draw();
    this.reply(reply);
    if (settled) byId("next").focus({ preventScroll: true });
    else this.input.select();
    byId("reply").scrollIntoView({ block: "nearest" });
  }

  /** Puts the cursor in the answer's box, if there is one. */
  invite() {
    if (this.practice.isHidden(this.focus)) this.input.focus({ preventScroll: true });
  }

  link() {
    const { step, slot, at } = this.focus;
    const address = encodeURIComponent(at).replace(/%2C/g, ",");
    const sample = step.batched && slot >= 0 ? `&place=${slot + 1}` : "";
    return `#step=${step.number}${sample}&at=${address}${this.practice.on ? "&practice" : ""}`;
  }

  writeLink() {
    window.history.replaceState(null, "", this.link());
  }

  /** What the link leaves out, or names but the page lacks, falls back on the beginning. */
  readLink() {
    const fields = new URLSearchParams(window.location.hash.slice(1));
    const step = this.lesson.steps.get(Number(fields.get("step"))) || this.lesson.moments[0].step;
    const slot = Number(fields.get("place") || (step.batched ? 0 : 1)) - 1;
    const address = fields.get("at") || "";
    const value = valueAt(step, slot, address) || valueAt(step, 0, address) || this.firstOf(step);
    this.setPractice(fields.has("practice"));
    this.trail = [];
    this.show(value.source || value, value !== this.lesson.moments[0]);
  }
}
