/** The course of the game: a line for each seat, with its own dashes and its number at the end. */

import { fill, html, svg } from "../ui/dom.js";
import { seatBadge } from "../ui/seats.js";
import { markOf } from "./marks.js";

/**
 * @import { Review } from "../api/messages.js"
 * @import { Measure } from "./measure.js"
 */

const HEIGHT = 150;
const MARGIN = { left: 42, right: 28, top: 12, bottom: 40 };
/** The marks have a lane under the lines. */
const LANE = HEIGHT - 12;
const MARK_GAP = 26;
const LABEL_GAP = 19;

export class Plot {
  #drawing = svg("svg", { height: HEIGHT, width: "100%", "aria-hidden": "true" });
  #cursor = svg("line", { class: "cursor", y1: 2, y2: HEIGHT - 2 });
  #slider;
  #steps;
  #measure;
  #standings = html("span", { class: "standings" });
  #ticks;
  #index = 0;

  /**
   * @param {Review} review
   * @param {Measure} measure
   * @param {(index: number) => void} go
   * @param {() => void} onMarkPressed
   */
  constructor(review, measure, go, onMarkPressed) {
    this.#steps = review.steps ?? [];
    this.#measure = measure;
    /** For each board, by seat. */
    this.curve = measure.curve(review);
    this.#ticks = measure.ticks(this.curve);
    const oninput = () => go(this.#slider.valueAsNumber);
    this.#slider = html("input", { type: "range", max: this.#steps.length, "aria-label": "Step", oninput });
    this.#drawing.addEventListener("click", ({ target, clientX }) => {
      const marked = target instanceof Element && target.closest("[data-index]")?.getAttribute("data-index");
      go(marked ? Number(marked) : this.#indexAt(clientX));
      if (marked) onMarkPressed();
    });
    const heading = html("header", {}, html("h2", {}, measure.title), this.#standings);
    this.element = html("section", { class: "panel plot" }, heading, this.#drawing, this.#slider);
    // It is drawn in pixels, so that its text is as large on a phone as on a desk.
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {number} index */
  show(index) {
    this.#index = index;
    this.#slider.valueAsNumber = index;
    const figures = (this.curve[index] ?? []).map((value) => this.#measure.format(value, 0));
    fill(
      this.#standings,
      figures.map((figure, index) => html("span", {}, seatBadge(index + 1), figure)),
    );
    this.#cursor.setAttribute("transform", `translate(${this.#x(index)} 0)`);
  }

  #draw() {
    const seats = (this.curve[0] ?? []).map((_, index) => index + 1);
    const lines = seats.map((seat) => {
      const points = this.curve.map((values, index) => `${this.#x(index)},${this.#y(values[seat - 1])}`);
      return svg("polyline", { class: `curve seat-${seat}`, points: points.join(" ") });
    });
    fill(
      this.#drawing,
      this.#ticks.map((tick) => this.#gridLine(tick)),
      this.#cursor,
      lines,
      this.#endLabels(),
      this.#marks(),
    );
    this.show(this.#index);
  }

  /** @param {number} value */
  #gridLine(value) {
    const y = this.#y(value);
    return [
      svg("line", { class: "grid", x1: this.#x(0), x2: this.#x(this.#steps.length), y1: y, y2: y }),
      svg("text", { class: "tick", x: MARGIN.left - 7, y }, this.#measure.format(value, 0)),
    ];
  }

  /** The seats' numbers, pushed apart where lines end together. */
  #endLabels() {
    const ends = (this.curve.at(-1) ?? []).map((value, index) => ({ seat: index + 1, y: this.#y(value) }));
    let lowestFree = HEIGHT - MARGIN.bottom;
    return ends
      .sort((first, second) => second.y - first.y)
      .map(({ seat, y }, rank) => {
        const clearOfTop = Math.max(y, MARGIN.top + LABEL_GAP * (ends.length - 1 - rank));
        const placed = Math.min(clearOfTop, lowestFree);
        lowestFree = placed - LABEL_GAP;
        return token(`end seat-${seat}`, this.#x(this.#steps.length) + 16, placed, String(seat));
      });
  }

  /** Each mistake has a tick. Badges go to the worst first, as long as they don't touch. */
  #marks() {
    const mistakes = this.#steps.flatMap((step, index) => {
      const mark = markOf(step);
      return mark ? [{ mark, index, x: this.#x(index), loss: this.#measure.loss(step.judgement ?? {}) }] : [];
    });
    /** @type {typeof mistakes} */
    const badged = [];
    for (const mistake of mistakes.toSorted((first, second) => second.loss - first.loss)) {
      if (badged.every(({ x }) => Math.abs(x - mistake.x) >= MARK_GAP)) badged.push(mistake);
    }
    const ticks = mistakes.map(({ mark, x }) =>
      svg("line", { class: `slip ${mark.style}`, x1: x, x2: x, y1: LANE - 19, y2: LANE - 12 }),
    );
    const badges = badged.map(({ mark, index, x }) => {
      const badge = token(`mark ${mark.style}`, x, LANE, mark.sign);
      badge.dataset.index = String(index);
      return badge;
    });
    return [ticks, badges];
  }

  /** @param {number} clientX */
  #indexAt(clientX) {
    const share = (clientX - this.#drawing.getBoundingClientRect().x - MARGIN.left) / this.#width;
    return Math.round(Math.min(Math.max(share, 0), 1) * this.#steps.length);
  }

  get #width() {
    return this.#drawing.getBoundingClientRect().width - MARGIN.left - MARGIN.right;
  }

  /** @param {number} index */
  #x(index) {
    return MARGIN.left + (this.#width * index) / Math.max(this.#steps.length, 1);
  }

  #y(value = 0) {
    const [lowest = 0, , highest = 1] = this.#ticks;
    return MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (highest - value)) / (highest - lowest);
  }
}

/**
 * @param {string} style
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
function token(style, x, y, text) {
  return svg("g", { class: style, transform: `translate(${x} ${y})` }, svg("circle", { r: 9 }), svg("text", {}, text));
}
