/** The line above the table: whose move it is, and what has just happened. A screen reader reads its changes aloud. */

import { fill, html } from "../ui/dom.js";
import { nameTag } from "../ui/seats.js";
import { seatBehind, tellEvent } from "./log.js";
import { playersOf } from "./players.js";

/**
 * @import { GameView } from "../types.js"
 * @import { Feed } from "./feed.js"
 * @import { Playback } from "./playback.js"
 */

export class Status {
  #headline = html("strong");
  #detail = html("span");
  element = html("div", { class: "status", role: "status" }, this.#headline, " ", this.#detail);
  #returnButton;
  #game;
  #feed;
  #playback;

  /**
   * @param {GameView} game
   * @param {Feed} feed
   * @param {Playback} playback
   */
  constructor(game, feed, playback) {
    this.#game = game;
    this.#feed = feed;
    this.#playback = playback;
    this.#returnButton = html("button", { class: "primary", onclick: () => playback.go(playback.latest) }, "Go to it");
  }

  /** @param {import("../ui/dom.js").Child} hint */
  show(hint) {
    const { isYourMove, isCaughtUp, isLookingBack, isPaused } = this.#playback;
    // A replay that runs by itself soon gets to the move. One that stands still could hide it for ever.
    const isMoveHidden = isYourMove && !isCaughtUp && (isLookingBack || isPaused);
    const isAnnounced = isYourMove && (isCaughtUp || isMoveHidden);
    this.element.classList.toggle("your-move", isAnnounced);
    document.title = `${isYourMove ? "Your move · " : ""}${this.#game.title} · Niwashi`;
    fill(this.#headline, isAnnounced ? "Your move" : this.#stateOfPlay());
    if (isMoveHidden) fill(this.#detail, this.#returnButton, " ", this.#stateOfPlay());
    else fill(this.#detail, hint ?? this.#lastEvent());
  }

  #lastEvent() {
    const { event } = this.#playback;
    if (!event) return false;
    const seat = seatBehind(this.#game, event);
    return [...(seat ? [this.#nameOf(seat), ": "] : []), tellEvent(this.#game, event).filter(Boolean).join(" · ")];
  }

  #stateOfPlay() {
    const { description, sequence, latest, isCaughtUp, isLookingBack, isPaused } = this.#playback;
    const { toMove = 0, isOver } = description;
    if (isLookingBack) return `Looking back: step ${sequence} of ${latest}`;
    if (!isCaughtUp) return isPaused ? `${latest - sequence} more to see: step forward` : "Playing…";
    if (isOver) return "The game is over";
    const seats = this.#feed.match.seats ?? [];
    if (seats.some(({ kind }) => kind === "SEAT_KIND_INVITED")) return "Waiting for everybody to join";
    const mover = this.#nameOf(toMove);
    return seats[toMove - 1]?.kind === "SEAT_KIND_AI" ? [mover, " is thinking…"] : ["Waiting for ", mover];
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return nameTag(playersOf(this.#feed.match)[seat - 1]?.name);
  }
}
