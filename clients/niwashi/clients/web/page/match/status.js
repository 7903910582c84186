/** The line above the table: whose move it is, and what has just happened. A screen reader reads its changes aloud. */

import { fill, html } from "../ui/dom.js";
import { nameTag } from "../ui/seats.js";
import { clockTime } from "../ui/words.js";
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
  #clock = html("span", { class: "clock", role: "timer", "aria-live": "off" });
  element = html(
    "div",
    { class: "status", role: "status" },
    html("span", {}, this.#headline, this.#clock),
    this.#detail,
  );
  #game;
  #feed;
  #playback;

  /**
   * @param {GameView} game
   * @param {Feed} feed
   * @param {Playback} playback
   * @param {AbortSignal} signal
   */
  constructor(game, feed, playback, signal) {
    this.#game = game;
    this.#feed = feed;
    this.#playback = playback;
    this.#clock.hidden = !feed.match.timeControl;
    if (this.#clock.hidden) return;
    const ticking = setInterval(() => this.#showClock(), 500);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {string | undefined} hint */
  show(hint) {
    const { event, description, isCaughtUp } = this.#playback;
    const isYourMove = isCaughtUp && Boolean(description.legalMoves?.length);
    this.element.classList.toggle("your-move", isYourMove);
    document.title = `${isYourMove ? "Your move · " : ""}${this.#game.title} · Niwashi`;
    fill(this.#headline, isYourMove ? "Your move" : this.#stateOfPlay());
    const seat = event && seatBehind(this.#game, event);
    const mover = seat ? [this.#nameOf(seat), ": "] : [];
    fill(this.#detail, hint ?? (event && [...mover, tellEvent(this.#game, event).filter(Boolean).join(" · ")]));
  }

  #stateOfPlay() {
    const { description, sequence, latest, isCaughtUp, isLookingBack, isPaused } = this.#playback;
    const { toMove = 0, isOver } = description;
    if (isLookingBack) return `Looking back: step ${sequence} of ${latest}`;
    if (!isCaughtUp) return isPaused ? `${latest - sequence} more to see: step forward` : "Playing…";
    if (isOver) return "The game is over";
    const kind = this.#feed.match.seats?.[toMove - 1]?.kind;
    if (kind === "SEAT_KIND_AI") return [this.#nameOf(toMove), " is thinking…"];
    return kind === "SEAT_KIND_CLIENT" ? ["Waiting for ", this.#nameOf(toMove)] : "Waiting for everybody to join";
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return nameTag(playersOf(this.#feed.match)[seat - 1]?.name);
  }

  #showClock() {
    const { match, readAt } = this.#feed;
    const timeLeft = match.seats?.find(({ isClockRunning }) => isClockRunning)?.timeLeft;
    const seconds = Math.max(0, Math.floor(Number.parseFloat(timeLeft ?? "0") - (performance.now() - readAt) / 1000));
    fill(this.#clock, timeLeft && `${clockTime(seconds)} left`);
  }
}
