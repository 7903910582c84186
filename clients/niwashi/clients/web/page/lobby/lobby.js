/** The first screen: set up a match, or return to one. */

import { call } from "../api/connect.js";
import { findGame, GAMES } from "../games/registry.js";
import { addressOf, keepTicket } from "../match/tickets.js";
import { fill, html } from "../ui/dom.js";
import { rulesButton } from "../ui/guide.js";
import { memory } from "../ui/memory.js";
import { clearFailure, showRefusal } from "../ui/notices.js";
import { matchList } from "./matches.js";
import { nameField } from "./name.js";
import { Options } from "./options.js";
import { Seating } from "./seating.js";

/** @import { Calls, Game } from "../api/messages.js" */

/** @type {import("../types.js").Screen} */
export async function showLobby(root, _parameters, signal) {
  const { games = [] } = await call("RefereeService/ListGames", {}, signal);
  const drawable = games.filter(({ name = "" }) => GAMES.has(name));
  const heading = html("h1", {}, "Come and play in the garden");
  fill(root, html("div", { class: "lobby" }, heading, setUpForm(drawable, signal), matchList(signal)));
}

/**
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
function setUpForm(games, signal) {
  let game = games.find(({ name }) => name === memory.recall("game")) ?? games[0] ?? {};
  const seating = new Seating();
  const name = nameField();
  const options = new Options();
  const problem = html("div", { class: "problem" });
  const start = html("button", { class: "primary large" }, "Start the game");

  /** @param {Game} chosen */
  function choose(chosen) {
    game = chosen;
    memory.keep("game", game.name);
    seating.allow(game.minPlayers ?? 1, game.maxPlayers ?? 1);
    options.offer(game);
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    clearFailure();
    fill(problem);
    start.disabled = true;
    try {
      await createMatch({ game: game.name, seats: seating.plans(name.read()), ...(await options.read()) }, signal);
    } catch (error) {
      showRefusal(problem, options.decks.blame(error));
    }
    start.disabled = false;
  }

  choose(game);
  const covers = games.map((each) => cover(each, each === game, () => choose(each)));
  return html(
    "form",
    { onsubmit },
    html("div", { class: "covers", role: "radiogroup", "aria-label": "Game" }, covers),
    html(
      "div",
      { class: "panel set-up" },
      html("div", { class: "fields" }, name.element, seating.countField),
      seating.element,
      options.element,
      problem,
      start,
    ),
  );
}

/**
 * @param {Calls["MatchService/CreateMatch"][0]} request
 * @param {AbortSignal} signal
 */
async function createMatch(request, signal) {
  const { match = {}, access = [] } = await call("MatchService/CreateMatch", request, signal);
  const { seat = 0, seatToken = "" } = access.find((each) => each.seatToken) ?? {};
  const invitations = Object.fromEntries(access.map((each) => [each.seat, each.invitation]));
  location.hash = addressOf(keepTicket(match, { seat, seatToken, invitations }));
}

/**
 * @param {Game} game
 * @param {boolean} checked
 * @param {() => void} onchange
 */
function cover({ name, minPlayers, maxPlayers }, checked, onchange) {
  const view = findGame(name);
  return html(
    "label",
    { class: "panel cover" },
    view.drawCover(),
    html(
      "span",
      { class: "cover-title" },
      html("input", { type: "radio", name: "game", "aria-label": view.title, checked, onchange }),
      html("b", {}, view.title),
      html("small", {}, `${minPlayers} to ${maxPlayers} players`),
    ),
    html("span", { class: "blurb" }, view.blurb),
    rulesButton(view, "How to play"),
  );
}
