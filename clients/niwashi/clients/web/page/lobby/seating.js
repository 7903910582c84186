/** The lobby's choice of who sits where. */

import { fill, html, times } from "../ui/dom.js";
import { memory } from "../ui/memory.js";
import { seatBadge } from "../ui/seats.js";

/** @import { SeatPlan } from "../api/messages.js" */

const YOU = "you";
const FRIEND = "friend";
const LEVELS = 10;
const DEFAULT_LEVEL = "3";
const LEVEL_NOTES = new Map([
  [1, " (a beginner)"],
  [LEVELS, " (its strongest)"],
]);

/** Each kind of player, with its label. An AI is named by its level. */
const KINDS = new Map([[YOU, "You"]]).set(FRIEND, "A friend, invited by link");
for (let level = 1; level <= LEVELS; level++) {
  KINDS.set(String(level), `AI, level ${level}${LEVEL_NOTES.get(level) ?? ""}`);
}

export class Seating {
  element = html("div", { class: "seating" });
  #count = html("select", { onchange: () => this.#resize(Number(this.#count.value)) });
  countField = html("label", { class: "field" }, "Players", this.#count);
  /** @type {string[]} By seat: a key of KINDS. */
  #kinds = memory.recall("seating") ?? [YOU, DEFAULT_LEVEL];

  /**
   * @param {number} fewest
   * @param {number} most
   */
  allow(fewest, most) {
    const count = Math.min(Math.max(this.#kinds.length, fewest), most);
    const counts = times(most - fewest + 1, (index) => fewest + index);
    fill(
      this.#count,
      counts.map((each) => html("option", { selected: each === count }, each)),
    );
    this.#resize(count);
  }

  /**
   * @param {string} name
   * @returns {SeatPlan[]}
   */
  plans(name) {
    const hasSeveralAis = this.#kinds.filter(Number).length > 1;
    return this.#kinds.map((kind, index) => {
      if (kind === YOU) return { kind: "SEAT_KIND_CLIENT", name };
      if (kind === FRIEND) return { kind: "SEAT_KIND_INVITED" };
      return { kind: "SEAT_KIND_AI", level: Number(kind), name: hasSeveralAis ? `AI ${index + 1}` : "Niwashi" };
    });
  }

  /** @param {number} count */
  #resize(count) {
    const losesYou = this.#kinds.indexOf(YOU) >= count;
    const level = this.#kinds.findLast(Number) ?? DEFAULT_LEVEL;
    this.#kinds = times(count, (index) => this.#kinds[index] ?? level);
    if (losesYou) this.#kinds[0] = YOU;
    memory.keep("seating", this.#kinds);
    fill(
      this.element,
      times(count, (index) => this.#seatField(index)),
    );
  }

  /** @param {number} index */
  #seatField(index) {
    const choices = [...KINDS].map(([value, text]) =>
      html("option", { value, selected: value === this.#kinds[index] }, text),
    );
    const onchange = () => this.#seat(index, select.value);
    const select = html("select", { "aria-label": `Who plays seat ${index + 1}`, onchange }, choices);
    return html("div", {}, seatBadge(index + 1), select);
  }

  /**
   * A person has one seat: taking another swaps the two.
   * @param {number} index
   * @param {string} kind
   */
  #seat(index, kind) {
    const former = this.#kinds.indexOf(YOU);
    if (kind === YOU && former >= 0) this.#kinds[former] = this.#kinds[index] ?? DEFAULT_LEVEL;
    this.#kinds[index] = kind;
    memory.keep("seating", this.#kinds);
    for (const [seat, select] of this.element.querySelectorAll("select").entries()) {
      select.value = this.#kinds[seat] ?? "";
    }
  }
}
