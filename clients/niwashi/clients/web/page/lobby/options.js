/** The lobby's table options: hints, the clock, a deck file, and the game's own. */

import { fill, html } from "../ui/dom.js";
import { deckField } from "../ui/files.js";
import { label } from "../ui/words.js";

/** @import { Game, TableOption, TimeControl } from "../api/messages.js" */

/** @type {Map<string, TimeControl | undefined>} */
const CLOCKS = new Map([
  ["None", undefined],
  ["10 minutes, and 3 s a move", { initial: "600s", increment: "3s" }],
  ["30 minutes, and 3 s a move", { initial: "1800s", increment: "3s" }],
  ["1 minute a move", { moveLimit: "60s" }],
  ["1 day a move", { moveLimit: "86400s" }],
]);

export class Options {
  #hints = html("input", { type: "checkbox", checked: true });
  #clock = html(
    "select",
    {},
    [...CLOCKS.keys()].map((name) => html("option", {}, name)),
  );
  #clockField = html(
    "label",
    { class: "field" },
    "Clock",
    this.#clock,
    html("small", {}, "Run out of time, and you lose."),
  );
  #decks = deckField("Your own cards, in place of the server's.");
  #fields = html("div", { class: "options" });
  /** @type {Game} */
  #game = {};
  element = html(
    "details",
    {},
    html("summary", {}, "Table options"),
    html("label", { class: "check" }, this.#hints, "Allow hints"),
    this.#fields,
  );

  /** @param {Game} game */
  offer(game) {
    this.#game = game;
    fill(this.#fields, this.#clockField, game.takesDecks && this.#decks.element, (game.options ?? []).map(optionField));
  }

  /** As fields of the request that creates a match. */
  async read() {
    const own = [...this.#fields.querySelectorAll("select")].filter(({ name }) => name);
    return {
      options: Object.fromEntries(own.map(({ name, value }) => [name, value])),
      allowHints: this.#hints.checked,
      timeControl: CLOCKS.get(this.#clock.value),
      decks: this.#game.takesDecks ? await this.#decks.read() : undefined,
    };
  }
}

/** @param {TableOption} option */
function optionField({ name = "", description, defaultValue, values = [] }) {
  const choices = values.map((value) => html("option", { selected: value === defaultValue }, value));
  return html(
    "label",
    { class: "field" },
    label(name),
    html("select", { name }, choices),
    html("small", {}, description),
  );
}
