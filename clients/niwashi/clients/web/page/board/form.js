/** Starts a board: empty, at the deal, or from what is pasted, chosen as a file, or dropped. */

import { call } from "../api/connect.js";
import { findGame, GAMES } from "../games/registry.js";
import { optionField } from "../lobby/options.js";
import { fill, html, times } from "../ui/dom.js";
import { acceptDrops, DeckField, fileButton } from "../ui/files.js";
import { remembering } from "../ui/memory.js";
import { clearFailure, showRefusal } from "../ui/notices.js";
import { goTo } from "./address.js";
import { openBoard, openSource } from "./opening.js";

const EXAMPLE = "game: takenoko\nplayers: 2\nturn: seat 1, sun\ngarden: -1,0 p1 pond g2\n…";

export function boardDecks() {
  return new DeckField("board", "The file that lists the cards on your table.");
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showBoardForm(root, signal) {
  const { games = [] } = await call("RefereeService/ListGames", {}, signal);
  const titles = games
    .filter(({ name = "" }) => GAMES.has(name))
    .map(({ name, title }) => html("option", { value: name }, title));
  const game = remembering(html("select", { onchange: offer }, titles), "board.game");
  const players = html("select");
  const options = html("div", { class: "options" });
  const text = html("textarea", { rows: 6, required: true, spellcheck: "false", wrap: "off", placeholder: EXAMPLE });
  const decks = boardDecks();
  const problem = html("div", { class: "problem" });
  const chosen = () => games.find(({ name }) => name === game.value) ?? {};

  function offer() {
    const { minPlayers = 1, maxPlayers = 1, options: own = [] } = chosen();
    const counts = times(maxPlayers - minPlayers + 1, (index) => minPlayers + index);
    fill(
      players,
      counts.map((count) => html("option", { selected: count === 2 }, count)),
    );
    fill(options, own.map(optionField));
  }

  async function deal() {
    const values = [...options.querySelectorAll("select")].map(({ name, value }) => `${name}: ${value}`);
    const record = [`game: ${game.value}`, `players: ${players.value}`, ...values].join("\n");
    return { record, decks: chosen().takesDecks ? await decks.read() : undefined };
  }

  async function setUp() {
    const position = await deal();
    const { snapshot = {} } = await call("RefereeService/CheckPosition", { position }, signal);
    await goTo({ game: game.value, decks: position.decks, draft: findGame(game.value).editor.blank(snapshot) });
  }

  /** @param {() => Promise<void>} open */
  function attempt(open) {
    fill(problem);
    clearFailure();
    open().catch((error) => showRefusal(problem, decks.blame(error)));
  }

  /** @param {File | string} source */
  const submit = (source) => attempt(() => openSource(source, decks, signal));

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(text.value);
  }

  offer();
  acceptDrops(submit, signal);
  const fromTheDeal = () => attempt(async () => openBoard(await deal(), signal));
  const form = html(
    "form",
    { class: "panel sheet board-form", onsubmit },
    html("h1", {}, "Analysis board"),
    html("p", {}, "Copy a real table by tapping, see the best moves, and play on for every seat."),
    html(
      "div",
      { class: "pair" },
      html("label", { class: "field" }, "Game", game),
      html("label", { class: "field" }, "Players", players),
    ),
    html("details", { open: !!decks.kept }, html("summary", {}, "Table options"), options, decks.element),
    html(
      "p",
      { class: "buttons" },
      html("button", { type: "button", class: "primary", onclick: () => attempt(setUp) }, "Set up a position"),
      html("button", { type: "button", onclick: fromTheDeal }, "Start at the deal"),
    ),
    html(
      "label",
      { class: "field" },
      "Or paste a set-up, a record or a snapshot, or drop its file on this page",
      remembering(text, "board.text"),
    ),
    problem,
    html("p", { class: "buttons" }, html("button", {}, "Open"), fileButton("Choose a file", submit)),
  );
  fill(root, form);
}
