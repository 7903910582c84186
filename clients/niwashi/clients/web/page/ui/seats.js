/** How a seat is shown, in every game: always by its number as well as its colour. */

import { classes, html } from "./dom.js";
import { counted } from "./words.js";

/**
 * @import { Player, Scene } from "../types.js"
 * @import { Child } from "./dom.js"
 */

/** @param {number} seat */
export function seatBadge(seat) {
  return html("span", { class: `seat-badge seat-${seat}`, role: "img", "aria-label": `Seat ${seat}` }, seat);
}

/**
 * @param {number} seat
 * @param {string | undefined} name
 */
export function seatName(seat, name) {
  return name || `Player ${seat}`;
}

/**
 * A name that a user chose, kept from reordering the text around it.
 * @param {string | undefined} name
 */
export function nameTag(name) {
  return html("bdi", { class: "name", title: name }, name);
}

/**
 * A seat's panel: its name and score, over whatever the game shows of it.
 * @param {Scene} scene
 * @param {number} seat
 * @param {Child[]} content
 */
export function seatPanel({ description, players }, seat, ...content) {
  const { name, note } = players[seat - 1] ?? {};
  const score = description.scores?.[seat - 1] ?? 0;
  const isToMove = description.toMove === seat;
  const notes = [
    note,
    description.snapshot?.departed?.includes(seat) && "left the game",
    description.winners?.includes(seat) && "winner",
  ];
  return html(
    "section",
    { class: classes("panel seat", `seat-${seat}`, isToMove && "to-move"), "aria-label": name },
    html(
      "header",
      {},
      seatBadge(seat),
      html("h2", {}, nameTag(name), html("small", {}, notes.filter(Boolean).join(" · "))),
      isToMove && html("span", { class: "turn-flag" }, "to move"),
      html("b", { class: "score", role: "img", "aria-label": counted(score, "point") }, score),
    ),
    ...content,
  );
}

/**
 * Figures with a column for each seat.
 * @param {Player[]} players
 * @param {{ heading: Child, cells: Child[] }[]} rows
 */
export function seatTable(players, rows) {
  const headings = players.map(({ name }, index) => html("th", { scope: "col" }, seatBadge(index + 1), nameTag(name)));
  const lines = rows.map(({ heading, cells }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, heading),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, html("td"), headings)),
    html("tbody", {}, lines),
  );
}
