/** The lobby's list of the games in which this browser has a seat, as they stand now. */

import { call } from "../api/connect.js";
import { hasCode } from "../api/errors.js";
import { findGame, GAMES } from "../games/registry.js";
import { playersOf } from "../match/players.js";
import { headline } from "../match/result.js";
import { addressOf, allTickets, forgetTicket, markFinished, viewerOf } from "../match/tickets.js";
import { ask } from "../ui/dialog.js";
import { fill, html } from "../ui/dom.js";
import { listed } from "../ui/words.js";

/**
 * @import { Match } from "../api/messages.js"
 * @import { Ticket } from "../match/tickets.js"
 */

const ROWS_AT_ONCE = 10;
const REFRESH_MS = 10_000;

/** @param {AbortSignal} signal */
export function matchList(signal) {
  const tickets = allTickets()
    .filter(({ game }) => GAMES.has(game))
    .sort((first, second) => Number(first.isOver ?? false) - Number(second.isOver ?? false));
  if (tickets.length === 0) return false;
  /** @type {Row[]} */
  const rows = [];
  const list = html("ul");
  const more = html("button", { onclick: showMore }, "Show more");

  async function refresh() {
    // One at a time, so that they leave the browser's few connections to the games.
    for (const row of rows) if (!document.hidden && !signal.aborted) await row.refresh(signal);
  }

  function showMore() {
    const added = tickets.splice(0, ROWS_AT_ONCE).map((ticket) => new Row(ticket));
    rows.push(...added);
    list.append(...added.map(({ element }) => element));
    more.hidden = tickets.length === 0;
    refresh();
  }

  showMore();
  const refreshing = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refreshing));
  addEventListener("visibilitychange", refresh, { signal });
  return html("section", { class: "panel matches" }, html("h2", {}, "Your games"), list, more);
}

class Row {
  #link;
  #ticket;
  #isFinal = false;

  /** @param {Ticket} ticket */
  constructor(ticket) {
    this.#ticket = ticket;
    this.#link = html("a", { href: addressOf(ticket) });
    this.element = html("li", {}, this.#link, html("button", { onclick: () => this.#forget() }, "Forget"));
    this.#show("", "…", []);
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    const { matchId } = this.#ticket;
    if (this.#isFinal || !this.element.parentElement) return;
    try {
      const { match = {} } = await call("MatchService/GetMatch", viewerOf(matchId, this.#ticket), signal);
      const { description = {}, isOver = false } = match;
      const progress = isOver ? "finished" : findGame(match.game).nameRound(description);
      this.#show(company(match), stateOf(match), [progress, (description.scores ?? []).join(" – ")]);
      this.element.classList.toggle("your-move", Boolean(description.legalMoves?.length));
      this.#isFinal = isOver;
      if (isOver) markFinished(matchId);
    } catch (error) {
      this.#show("", hasCode(error, "not_found") ? "Not on this server" : "No answer", []);
    }
  }

  /**
   * @param {string} opponents
   * @param {string} state
   * @param {string[]} notes
   */
  #show(opponents, state, notes) {
    const { game, started } = this.#ticket;
    const date = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    fill(
      this.#link,
      html("span", {}, html("b", {}, findGame(game).title), " ", html("bdi", {}, opponents)),
      html("bdi", { class: "state" }, state),
      html("small", {}, [...notes, date].join(" · ")),
    );
  }

  async #forget() {
    const warning = html("p", {}, "This browser loses your seat in it, and can't get it back.");
    if (!(await ask("Forget this game?", "Forget it", warning))) return;
    forgetTicket(this.#ticket);
    this.element.remove();
  }
}

/** @param {Match} match */
function company(match) {
  const others = playersOf(match)
    .filter((_, index) => index + 1 !== match.viewer)
    .map(({ name, note }) => (note ? `${name} (${note})` : name));
  if (others.length === 0) return "alone";
  return `${match.viewer ? "against" : "watching"} ${listed(others)}`;
}

/** @param {Match} match */
function stateOf(match) {
  const { legalMoves = [], toMove = 0 } = match.description ?? {};
  if (match.isOver) return headline(match);
  if (legalMoves.length > 0) return "Your move";
  if (match.seats?.some(({ kind }) => kind === "SEAT_KIND_INVITED")) return "Waiting for a friend";
  return `${playersOf(match)[toMove - 1]?.name} to move`;
}
