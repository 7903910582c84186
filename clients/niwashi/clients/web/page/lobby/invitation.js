/** Where a friend's link leads. The seat is taken only by a click, so a chat program's preview can't use it up. */

import { call, newSecret } from "../api/connect.js";
import { explainLink } from "../api/errors.js";
import { findGame } from "../games/registry.js";
import { playersOf } from "../match/players.js";
import { addressOf, allTickets, keepTicket } from "../match/tickets.js";
import { fill, html } from "../ui/dom.js";
import { rulesButton } from "../ui/guide.js";
import { memory } from "../ui/memory.js";
import { showFailure } from "../ui/notices.js";
import { nameTag, seatBadge } from "../ui/seats.js";
import { nameField } from "./name.js";
import { nameClock } from "./options.js";

/**
 * @import { Match } from "../api/messages.js"
 * @import { Ticket } from "../match/tickets.js"
 */

/** @type {import("../types.js").Screen} */
export async function showInvitation(root, [invitation = ""], signal) {
  const tickets = allTickets();
  const joined = tickets.find(({ joinedWith }) => joinedWith === invitation);
  if (joined) return location.replace(addressOf(joined));
  const { match = {}, invitedSeat = 0 } = await call("MatchService/GetMatch", { invitation }, signal).catch(
    explainLink,
  );
  const held = tickets.find(({ matchId }) => matchId === match.id);
  const isOpen = match.seats?.[invitedSeat - 1]?.kind === "SEAT_KIND_INVITED";
  if (held && !isOpen) return location.replace(addressOf(held));

  const name = nameField();
  const accept = html(
    "button",
    { class: held ? "" : "primary large" },
    held ? "Take this seat anyway" : "Take your seat",
  );
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    accept.disabled = true;
    await join(invitation, name.read(), signal).catch(showFailure);
    accept.disabled = false;
  }
  const heading = held ? ownLinkWarning(held) : html("h1", {}, `You are invited to play ${findGame(match.game).title}`);
  fill(
    root,
    html("form", { class: "panel sheet", onsubmit }, heading, terms(match, invitedSeat), name.element, accept),
  );
}

/** @param {Ticket} ticket */
function ownLinkWarning(ticket) {
  return [
    html("h1", {}, "This link is for your friend"),
    html("p", {}, "You are in this game already. If you take this seat, your friend can't."),
    html("a", { class: "button primary large", href: addressOf(ticket) }, "Back to your game"),
  ];
}

/**
 * @param {Match} match
 * @param {number} invitedSeat
 */
function terms(match, invitedSeat) {
  const seats = playersOf(match).map(({ name, note }, index) => {
    const state = index + 1 === invitedSeat ? "this link's seat" : note || "is at the table";
    return html("li", {}, seatBadge(index + 1), nameTag(name), html("small", {}, state));
  });
  const rules = `Clock: ${nameClock(match.timeControl).toLowerCase()}. Hints are ${match.allowHints ? "on" : "off"}.`;
  return [
    html("ul", { class: "company" }, seats),
    html("p", {}, rules),
    rulesButton(findGame(match.game), "How to play"),
  ];
}

/**
 * @param {string} invitation
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function join(invitation, name, signal) {
  const request = { invitation, name, retrySecret: retrySecret() };
  const { match = {}, seatToken = "" } = await call("MatchService/JoinMatch", request, signal).catch(explainLink);
  const access = { seat: match.viewer ?? 0, seatToken, invitations: {}, joinedWith: invitation };
  location.replace(addressOf(keepTicket(match, access)));
}

/** Gets the seat again if the reply to the first try was lost. */
function retrySecret() {
  const secret = memory.recall("retry-secret") ?? newSecret();
  memory.keep("retry-secret", secret);
  return secret;
}
