/** A few words beside a control that was pressed: a finger can't hover, and a tip changes nothing on the table. */

import { html } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

const MARGIN = 8;

/** @type {Element | undefined} */
let explained;

/**
 * The attributes of a button that only explains itself.
 * @param {string} text
 * @returns {Attributes}
 */
export function explaining(text) {
  return { title: text, onclick: (/** @type {Event} */ event) => toggleTip(event, text) };
}

/**
 * The attributes of a button that is greyed out, and says why. One that is really disabled can't be pressed to ask.
 * @param {string} reason
 * @returns {Attributes}
 */
export function barred(reason) {
  return { "aria-disabled": "true", ...explaining(reason) };
}

/**
 * @param {Event} press
 * @param {string} text
 */
export function toggleTip({ currentTarget: control }, text) {
  const wasShown = control === explained;
  hideTip();
  if (wasShown || !(control instanceof Element)) return;
  explained = control;
  const tip = html("p", { class: "tip", role: "tooltip" }, text);
  document.getElementById("tips")?.append(tip);
  const { x, width, top, bottom } = control.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const above = top - tip.offsetHeight - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(x + (width - tip.offsetWidth) / 2, rightmost))}px`;
  tip.style.top = `${scrollY + (above > 0 ? above : bottom + MARGIN)}px`;
}

export function hideTip() {
  explained = undefined;
  document.getElementById("tips")?.replaceChildren();
}

/** From now on a tip goes at Escape, or when anything else is pressed. */
export function dismissTips() {
  addEventListener("click", ({ target }) => (target instanceof Node && explained?.contains(target)) || hideTip(), true);
  addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
}
