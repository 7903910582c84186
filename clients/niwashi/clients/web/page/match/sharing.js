/** Links that lead others, or another browser, into a match. */

import { call } from "../api/connect.js";
import { explainLink } from "../api/errors.js";
import { ask, tell } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { linkField, loopbackWarning } from "../ui/links.js";
import { showFailure } from "../ui/notices.js";
import { seatBadge } from "../ui/seats.js";
import { addressOf, findTicket, keepTicket } from "./tickets.js";

/** @import { Sitting } from "./screen.js" */

/**
 * The links for the seats that still wait for a friend.
 * @param {Sitting} sitting
 */
export function invitationsPanel(sitting) {
  const { seats = [] } = sitting.feed.match;
  const rows = seats.flatMap(({ seat = 0, kind }) => {
    const invitation = sitting.ticket?.invitations[seat];
    if (kind !== "SEAT_KIND_INVITED" || !invitation) return [];
    const link = linkField(`Link for seat ${seat}`, `#/join/${invitation}`);
    const onclick = () => handToAi(sitting, seat).catch(showFailure);
    return [html("p", {}, seatBadge(seat), link, html("button", { onclick }, "Let the AI play it"))];
  });
  if (rows.length === 0) return false;
  const heading = html("h2", {}, rows.length > 1 ? "Send each friend a link" : "Send your friend this link");
  return html("section", { class: "panel invitations" }, heading, rows, loopbackWarning());
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
async function handToAi({ feed, signal }, seat) {
  const warning = html("p", {}, "Your friend's link stops working, and this can't be undone.");
  if (!(await ask(`Give seat ${seat} to the AI?`, "Give it to the AI", warning))) return;
  // The friend may have come while the question was open.
  if (feed.match.seats?.[seat - 1]?.kind !== "SEAT_KIND_INVITED") throw new Error("Your friend has just joined.");
  await call("MatchService/HandSeatToAi", { matchId: feed.match.id, seat }, signal);
}

/** @param {Sitting} sitting */
export function shareButton({ feed, ticket }) {
  /** @type {(title: string, text: string, hash: string) => HTMLElement} */
  const offer = (title, text, hash) =>
    html("div", { class: "field" }, title, linkField(title, hash), html("small", {}, text));
  const onclick = () =>
    tell(
      "Links to this game",
      offer("Link for spectators", "They see no secret, and can't move.", `#/match/${feed.match.id}/0`),
      !!ticket?.seatToken &&
        offer(
          "Link to your seat",
          "Open it in another browser to play on there. Keep it to yourself: whoever has it plays as you.",
          `#/seat/${ticket.seatToken}`,
        ),
      loopbackWarning(),
    );
  return html("button", { onclick }, "Share");
}

/**
 * Tells somebody without a seat that they are watching.
 * @param {Sitting} sitting
 */
export function spectatorsNote({ feed, askedSeat }) {
  const lacking = ` This browser doesn't hold seat ${askedSeat}. If it is yours, press Share where you play it.`;
  const note = [html("b", {}, "You are watching."), askedSeat ? lacking : " Spectators see no secret."];
  return !feed.match.viewer && html("p", { class: "panel watching" }, note);
}

/**
 * Takes the token out of a seat's link, and goes on to its match.
 * @type {import("../types.js").Screen}
 */
export async function acceptSeat(_root, [seatToken = ""], signal) {
  const { match = {} } = await call("MatchService/GetMatch", { seatToken }, signal).catch(explainLink);
  const seat = match.viewer ?? 0;
  const ticket = findTicket(match.id ?? "", seat) ?? keepTicket(match, { seat, seatToken, invitations: {} });
  location.replace(addressOf(ticket));
}
