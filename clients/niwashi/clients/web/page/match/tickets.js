/** The seats that this browser holds. A seat is forgotten only when its holder asks for that. */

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
  memory.keep("tickets", [ticket, ...allTickets()]);
  return ticket;
}

/** @param {string} matchId */
export function markFinished(matchId) {
  const tickets = allTickets().map((ticket) => (ticket.matchId === matchId ? { ...ticket, isOver: true } : ticket));
  memory.keep("tickets", tickets);
}

/** @param {Ticket} ticket */
export function forgetTicket({ matchId, seat }) {
  const tickets = allTickets().filter((other) => other.matchId !== matchId || other.seat !== seat);
  memory.keep("tickets", tickets);
}

/**
 * At this browser's seat, if it has one.
 * @param {string} matchId
 */
export function addressOfMatch(matchId) {
  return addressOf(allTickets().find((ticket) => ticket.matchId === matchId) ?? { matchId, seat: 0 });
}

/** @param {Pick<Ticket, "matchId" | "seat">} ticket */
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
