/** Draws with the pieces of the `art.svg` files. Each piece is a group with an id, drawn around its own origin. */

import { html, svg } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {URL} address */
export async function loadArt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The server has no ${address.pathname}.`);
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  document.body.append(html("div", { class: "offstage", "aria-hidden": "true" }, sheet));
}

/**
 * @param {string} id
 * @param {Attributes} attributes
 */
export function piece(id, x = 0, y = 0, scale = 1, attributes = {}) {
  return svg("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${scale})`, ...attributes });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Child[]} children
 */
export function at(x, y, ...children) {
  return svg("g", { transform: `translate(${x} ${y})` }, ...children);
}

/**
 * A drawing around the origin that only adorns: the text beside it says the same.
 * @param {number} width
 * @param {number} height
 * @param {Child[]} children
 */
export function picture(width, height, ...children) {
  const viewBox = [-width / 2, -height / 2, width, height].join(" ");
  return svg("svg", { class: "picture", viewBox, "aria-hidden": "true" }, ...children);
}

/**
 * One piece, as large as the text around it.
 * @param {string} id
 * @param {Attributes} attributes
 */
export function icon(id, attributes = {}) {
  const drawing = picture(40, 40, piece(id, 0, 0, 1, attributes));
  drawing.classList.add("icon");
  return drawing;
}
