/** Edits a table by tapping. After each change the server fills in what follows, and says what is impossible. */

import { call } from "../api/connect.js";
import { Camera } from "../ui/camera.js";
import { fill, html } from "../ui/dom.js";
import { faultBadge } from "../ui/editing.js";
import { redrawKeepingFocus, steerFocus } from "../ui/keyboard.js";
import { clearFailure, showFailure } from "../ui/notices.js";
import { toggleTip } from "../ui/tip.js";
import { counted, sentence } from "../ui/words.js";
import { goTo, remember } from "./address.js";
import { boardOf } from "./opening.js";

/**
 * @import { Checked, PositionFault, Snapshot } from "../api/messages.js"
 * @import { Desk } from "./screen.js"
 */

export class Editor {
  #desk;
  #table = html("div", { class: "table", tabindex: -1, role: "region", "aria-label": "The table" });
  #status = html("div", { class: "status", role: "status" });
  #faults = html("ol", { class: "log fault-list" });
  #undo = html("button", { onclick: () => this.#enqueue(() => this.#takeBack()) }, "Undo");
  #done = html("button", { class: "primary", onclick: (/** @type {Event} */ press) => this.#finish(press) }, "Analyse");
  #camera = new Camera();
  #tool = "";
  /** @type {Checked} */
  #checked = {};
  /** @type {Snapshot[]} The table before each change. */
  #earlier = [];
  /** Changes are made one after the other, so that none is lost however fast they are tapped. */
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const cancel = () => this.#enqueue(() => goTo({ ...desk.board, draft: undefined }));
    const tools = [desk.board.study && html("button", { onclick: cancel }, "Cancel"), this.#undo, this.#done];
    this.#table.addEventListener("keydown", (event) => {
      if (event.target instanceof Element && !event.target.matches("input, select")) steerFocus(this.#table, event);
    });
    this.element = html(
      "div",
      { class: "match editing" },
      html("h1", { class: "offstage" }, `Setting up ${desk.game.title}`),
      html("div", { class: "panel bar" }, this.#status, html("div", { class: "tools" }, tools)),
      html("div", { class: "stage" }, this.#table),
      html("aside", { class: "panel journal" }, html("h2", {}, "What is impossible"), this.#faults),
    );
  }

  get #draft() {
    return this.#checked.snapshot ?? {};
  }

  load() {
    return this.#check(this.#desk.board.draft ?? {});
  }

  /** @param {Snapshot} draft */
  async #check(draft) {
    const { board, game, signal } = this.#desk;
    const position = { snapshot: draft, decks: board.decks };
    this.#checked = await call("RefereeService/CheckPosition", { position }, signal);
    game.editor.reopen?.(this.#draft, draft);
    await remember({ ...board, draft: this.#draft }, signal);
    this.#draw();
  }

  /** @param {() => Promise<unknown>} work */
  #enqueue(work) {
    this.#waiting += 1;
    this.#table.ariaBusy = "true";
    clearFailure();
    this.#queue = this.#queue
      .then(work)
      .catch(showFailure)
      .then(() => {
        this.#waiting -= 1;
        this.#table.ariaBusy = String(this.#waiting > 0);
      });
  }

  /** @param {(draft: Snapshot) => void} edit */
  #change(edit) {
    this.#enqueue(async () => {
      const [before, draft] = [this.#draft, structuredClone(this.#draft)];
      edit(draft);
      await this.#check(draft);
      this.#earlier.push(before);
      this.#undo.ariaDisabled = "false";
    });
  }

  async #takeBack() {
    const before = this.#earlier.at(-1);
    if (before) await this.#check(before);
    this.#earlier.pop();
    this.#undo.ariaDisabled = String(this.#earlier.length === 0);
  }

  /** @param {Event} press */
  #finish(press) {
    if (!this.#waiting && !this.#checked.description) return toggleTip(press, "Mend what is impossible first.");
    this.#enqueue(async () => this.#checked.description && goTo(boardOf(this.#checked, this.#desk.board.decks)));
  }

  #draw() {
    const { game, cards } = this.#desk;
    const { faults = [], description } = this.#checked;
    redrawKeepingFocus(this.#table, () =>
      game.editor.draw({
        draft: this.#draft,
        description,
        faults,
        cards,
        camera: this.#camera,
        tool: this.#tool,
        take: (tool) => {
          this.#tool = tool;
          this.#draw();
        },
        change: (edit) => this.#change(edit),
      }),
    );
    this.#camera.settle();
    const items = faults.map((fault, index) => html("li", {}, this.#tell(fault, index)));
    fill(this.#faults, items.length > 0 ? items : html("li", {}, "Nothing was found."));
    const first = faults.find(({ mend }) => mend) ?? faults[0];
    const count = faults.length > 1 && html("small", {}, `${counted(faults.length, "fault")} in all`);
    fill(this.#status, first ? [...this.#tell(first, faults.indexOf(first)), count] : game.editor.help);
    this.#undo.ariaDisabled = String(this.#earlier.length === 0);
    this.#done.ariaDisabled = String(!description);
  }

  /**
   * @param {PositionFault} fault
   * @param {number} index
   */
  #tell({ message = "", mend }, index) {
    const checked = this.#checked;
    // A mend is a whole table, and would undo a change that was made after it was offered.
    const onclick = () => this.#change((draft) => checked === this.#checked && Object.assign(draft, mend?.snapshot));
    const text = html("span", { class: "cause" }, sentence(this.#desk.game.reword(message)));
    return [faultBadge(index + 1), text, mend && html("button", { class: "mend", onclick }, mend.text)];
  }
}
