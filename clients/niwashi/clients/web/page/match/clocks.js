/** Every seat's clock. They show the match as it is now, whichever event is on the table. */

import { html } from "../ui/dom.js";
import { clockTime } from "../ui/words.js";

/** @import { Feed } from "./feed.js" */

const TICK_MS = 250;
const LOW_SECONDS = 20;

export class Clocks {
  #feed;

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    this.#feed = feed;
    /** By seat. */
    this.faces = (feed.match.seats ?? []).map(({ seat }) =>
      html("span", { class: "clock", role: "timer", "aria-label": `Clock of seat ${seat}`, hidden: true }),
    );
    if (!feed.match.timeControl) return;
    this.#show();
    const ticking = setInterval(() => this.#show(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  #show() {
    const { match, readAt } = this.#feed;
    for (const [index, face] of this.faces.entries()) {
      const { timeLeft, isClockRunning = false } = match.seats?.[index] ?? {};
      const spent = isClockRunning ? (performance.now() - readAt) / 1000 : 0;
      const seconds = Math.max(0, Math.floor(Number.parseFloat(timeLeft ?? "0") - spent));
      face.hidden = !timeLeft;
      face.textContent = clockTime(seconds);
      face.classList.toggle("running", isClockRunning);
      face.classList.toggle("low", seconds < LOW_SECONDS);
    }
  }
}
