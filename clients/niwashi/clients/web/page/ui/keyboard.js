/** Lets the table be played without a pointer. Whatever can be pressed on it has a `data-key` that names it. */

/** @import { Attributes } from "./dom.js" */

const PRESSABLE = "[data-key]:not([aria-disabled=true])";
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How many steps ahead a step to the side counts as, when an arrow key looks for the nearest control. */
const SIDEWAYS_COST = 2;

/**
 * The attributes that make a part of a drawing a button.
 * @param {string} key
 * @param {string} name
 * @param {() => void} press
 * @returns {Attributes}
 */
export function pressable(key, name, press) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) press();
  };
  return { role: "button", tabindex: 0, "aria-label": name, "data-key": key, onclick: press, onkeydown };
}

/**
 * Answers an arrow key by focusing the nearest control that lies that way.
 * @param {HTMLElement} table
 * @param {KeyboardEvent} event
 */
export function steerFocus(table, event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || !(event.target instanceof Element)) return;
  event.preventDefault();
  const [dx, dy] = direction;
  const from = centre(event.target);
  const ranked = [...table.querySelectorAll(PRESSABLE)].flatMap((control) => {
    const { x, y } = centre(control);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = Math.abs((x - from.x) * dy + (y - from.y) * dx);
    return ahead > 4 ? [{ control, cost: ahead + SIDEWAYS_COST * aside }] : [];
  });
  focus(ranked.sort((first, second) => first.cost - second.cost)[0]?.control);
}

/**
 * Answers an arrow key by focusing where a move is best begun or completed.
 * @param {HTMLElement} table
 * @param {KeyboardEvent} event
 */
export function enterTable(table, event) {
  const wanted = [".target.advised", ".target", `${PRESSABLE}:has(.pointers)`, `${PRESSABLE}:not(.telling)`];
  const control = wanted.map((selector) => table.querySelector(selector)).find(Boolean);
  if (!control) return;
  event.preventDefault();
  focus(control);
}

/**
 * Redraws the table. The focus stays on its control, or else rests on the table: it never moves to another control
 * by itself, where the next key would play a move that nobody chose.
 * @param {HTMLElement} table
 * @param {() => Element} draw
 */
export function redrawKeepingFocus(table, draw) {
  const focused = document.activeElement;
  const hadFocus = table.contains(focused);
  table.replaceChildren(draw());
  if (!hadFocus || !focused) return;
  const key = focused.getAttribute("data-key");
  const same = [...table.querySelectorAll("[data-key]")].find((control) => control.getAttribute("data-key") === key);
  focus(table.contains(focused) ? focused : (same ?? table), { preventScroll: true });
}

/** From now on a key that is held down presses a control only once. */
export function ignoreHeldKeys() {
  /** @param {KeyboardEvent} event */
  function ignore(event) {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (!event.repeat || event.key !== "Enter" || isTyping) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", ignore, { capture: true });
}

/**
 * @param {Element | undefined} element
 * @param {FocusOptions} [options]
 */
export function focus(element, options) {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus(options);
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
