/** The seats that this browser holds. A seat's token stays here, and never appears in an address. */

import { memory } from "../ui/memory.js";

/**
 * @import { Match, Viewer } from "../api/messages.js"
 *
 * @typedef {object} Ticket
 * @property {string} matchId
 * @property {number} seat 0 if its holder set the match up only to watch.
 * @property {string} seatToken
 * @property {Record<number, string>} invitations By seat: those to pass on.
 * @property {string} [joinedWith] The invitation that this seat came from.
 * @property {string} game
 * @property {string} started
 * @property {boolean} [isOver]
 */

/** Finished matches beyond this many are forgotten. An unfinished one is kept until its server loses it. */
const MOST_FINISHED = 20;

/** @returns {Ticket[]} The newest first. */
export function allTickets() {
  return memory.recall("tickets") ?? [];
}

/**
 * @param {string} matchId
 * @param {number} seat
 */
export function findTicket(matchId, seat) {
  return allTickets().find((ticket) => ticket.matchId === matchId && ticket.seat === seat);
}

/**
 * @param {Match} match
 * @param {Pick<Ticket, "seat" | "seatToken" | "invitations" | "joinedWith">} access
 * @returns {Ticket}
 */
export function keepTicket({ id = "", game = "", createTime = "" }, access) {
  const ticket = { matchId: id, game, started: createTime, ...access };
  const stale = allTickets()
    .filter(({ isOver }) => isOver)
    .slice(MOST_FINISHED);
  const kept = allTickets().filter((other) => !stale.some(({ matchId }) => matchId === other.matchId));
  memory.keep("tickets", [ticket, ...kept]);
  return ticket;
}

/** @param {string} matchId */
export function markFinished(matchId) {
  const tickets = allTickets().map((ticket) => (ticket.matchId === matchId ? { ...ticket, isOver: true } : ticket));
  memory.keep("tickets", tickets);
}

/** @param {string} matchId */
export function forgetMatch(matchId) {
  const tickets = allTickets().filter((ticket) => ticket.matchId !== matchId);
  memory.keep("tickets", tickets);
}

/** @param {Ticket} ticket */
export function addressOf({ matchId, seat }) {
  return `#/match/${matchId}/${seat}`;
}

/**
 * Whoever has a match's address but not its ticket sees it as a spectator.
 * @param {string} matchId
 * @param {Ticket | undefined} ticket
 * @returns {Viewer}
 */
export function viewerOf(matchId, ticket) {
  return ticket?.seatToken ? { seatToken: ticket.seatToken } : { matchId };
}
