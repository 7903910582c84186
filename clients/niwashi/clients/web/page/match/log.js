/** The list of what has happened, under the name of whoever did it. */

import { html } from "../ui/dom.js";
import { nameTag, seatBadge } from "../ui/seats.js";

/**
 * @import { MatchEvent } from "../api/messages.js"
 * @import { GameView, Player } from "../types.js"
 */

const OTHER_EVENTS = new Map([
  ["EVENT_KIND_RESIGNATION", "Resigned"],
  ["EVENT_KIND_FORFEIT", "Ran out of time"],
  ["EVENT_KIND_JOIN", "Joined the game"],
  ["EVENT_KIND_HANDOVER", "The AI takes over this seat"],
]);

/**
 * What happened, and what came of it.
 * @param {GameView} game
 * @param {MatchEvent} event
 */
export function tellEvent(game, { kind = "EVENT_KIND_UNSPECIFIED", move = {}, effects = [] }) {
  if (kind === "EVENT_KIND_TAKE_BACK") return ["Took a move back", game.nameMove(move)];
  return [OTHER_EVENTS.get(kind) ?? game.nameMove(move), game.tellEffects(effects)];
}

/**
 * The seat that made a move, or that a roll or a draw fell to.
 * @param {GameView} game
 * @param {MatchEvent} event
 */
export function seatBehind(game, { seat, effects = [] }) {
  return seat || game.seatOf(effects);
}

export class Log {
  element = html("ol", { class: "log", tabindex: 0, "aria-label": "Moves so far" });
  #game;

  /** @param {GameView} game */
  constructor(game) {
    this.#game = game;
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.element);
  }

  /**
   * @param {MatchEvent[]} events
   * @param {Player[]} players
   */
  show(events, players) {
    const lines = this.element.children;
    if (lines.length === events.length) return;
    while (lines.length > events.length) this.element.lastElementChild?.remove();
    let speaker = events
      .slice(0, lines.length)
      .map((event) => seatBehind(this.#game, event))
      .findLast(Boolean);
    for (const event of events.slice(lines.length)) {
      const seat = seatBehind(this.#game, event);
      const heading =
        seat && seat !== speaker ? html("b", {}, seatBadge(seat), nameTag(players[seat - 1]?.name)) : false;
      const [what, outcome] = tellEvent(this.#game, event);
      const line = html("span", {}, what, outcome && html("small", {}, outcome));
      this.element.append(html("li", { class: !event.seat && "chance" }, heading, line));
      speaker = seat || speaker;
    }
    this.#scrollToEnd();
  }

  #scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
