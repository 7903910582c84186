/** One player's garden, with a target on each of its places. */

import { at } from "../../../ui/art.js";
import { html, svg } from "../../../ui/dom.js";
import { faultBadges, faultPieces, numberField, seatEditor } from "../../../ui/editing.js";
import { pressable } from "../../../ui/keyboard.js";
import { CARD } from "../card.js";
import { COLUMNS, drawBeds, square, xOf } from "../garden.js";
import { letterOf, nameCard, ROWS } from "../words.js";
import { offerCards } from "./picker.js";

/**
 * @import { Workshop } from "../../../types.js"
 * @import { Card, Garden, GardenRow, Row } from "../messages.js"
 */

/**
 * @param {Workshop} workshop
 * @param {Garden} garden
 * @param {number} index Its seat, from 0.
 */
export function drawEditedGarden(workshop, { rows = [], track = 0 }, index) {
  const path = `gardens.gardens[${index}]`;
  /** @param {(garden: Garden) => void} change */
  const edit = (change) => workshop.change(({ gardens }) => change(gardens?.gardens?.[index] ?? {}));

  /** @param {Row} row */
  function overlay(row) {
    const place = rows.findIndex((each) => each.row === row);
    const shown = rows[place] ?? { row };
    const rowPath = `${path}.rows[${place}]`;
    /** @param {(row: GardenRow) => void} change */
    const editRow = (change) =>
      edit((garden) => {
        const edited = garden.rows?.find((each) => each.row === row) ?? { row };
        change(edited);
        garden.rows = [...(garden.rows ?? []).filter((each) => each !== edited), edited];
      });
    return [
      ...COLUMNS.map((column) => at(xOf(column), 0, target(workshop, index + 1, shown, column, editRow))),
      ...(shown.places ?? []).map(({ column = 0 }, each) =>
        at(xOf(column), 0, faultPieces(workshop, `${rowPath}.places[${each}]`)),
      ),
      at(xOf(shown.visitor ?? 0), -28, faultPieces(workshop, `${rowPath}.visitor`)),
      at(0, 18, faultPieces(workshop, rowPath, /^\.(places\[|visitor)/)),
    ];
  }

  const overlays = ROWS.map((row, y) => at(0, CARD * y, overlay(row)));
  const setTrack = (/** @type {number} */ value) =>
    edit((garden) => Object.assign(garden, { track: value, points: {} }));
  const trackField = html("label", {}, "Track ", numberField(`Track of seat ${index + 1}`, track, "0", setTrack));
  return seatEditor(index + 1, [...faultBadges(workshop, path, /^\.rows\[/), trackField], drawBeds(rows, [], overlays));
}

/**
 * @param {Workshop} workshop
 * @param {number} seat
 * @param {GardenRow} shown
 * @param {number} column
 * @param {(change: (row: GardenRow) => void) => void} edit
 */
function target(workshop, seat, { row, places = [] }, column, edit) {
  const card = places.find((place) => place.column === column)?.card;
  const title = `Seat ${seat}, row ${letterOf(row)}, ${Math.abs(column)} ${column < 0 ? "left" : "right"}`;
  /** @param {Card} [other] */
  const put = (other) =>
    edit((edited) => {
      edited.places = (edited.places ?? []).filter((place) => place.column !== column);
      if (other) edited.places.push({ column, card: other });
      if (other && !card) edited.visitor = column;
    });
  /** @type {Record<string, () => void>} */
  const more = card
    ? {
        "Remove the card": () => put(),
        "Put the visitor here": () => edit((row) => Object.assign(row, { visitor: column })),
      }
    : {};
  const press = () => offerCards(workshop, title, row, put, more);
  const name = card ? `${title}: ${nameCard(card)}` : title;
  return svg("g", { class: "target", ...pressable(title, name, press) }, square("reach"), square("ring"));
}
