/* The card that explains one value, and the same highlights in the tables. */

const MOST_USERS = 8;
const LONGEST_TRAIL = 4;
const RESULT_MARGIN = 6;

/**
 * @param {Value} value
 * @param {string} selector of a cell in its row
 */
function copyOfCell(value, selector) {
  const copy = document.createElement("span");
  copy.append(...all(value.row, `${selector} > *`).map((child) => child.cloneNode(true)));
  all(copy, "[data-tint]").forEach((mention) => tint(mention, ""));
  return copy;
}

/**
 * @param {Value} value
 * @param {() => void} act
 * @param {string[]} cells
 */
function chip(value, act, ...cells) {
  const button = document.createElement("button");
  button.append(...cells.map((selector) => copyOfCell(value, selector)));
  all(button, "[data-v]").forEach((mention) => mention.removeAttribute("data-v"));
  button.title = `${groupOf(value).part} · ${groupOf(value).title}`;
  button.addEventListener("click", act);
  return button;
}

/**
 * @param {string} id of a list of chips
 * @param {(Node | string)[]} chips
 */
function fillChips(id, chips) {
  byId(id).replaceChildren(...chips);
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = chips.length === 0;
}

class Card {
  /**
   * @param {Lesson} lesson
   * @param {(value: Value) => void} follow
   * @param {(depth: number) => void} backTo
   */
  constructor(lesson, follow, backTo) {
    this.lesson = lesson;
    this.follow = follow;
    this.backTo = backTo;
    this.form = byId("answer");
    /** @type {Element[]} */
    this.lit = [];
  }

  /**
   * @param {Value} value
   * @param {boolean} asked its result is for the reader to type
   * @param {Value[]} trail
   */
  show(value, asked, trail) {
    byId("card-title").textContent = groupOf(value).title;
    byId("card-part").textContent = groupOf(value).part;
    byId("remark").textContent = this.remark(value);
    this.showWorking(value, asked);
    this.showLinks(value, trail);
    this.lightTables(value);
    this.scrollToResult();
  }

  /** Of a working that is too long for the card, the end matters most. */
  scrollToResult() {
    const card = byId("card");
    const { bottom } = byId("working").getBoundingClientRect();
    card.scrollTop += bottom + RESULT_MARGIN - card.getBoundingClientRect().bottom;
  }

  /** @param {Value} value */
  remark(value) {
    if (value.question) return value.rank === 0 ? this.lesson.say("hint") : "";
    if (value.omitted) return this.lesson.say("omitted");
    if (value.renewal === undefined || value.step.number === 1) return this.lesson.say("given");
    return this.lesson.say("carried", value.step.number - 1);
  }

  /**
   * @param {Value} value
   * @param {boolean} asked
   */
  showWorking(value, asked) {
    const cells = [".formula", ".numbers", ...(asked ? [] : [".result"])];
    const sides = cells.map((cell) => copyOfCell(value, cell)).filter((side) => side.firstChild);
    byId("name").replaceChildren(copyOfCell(value, "th"));
    byId("sides").replaceChildren(...sides);
    this.form.hidden = !asked;
    for (const mention of all(byId("working"), "[data-v]")) {
      const other = valueFor(value.step, mention);
      tint(mention, other === value ? "result" : other.kind);
    }
  }

  /**
   * @param {Value} value
   * @param {Value[]} trail
   */
  showLinks(value, trail) {
    const operands = value.operands.map((operand) => {
      const button = chip(operand, () => this.follow(operand), "th", ".result");
      tint(button, operand.kind);
      return button;
    });
    const users = value.users
      .slice(0, MOST_USERS)
      .map((user) => chip(user, () => this.follow(user), "th"));
    const crumbs = trail.map((past, depth) => chip(past, () => this.backTo(depth), "th"));
    fillChips("operands", operands);
    fillChips("users", value.users.length > MOST_USERS ? [...users, "…"] : users);
    fillChips("trail", crumbs.slice(-LONGEST_TRAIL));
  }

  /**
   * An operand lights up in this row and where it was worked, not wherever else it is used.
   * @param {Value} value
   */
  lightTables(value) {
    this.lit.forEach((element) => tint(element, ""));
    this.lit = [value.row, ...value.mentions];
    this.lit.forEach((element) => tint(element, "result"));
    for (const operand of value.operands)
      for (const mention of [...operand.mentions, ...(operand.source || operand).mentions])
        if (value.row.contains(mention) || !mention.closest(".formula, .numbers")) {
          tint(mention, operand.kind);
          this.lit.push(mention);
        }
  }
}
