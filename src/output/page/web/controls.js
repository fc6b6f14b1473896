/* Buttons, keys, clicks and swipes, and the start of the page. */

const SHORTEST_SWIPE = 60;

/** @param {Stage} stage */
function fillControls(stage) {
  const { lesson } = stage;
  for (const element of all(document, "[data-text]"))
    element.textContent = lesson.say(element.getAttribute("data-text") || "");
  for (const element of all(document, "[data-label]")) {
    const label = lesson.say(element.getAttribute("data-label") || "");
    element.setAttribute("aria-label", label);
    if (element.localName === "button") element.setAttribute("title", label);
  }
  lesson.phases.forEach((title, phase) => {
    const button = byId("phases").appendChild(document.createElement("button"));
    button.textContent = title;
    button.addEventListener("click", () => stage.goToPhase(phase));
  });
  stage.partList.append(...stage.parts.map((start) => new Option(partOf(start))));
  stage.partList.hidden = stage.parts.length === 1;
  byId("to-plots").hidden = !byId("plots");
  stage.slider.max = String(lesson.moments.length - 1);
}

/** @param {Stage} stage */
async function copyLink(stage) {
  stage.writeLink();
  let outcome = "copied";
  try {
    await navigator.clipboard.writeText(window.location.href);
  } catch {
    outcome = "uncopied";
  }
  stage.reply({ verdict: "", text: stage.lesson.say(outcome) });
}

/**
 * @param {Stage} stage
 * @returns {Record<string, () => void>} by the button's id
 */
function actionsOf(stage) {
  const { lesson, practice } = stage;
  return {
    previous: () => stage.move(lesson.moments, -1),
    next: () => {
      stage.move(lesson.moments, 1);
      stage.invite();
    },
    play: () => stage.togglePlay(),
    practice: () => {
      stage.setPractice(!practice.on);
      stage.show(stage.moment, false);
      stage.invite();
    },
    reveal: () => {
      practice.settled.set(stage.focus, false);
      stage.settle({ verdict: "", text: "" });
    },
    "to-plots": () => {
      layOutRound(byId("plots"));
      byId("plots").scrollIntoView();
    },
    link: () => copyLink(stage),
    theme: () => setDark(!document.documentElement.classList.contains("dark")),
    print: () => window.print(),
    help: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  };
}

/**
 * @param {Stage} stage
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionForKey(stage, event) {
  const { moments } = stage.lesson;
  const stops = event.shiftKey ? stage.groups : moments;
  const operand = stage.focus.operands[Number(event.key) - 1];
  if (operand) return () => stage.follow(operand);
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => stage.move(stops, -1),
    ArrowRight: () => stage.move(stops, 1),
    "[": () => stage.move(stage.parts, -1),
    "]": () => stage.move(stage.parts, 1),
    Home: () => stage.move(moments.slice(0, 1), -1),
    End: () => stage.move(moments.slice(-1), 1),
    Backspace: () => stage.backTo(stage.trail.length - 1),
    " ": () => stage.togglePlay(),
    "?": () => byId("help").click(),
  };
  return actions[event.key];
}

/**
 * Many keyboards need AltGr or Option for a bracket. An empty answer has no use for the arrows.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} input
 */
function isBrowsersKey(event, input) {
  const target = /** @type {Element} */ (event.target);
  const composed = event.altKey && "[]".includes(event.key);
  if (event.metaKey || ((event.ctrlKey || event.altKey) && !composed)) return true;
  if (target === input) return input.value !== "" || !event.key.startsWith("Arrow");
  return target.closest(event.key === " " ? "select, dialog, button" : "select, dialog") !== null;
}

/**
 * @param {Stage} stage
 * @param {KeyboardEvent} event
 */
function onKey(stage, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Escape" && target === stage.input) byId("card").focus();
  if (isBrowsersKey(event, stage.input)) return;
  if (/^[-\d.]$/.test(event.key) && stage.practice.isHidden(stage.focus)) {
    stage.invite();
    return;
  }
  const action = actionForKey(stage, event);
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {Stage} stage
 * @param {MouseEvent} event
 */
function onClick(stage, event) {
  const target = /** @type {Element} */ (event.target);
  const item = target.closest("[data-id]");
  const mention = target.closest("[data-v]");
  const row = target.closest("[data-line]");
  const section = target.closest("[data-step]");
  const step = section ? stage.lesson.steps.get(numberIn(section, "step")) : stage.focus.step;
  if (item) stage.follow(stage.diagram.targets.get(item));
  else if (step && mention) stage.follow(valueFor(step, mention), !section);
  else if (step && row) stage.follow(step.values.get(numberIn(row, "line")), false);
}

/**
 * Whether a finger on this element would pan something: a row of links, or a magnified page.
 * @param {EventTarget | null} target
 */
function pans(target) {
  const strip = /** @type {Element} */ (target).closest(".links > *, #card, #diagram");
  const magnified = window.visualViewport !== null && window.visualViewport.scale > 1.05;
  return magnified || (strip !== null && strip.scrollWidth > strip.clientWidth);
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} area
 */
function listenForSwipes(stage, area) {
  /** @type {Touch | undefined} */
  let start;
  /** @param {TouchEvent} event */
  const begin = (event) => {
    start = event.touches.length === 1 && !pans(event.target) ? event.touches[0] : undefined;
  };
  area.addEventListener("touchstart", begin, { passive: true });
  area.addEventListener("touchend", (event) => {
    if (!start) return;
    const across = event.changedTouches[0].clientX - start.clientX;
    const down = event.changedTouches[0].clientY - start.clientY;
    if (Math.abs(across) > Math.max(SHORTEST_SWIPE, 2 * Math.abs(down)))
      stage.move(stage.lesson.moments, -across);
  });
}

/** @param {Stage} stage */
function listen(stage) {
  for (const [id, action] of Object.entries(actionsOf(stage)))
    byId(id).addEventListener("click", action);
  stage.slider.addEventListener("input", () => {
    stage.pause();
    stage.go(stage.lesson.moments[stage.slider.valueAsNumber]);
  });
  stage.partList.addEventListener("change", () => {
    stage.pause();
    stage.go(stage.parts[stage.partList.selectedIndex]);
  });
  byId("answer").addEventListener("submit", (event) => {
    event.preventDefault();
    stage.settle(stage.practice.answer(stage.focus, stage.input.value));
  });
  document.addEventListener("keydown", (event) => onKey(stage, event));
  document.addEventListener("click", (event) => onClick(stage, event));
  window.addEventListener("hashchange", () => stage.readLink());
  listenForSwipes(stage, byId("diagram"));
  listenForSwipes(stage, byId("card"));
}

document.documentElement.classList.add("live");
document.addEventListener("DOMContentLoaded", () => {
  const stage = new Stage(new Lesson(JSON.parse(byId("data").textContent || "")));
  fillControls(stage);
  listen(stage);
  stage.readLink();
});
