/** Which event of a match is on show. It trails the feed, so that the others' moves can be followed one by one. */

import { memory } from "../ui/memory.js";
import { showFailure } from "../ui/notices.js";

/** @import { Feed } from "./feed.js" */

/** How long each event stays on show, in milliseconds. */
export const PACES = new Map([
  ["Step by step", Number.POSITIVE_INFINITY],
  ["Slow", 1800],
  ["Normal", 900],
  ["Fast", 350],
  ["Instant", 0],
]);

export class Playback {
  /** @type {string} */
  pace = PACES.has(memory.recall("pace")) ? memory.recall("pace") : "Normal";
  /** The person stepped back, and nothing advances until they return. */
  isLookingBack = false;
  #feed;
  #onShow;
  #shownAt = 0;
  #wanted;
  #timer = 0;

  /**
   * @param {Feed} feed
   * @param {(isNew: boolean) => void} onShow Told whether the event on show has changed.
   * @param {AbortSignal} signal
   */
  constructor(feed, onShow, signal) {
    this.#feed = feed;
    this.#onShow = onShow;
    this.sequence = this.#wanted = this.latest;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get latest() {
    return this.#feed.match.sequence ?? 0;
  }

  get isCaughtUp() {
    return this.sequence === this.latest;
  }

  /** In the match as it is now, whichever event is on show. */
  get isYourMove() {
    return Boolean(this.#feed.match.description?.legalMoves?.length);
  }

  get isPaused() {
    return !Number.isFinite(PACES.get(this.pace));
  }

  get event() {
    return this.#feed.events[this.sequence - 1];
  }

  get description() {
    return (this.isCaughtUp ? this.#feed.match.description : this.event?.description) ?? {};
  }

  /** @param {string} pace */
  setPace(pace) {
    this.pace = pace;
    memory.keep("pace", pace);
    this.resume();
  }

  /** @param {number} sequence */
  async go(sequence) {
    clearTimeout(this.#timer);
    this.#wanted = sequence;
    try {
      if (sequence !== this.latest) await this.#feed.describe(sequence);
    } catch (error) {
      return showFailure(error);
    }
    if (this.#wanted !== sequence) return;
    this.isLookingBack = sequence < this.latest && (this.isLookingBack || sequence < this.sequence);
    this.sequence = sequence;
    this.#shownAt = performance.now();
    this.#onShow(true);
    this.#schedule();
  }

  /** Goes on, after the feed or the pace has changed. */
  resume() {
    this.#onShow(false);
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.isCaughtUp || this.isLookingBack) return;
    const pause = PACES.get(this.pace) ?? 0;
    // No replay may cost the person time.
    const isClockRunning = this.isYourMove && this.#feed.match.seats?.some((seat) => seat.isClockRunning);
    if (pause === 0 || isClockRunning) this.go(this.latest);
    else if (this.#isViewersOwn()) this.go(this.sequence + 1);
    else if (!this.isPaused) {
      this.#timer = setTimeout(() => this.go(this.sequence + 1), this.#shownAt + pause - performance.now());
    }
  }

  /** Whether the next event is the viewer's move, or chance's answer to a move that left the turn with them. */
  #isViewersOwn() {
    const { viewer } = this.#feed.match;
    const next = this.#feed.events[this.sequence];
    const isAnswer = !next?.seat && this.event?.seat === viewer && next?.description?.toMove === viewer;
    return Boolean(viewer) && (next?.seat === viewer || isAnswer);
  }
}
