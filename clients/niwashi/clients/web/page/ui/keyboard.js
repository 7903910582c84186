/** Lets the table be played without a pointer. Whatever can be pressed on it has a `data-key` that names it. */

/** @import { Attributes } from "./dom.js" */

const PRESSABLE = "[data-key]:not(:disabled)";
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
    press();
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
  if (!direction || event.altKey || !(event.target instanceof Element) || !event.target.matches(PRESSABLE)) return;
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
 * Redraws the table. If it had the focus, that goes to the first place where a move can be completed, or else to the
 * same control as before, or else to the first. With nothing to press, the table holds it until there is.
 * @param {HTMLElement} table
 * @param {Element[]} drawing
 */
export function redrawKeepingFocus(table, ...drawing) {
  const hadFocus = table.contains(document.activeElement);
  const key = document.activeElement?.getAttribute("data-key");
  table.replaceChildren(...drawing);
  if (!hadFocus) return;
  const controls = [...table.querySelectorAll(PRESSABLE)];
  const same = controls.find((control) => control.getAttribute("data-key") === key);
  const target = table.querySelector(".target.advised") ?? table.querySelector(".target");
  focus(target ?? same ?? controls[0] ?? table, { preventScroll: true });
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
