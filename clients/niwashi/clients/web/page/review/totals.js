/** Each player's skill and luck, over the whole game. */

import { html } from "../ui/dom.js";
import { seatTable } from "../ui/seats.js";
import { signed } from "../ui/words.js";
import { BAD, DOUBTFUL, markBadge, VERY_BAD } from "./marks.js";

/**
 * @import { Review, SeatReview } from "../api/messages.js"
 * @import { Player } from "../types.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Measure } from "./measure.js"
 */

/**
 * @param {Review} review
 * @param {Player[]} players
 * @param {Measure} measure
 */
export function totalsPanel({ seats = [], shortened }, players, measure) {
  /** @type {(heading: Child, cell: (seat: SeatReview) => Child) => { heading: Child, cells: Child[] }} */
  const row = (heading, cell) => ({ heading, cells: seats.map(cell) });
  /** @type {typeof row} */
  const skillRow = (heading, cell) => row(heading, (seat) => (seat.isJudged ? cell(seat) : "–"));
  const digits = seats.length > 2 ? 0 : 1;
  const rows = [
    row("Score", ({ score = 0 }) => score),
    skillRow("Decisions", ({ decisions = 0 }) => decisions),
    skillRow([markBadge(DOUBTFUL), DOUBTFUL.name], ({ doubtfulMoves = 0 }) => doubtfulMoves),
    skillRow([markBadge(BAD), BAD.name], ({ badMoves = 0 }) => badMoves),
    skillRow([markBadge(VERY_BAD), VERY_BAD.name], ({ veryBadMoves = 0 }) => veryBadMoves),
    skillRow("Given away", (seat) => measure.format(measure.loss(seat), digits)),
    skillRow("… per decision", (seat) => measure.format(measure.loss(seat) / (seat.decisions || 1))),
    row("Luck", (seat) => signed(measure.format(measure.totalLuck(seat), digits))),
  ];
  return html(
    "section",
    { class: "panel totals" },
    html("h2", {}, "Skill and luck"),
    seatTable(players, rows),
    html("small", {}, measure.totalsNote),
    seats.some(({ isJudged }) => !isJudged) && html("small", {}, "A player whose cards the record hides isn't judged."),
    shortened && html("small", {}, "The server allowed less time, so this is rougher."),
  );
}
