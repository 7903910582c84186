import { Camera } from "./camera.js";
import { askBelow } from "./dialog.js";
import { fill, html } from "./dom.js";
import { enterTable, redrawKeepingFocus, steerFocus } from "./keyboard.js";
import { nameTag, seatBadge } from "./seats.js";
import { hideTip } from "./tip.js";

/**
 * @import { Move } from "../api/messages.js"
 * @import { GameView, Pointer, Setting } from "../types.js"
 */

/** In pixels. A smaller target is easily missed. */
const SURE_SIZE = { finger: 48, mouse: 24 };

/** A game's table on the page. It keeps what the drawing doesn't: the focus, the half-made move and the zoom. */
export class Table {
  element = html("div", { class: "table", tabindex: -1, role: "region", "aria-label": "The table" });
  /** The scores and the state of play, for the bar that stays in sight. */
  scores = html("div", { class: "score-strip" });
  situation = html("div", { class: "situation" });
  #camera = new Camera();
  #choice = "";
  /** No arrow key has been pressed since the choice was made. */
  #isChoiceNew = false;
  #wasSmallTargetPressed = false;
  /** @type {Pointer | undefined} The move that waits to be confirmed. */
  #proposal;
  /** @type {Setting | undefined} */
  #setting;

  /** @param {GameView} game */
  constructor(game) {
    this.game = game;
    this.element.addEventListener("pointerdown", (event) => this.#measureTarget(event));
    this.element.addEventListener("click", ignoreDoubleClick, { capture: true });
    this.element.addEventListener("keydown", (event) => this.#answerKey(event), { capture: true });
  }

  /**
   * @param {Setting} setting
   * @param {boolean} isNew It follows another event than the last one did, and so its effects are animated.
   */
  show(setting, isNew) {
    this.#setting = setting;
    if (isNew) this.#choice = "";
    if (isNew && setting.moves.length > 0) hideTip();
    fill(this.scores, scoreStrip(setting));
    fill(this.situation, this.game.drawSituation(setting));
    this.#draw(isNew);
  }

  /** @param {string} choice Choosing it again changes nothing. */
  choose(choice) {
    // Safari doesn't focus a button that is clicked.
    if (!this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#choice = choice;
    this.#isChoiceNew = true;
    this.#draw(false);
  }

  /** Scrolls the page to the moves that are pointed out. */
  reveal() {
    const { top } = this.element.getBoundingClientRect();
    const barBottom = this.scores.parentElement?.offsetHeight ?? 0;
    const pointed = [...this.element.querySelectorAll(".pointer, .pointers")].map((each) =>
      each.getBoundingClientRect(),
    );
    if (top < barBottom || top > innerHeight / 2 || pointed.some(({ bottom }) => bottom > innerHeight)) {
      this.element.scrollIntoView();
    }
  }

  /** @param {boolean} isAnimated */
  #draw(isAnimated) {
    const setting = this.#setting;
    if (!setting) return;
    redrawKeepingFocus(this.element, () => {
      const drawing = this.game.drawTable({
        ...setting,
        pointers: this.#proposal ? [this.#proposal] : setting.pointers,
        camera: this.#camera,
        choice: this.#choice,
        choose: (choice) => this.choose(choice),
        play: (move) => this.#play(move, setting),
      });
      drawing.classList.toggle("animated", isAnimated);
      return drawing;
    });
    this.#camera.settle();
  }

  /**
   * @param {Move} move
   * @param {Setting} setting
   */
  async #play(move, setting) {
    // On the table itself, a key that is pressed once too often presses nothing.
    this.element.focus({ preventScroll: true });
    if (setting.isFinal && this.#wasSmallTargetPressed && !(await this.#confirm(move))) return;
    setting.play(move);
  }

  /** @param {Move} move */
  async #confirm(move) {
    this.#proposal = { move, kind: "played" };
    this.#draw(false);
    const isConfirmed = await askBelow(`${this.game.nameMove(move)}?`, "Play it");
    this.#proposal = undefined;
    this.#draw(false);
    return isConfirmed;
  }

  /** @param {PointerEvent} event */
  #measureTarget({ target, pointerType }) {
    const size = target instanceof Element ? target.closest(".target")?.getBoundingClientRect() : undefined;
    const sure = pointerType === "mouse" ? SURE_SIZE.mouse : SURE_SIZE.finger;
    this.#wasSmallTargetPressed = size !== undefined && Math.min(size.width, size.height) < sure;
  }

  /** @param {KeyboardEvent} event */
  #answerKey(event) {
    this.#wasSmallTargetPressed = false;
    if (event.key === "Escape") this.choose("");
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    const isEntering = event.target === this.element || (this.#isChoiceNew && this.#choice !== "");
    this.#isChoiceNew = false;
    if (isEntering) enterTable(this.element, event);
    else steerFocus(this.element, event);
  }
}

/**
 * By the second click, another move may be under the pointer.
 * @param {MouseEvent} event
 */
function ignoreDoubleClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("[data-key]:not(.telling)")) {
    event.stopPropagation();
  }
}

/** @param {Setting} setting */
function scoreStrip({ description, players }) {
  return players.map(({ name, clock }, index) =>
    html(
      "span",
      { class: description.toMove === index + 1 && "to-move" },
      seatBadge(index + 1),
      nameTag(name),
      html("b", {}, description.scores?.[index] ?? 0),
      clock,
    ),
  );
}
