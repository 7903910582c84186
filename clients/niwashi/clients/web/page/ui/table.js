import { html } from "./dom.js";
import { redrawKeepingFocus, steerFocus } from "./keyboard.js";
import { nameTag, seatBadge } from "./seats.js";

/**
 * @import { GameView, Scene } from "../types.js"
 * @typedef {Omit<Scene, "choice" | "choose">} Setting
 */

/** A game's table on the page. It keeps what the drawing doesn't: the focus, and the half-made move. */
export class Table {
  element = html("div", { class: "table", tabindex: -1, role: "region", "aria-label": "The table" });
  #game;
  #choice = "";
  /** @type {Setting | undefined} */
  #setting;

  /** @param {GameView} game */
  constructor(game) {
    this.#game = game;
    // By the second click of a double click, another move may be under the pointer.
    this.element.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.choose("");
      else steerFocus(this.element, event);
    });
  }

  /**
   * @param {Setting} setting
   * @param {boolean} isNew It follows another event than the last one did, and so its effects are animated.
   */
  show(setting, isNew) {
    this.#setting = setting;
    if (isNew) this.#choice = "";
    this.#draw(isNew);
  }

  /** @param {string} choice */
  choose(choice) {
    this.#choice = choice;
    this.#draw(false);
  }

  /** @param {boolean} isAnimated */
  #draw(isAnimated) {
    if (!this.#setting) return;
    /** @param {string} choice */
    const choose = (choice) => {
      // Safari doesn't focus a button that is clicked.
      if (!this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
      this.choose(choice);
    };
    const drawing = this.#game.drawTable({ ...this.#setting, choice: this.#choice, choose });
    drawing.classList.toggle("animated", isAnimated);
    redrawKeepingFocus(this.element, scoreStrip(this.#setting), drawing);
  }
}

/**
 * The scores in one line, for a screen too narrow to keep the seats' panels in sight.
 * @param {Setting} setting
 */
function scoreStrip({ description, players }) {
  const scores = players.map(({ name }, index) =>
    html("span", {}, seatBadge(index + 1), nameTag(name), html("b", {}, description.scores?.[index] ?? 0)),
  );
  return html("div", { class: "score-strip", "aria-hidden": "true" }, scores);
}
