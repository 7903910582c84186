import { seatName } from "../ui/seats.js";

/**
 * @import { Match } from "../api/messages.js"
 * @import { GameView, Player } from "../types.js"
 */

/**
 * @param {Match} match
 * @returns {Player[]}
 */
export function playersOf({ seats = [], viewer }) {
  return seats.map(({ seat = 0, kind, name, level }) => {
    if (kind === "SEAT_KIND_AI") return { name: seatName(seat, name), note: `AI, level ${level}` };
    if (kind === "SEAT_KIND_INVITED") return { name: seatName(seat, name), note: "invited" };
    if (seat === viewer) return name ? { name, note: "you" } : { name: "You", note: "" };
    return { name: seatName(seat, name), note: "" };
  });
}

/**
 * Whether a slip can be undone in this match at all. The server says when it can be now.
 * @param {GameView} game
 * @param {Match} match
 */
export function isForgiving({ isOneMoveATurn }, { seats = [], viewer }) {
  const others = seats.filter(({ seat }) => seat !== viewer);
  return Boolean(viewer) && others.every(({ kind }) => kind === "SEAT_KIND_AI" && !isOneMoveATurn);
}
