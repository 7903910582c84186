/** Where a friend's link leads. The seat is taken only by a click, so a chat program's preview can't use it up. */

import { call, newSecret } from "../api/connect.js";
import { hasCode } from "../api/errors.js";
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

/** @type {import("../types.js").Screen} The match's id is optional. It shows what the invitation is to. */
export async function showInvitation(root, [invitation = "", matchId], signal) {
  const tickets = allTickets();
  const joined = tickets.find(({ joinedWith }) => joinedWith === invitation);
  if (joined) return location.replace(addressOf(joined));
  const held = tickets.find(
    (ticket) => ticket.matchId === matchId || Object.values(ticket.invitations).includes(invitation),
  );
  const match = matchId ? await lookAt(matchId, signal) : undefined;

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
  const heading = held ? ownLinkWarning(held) : html("h1", {}, headingOf(match));
  fill(root, html("form", { class: "panel sheet", onsubmit }, heading, match && terms(match), name.element, accept));
}

/**
 * The invitation may be whole although the id after it was cut short.
 * @param {string} matchId
 * @param {AbortSignal} signal
 */
async function lookAt(matchId, signal) {
  try {
    return (await call("MatchService/GetMatch", { matchId }, signal)).match;
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
}

/** @param {Match | undefined} match */
function headingOf(match) {
  return `You are invited to ${match ? `play ${findGame(match.game).title}` : "a game"}`;
}

/** @param {Ticket} ticket */
function ownLinkWarning(ticket) {
  return [
    html("h1", {}, "This link is for your friend"),
    html("p", {}, "You are in this game already. If you take this seat, your friend can't."),
    html("a", { class: "button primary large", href: addressOf(ticket) }, "Back to your game"),
  ];
}

/** @param {Match} match */
function terms(match) {
  const seats = playersOf(match).map(({ name, note }, index) =>
    html("li", {}, seatBadge(index + 1), nameTag(name), html("small", {}, note || "has joined")),
  );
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
  try {
    const request = { invitation, name, retrySecret: retrySecret() };
    const { match = {}, seatToken = "" } = await call("MatchService/JoinMatch", request, signal);
    const access = { seat: match.viewer ?? 0, seatToken, invitations: {}, joinedWith: invitation };
    location.replace(addressOf(keepTicket(match, access)));
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    throw new Error("This link opens no seat. Was it copied whole? Its game may also have expired.");
  }
}

/** Gets the seat again if the reply to the first try was lost. */
function retrySecret() {
  const secret = memory.recall("retry-secret") ?? newSecret();
  memory.keep("retry-secret", secret);
  return secret;
}
