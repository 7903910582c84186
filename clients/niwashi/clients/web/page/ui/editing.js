/** The parts that every game's editor is made of. */

import { at } from "./art.js";
import { tell } from "./dialog.js";
import { html, svg } from "./dom.js";
import { seatBadge, seatName } from "./seats.js";
import { sentence } from "./words.js";

/**
 * @import { Face, Workshop } from "../types.js"
 * @import { Child } from "./dom.js"
 */

/**
 * The faults of a piece, each with its number in the list of them all.
 * @param {Workshop} workshop
 * @param {string} path The piece's, in the snapshot.
 * @param {RegExp} [elsewhere] The parts of it that show their own faults.
 */
function faultsAt({ faults }, path, elsewhere) {
  return faults.flatMap(({ field = "", message = "" }, index) => {
    const rest = field.slice(path.length);
    const isHere = field.startsWith(path) && /^($|[.[])/.test(rest) && !elsewhere?.test(rest);
    return isHere ? [{ number: index + 1, text: sentence(message) }] : [];
  });
}

/**
 * @param {number} number
 * @param {string} [text]
 */
export function faultBadge(number, text) {
  return html("b", { class: "fault", role: "img", "aria-label": text ?? `Fault ${number}`, title: text }, number);
}

/**
 * @param {Workshop} workshop
 * @param {string} path
 * @param {RegExp} [elsewhere]
 */
export function faultBadges(workshop, path, elsewhere) {
  return faultsAt(workshop, path, elsewhere).map(({ number, text }) => faultBadge(number, text));
}

/**
 * The same badges, side by side in a drawing.
 * @param {Workshop} workshop
 * @param {string} path
 * @param {RegExp} [elsewhere]
 */
export function faultPieces(workshop, path, elsewhere) {
  return faultsAt(workshop, path, elsewhere).map(({ number, text }, index, { length }) => {
    const attributes = { class: "fault", role: "img", "aria-label": text };
    const badge = svg(
      "g",
      attributes,
      svg("rect", { x: -18, y: -18, width: 36, height: 36, rx: 9 }),
      svg("text", {}, number),
    );
    return at(36 * (index - (length - 1) / 2), 0, badge);
  });
}

/**
 * A button that is known by its name, and shows only a picture or a figure.
 * @param {string} name
 * @param {() => void} onclick
 * @param {Child[]} content
 */
export function namedButton(name, onclick, ...content) {
  const attributes = { type: "button", class: "piece", "aria-label": name, title: name, "data-key": name, onclick };
  return html("button", attributes, ...content);
}

/**
 * One of several, of which one is chosen.
 * @param {string} name
 * @param {boolean} isChosen
 * @param {() => void} onclick
 * @param {Child[]} content
 */
export function choiceButton(name, isChosen, onclick, ...content) {
  return Object.assign(namedButton(name, onclick, ...content), { ariaPressed: String(isChosen) });
}

/**
 * @param {string} name
 * @param {number} value 0 is shown as an empty field.
 * @param {string} placeholder
 * @param {(value: number) => void} set
 */
export function numberField(name, value, placeholder, set) {
  const input = html("input", { type: "number", min: 0, max: 9999, value: value || "", placeholder });
  input.addEventListener("change", () => input.reportValidity() && set(Number(input.value)));
  input.dataset.key = name;
  return Object.assign(input, { ariaLabel: name });
}

/**
 * A line of controls.
 * @param {string} heading
 * @param {Child[]} content
 */
export function controlRow(heading, ...content) {
  const attributes = { class: "control-row", role: "group", "aria-label": heading };
  return html("div", attributes, html("small", {}, heading), html("div", {}, ...content));
}

/**
 * @param {number} seat
 * @param {Child} aside What stands beside its name.
 * @param {Child[]} content
 */
export function seatEditor(seat, aside, ...content) {
  const name = seatName(seat, undefined);
  const header = html("header", {}, seatBadge(seat), html("h2", {}, name), aside);
  return html("section", { class: `panel seat seat-${seat}`, "aria-label": name }, header, ...content);
}

/**
 * @param {Face} face
 * @param {() => void} onclick
 */
export function faceButton({ word, name, art, caption }, onclick) {
  const button = namedButton(name, onclick, art, caption && html("small", {}, caption));
  button.classList.add("face");
  if (word) button.dataset.piece = word;
  return button;
}

/**
 * Puts choices in front of the page. It closes as soon as one is made.
 * @param {string} title
 * @param {(closing: (act: () => void) => () => void) => Child[]} draw
 */
export function offer(title, draw) {
  const choices = html("div", { class: "choices" });
  const closing = (/** @type {() => void} */ act) => () => {
    choices.closest("dialog")?.close();
    act();
  };
  choices.append(html("div", {}, ...draw(closing)));
  tell(title, choices);
}

/** @param {Child[]} buttons */
export function faceGrid(...buttons) {
  return html("div", { class: "faces" }, ...buttons);
}
