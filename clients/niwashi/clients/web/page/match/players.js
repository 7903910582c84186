import { seatName } from "../ui/seats.js";

/**
 * @import { Match } from "../api/messages.js"
 * @import { Player } from "../types.js"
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

/** @param {Match} match */
export function isAloneWithAi({ seats = [], viewer }) {
  return seats.every(({ seat, kind }) => seat === viewer || kind === "SEAT_KIND_AI");
}
