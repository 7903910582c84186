/** The lobby's table options: hints, the clock, a deck file, and the game's own. */

import { fill, html } from "../ui/dom.js";
import { DeckField } from "../ui/files.js";
import { remembering, tabMemory } from "../ui/memory.js";
import { counted, label } from "../ui/words.js";

/** @import { Game, TableOption, TimeControl } from "../api/messages.js" */

/** @type {(TimeControl | undefined)[]} */
const TIME_CONTROLS = [
  undefined,
  { initial: "600s", increment: "3s" },
  { initial: "1800s", increment: "3s" },
  { moveLimit: "60s" },
  { moveLimit: "86400s" },
];
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60 });
const CLOCKS = new Map(TIME_CONTROLS.map((control) => [nameClock(control), control]));

/** @param {TimeControl} [control] */
export function nameClock({ initial, increment, moveLimit } = {}) {
  const parts = [
    initial && nameDuration(initial),
    Number.parseFloat(increment ?? "0") > 0 && `and ${nameDuration(increment)} a move`,
    moveLimit && `${initial ? "at most " : ""}${nameDuration(moveLimit)} a move`,
  ];
  return parts.filter(Boolean).join(", ") || "None";
}

function nameDuration(duration = "") {
  const seconds = Number.parseFloat(duration);
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? [];
  return unit && size ? counted(seconds / size, unit) : `${seconds} s`;
}

export class Options {
  #hints = remembering(html("input", { type: "checkbox", checked: true }), "option.hints");
  #clock = remembering(
    html(
      "select",
      {},
      [...CLOCKS.keys()].map((name) => html("option", {}, name)),
    ),
    "option.clock",
  );
  #clockField = html(
    "label",
    { class: "field" },
    "Clock",
    this.#clock,
    html("small", {}, "Run out of time, and you lose."),
  );
  decks = new DeckField("match", "Your own cards, in place of the server's.");
  #fields = html("div", { class: "options" });
  /** @type {Game} */
  #game = {};
  element = html(
    "details",
    // What was chosen earlier must not hide.
    { open: tabMemory.recall("options-used"), onchange: () => tabMemory.keep("options-used", true) },
    html("summary", {}, "Table options"),
    html("label", { class: "check" }, this.#hints, "Allow hints"),
    this.#fields,
  );

  /** @param {Game} game */
  offer(game) {
    this.#game = game;
    fill(this.#fields, this.#clockField, game.takesDecks && this.decks.element, (game.options ?? []).map(optionField));
  }

  /** As fields of the request that creates a match. */
  async read() {
    const own = [...this.#fields.querySelectorAll("select")].filter(({ name }) => name);
    return {
      options: Object.fromEntries(own.map(({ name, value }) => [name, value])),
      allowHints: this.#hints.checked,
      timeControl: CLOCKS.get(this.#clock.value),
      decks: this.#game.takesDecks ? await this.decks.read() : undefined,
    };
  }
}

/** @param {TableOption} option */
export function optionField({ name = "", description, defaultValue, values = [] }) {
  const choices = values.map((value) => html("option", { selected: value === defaultValue }, value));
  return html(
    "label",
    { class: "field" },
    label(name),
    remembering(html("select", { name }, choices), `option.${name}`),
    html("small", {}, description),
  );
}
