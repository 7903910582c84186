import { icon } from "./art.js";
import { html } from "./dom.js";

/** Buttons that step through a game. */
export class Stepper {
  #first = 0;
  #index = 0;
  #last = 0;
  #backward;
  #forward;

  /** @param {(index: number) => void} go */
  constructor(go) {
    /** @type {(name: string, art: string, destination: () => number) => HTMLElement} */
    const button = (name, art, destination) => {
      const onclick = () => destination() >= this.#first && destination() <= this.#last && go(destination());
      return html("button", { class: "square", "aria-label": name, title: name, onclick }, icon(art));
    };
    this.#backward = [
      button("To the start", "ui-first", () => this.#first),
      button("Step back", "ui-back", () => this.#index - 1),
    ];
    this.#forward = [
      button("Step forward", "ui-forward", () => this.#index + 1),
      button("To the latest move", "ui-last", () => this.#last),
    ];
    this.element = html(
      "div",
      { class: "stepper", role: "group", "aria-label": "Steps" },
      this.#backward,
      this.#forward,
    );
  }

  /**
   * @param {number} index
   * @param {number} last
   */
  update(index, last, first = 0) {
    this.#first = first;
    this.#index = index;
    this.#last = last;
    // A button that is really disabled would drop the keyboard's focus.
    for (const button of this.#backward) button.ariaDisabled = String(index <= first);
    for (const button of this.#forward) button.ariaDisabled = String(index >= last);
  }
}
