/** Where a friend's link leads. The seat is taken only by a click, so a chat program's preview can't use it up. */

import { call } from "../api/connect.js";
import { hasCode } from "../api/errors.js";
import { addressOf, allTickets, keepTicket } from "../match/tickets.js";
import { fill, html } from "../ui/dom.js";
import { memory } from "../ui/memory.js";
import { showFailure } from "../ui/notices.js";
import { nameField } from "./name.js";

/** @type {import("../types.js").Screen} */
export async function showInvitation(root, [invitation = ""], signal) {
  const ticket = allTickets().find(({ joinedWith }) => joinedWith === invitation);
  if (ticket) return location.replace(addressOf(ticket));

  const name = nameField();
  const accept = html("button", { class: "primary large" }, "Take your seat");
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    accept.disabled = true;
    await join(invitation, name.read(), signal).catch(showFailure);
    accept.disabled = false;
  }
  const heading = html("h1", {}, "You are invited to a game");
  fill(root, html("form", { class: "panel sheet", onsubmit }, heading, name.element, accept));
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
  // crypto.randomUUID is missing on a page without TLS.
  const secret = memory.recall("retry-secret") ?? crypto.getRandomValues(new Uint32Array(5)).join("-");
  memory.keep("retry-secret", secret);
  return secret;
}
