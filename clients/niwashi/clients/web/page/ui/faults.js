/** What is wrong with a file, line by line. */

import { html } from "./dom.js";
import { counted, sentence } from "./words.js";

/** @import { Fault } from "../api/messages.js" */

const LONGEST_QUOTE = 200;

export class FaultyFile extends Error {
  /**
   * @param {string} file As a sentence would begin with it.
   * @param {Fault[]} faults
   * @param {number} count How many there are, listed or not.
   */
  constructor(file, faults, count = faults.length) {
    super(`${file} has ${counted(count, "faulty line")}.`);
    this.faults = faults;
    this.count = count;
  }
}

/** @param {FaultyFile} file */
export function faultList({ message, faults, count }) {
  const items = faults.map(({ line, text = "", message = "" }) =>
    html("li", {}, html("b", {}, `Line ${line}: `), sentence(message), html("code", {}, text.slice(0, LONGEST_QUOTE))),
  );
  const rest = count > faults.length && html("li", {}, `And ${count - faults.length} more.`);
  return html(
    "div",
    { class: "faults", role: "alert" },
    html("b", {}, message),
    html("ul", { tabindex: 0 }, items, rest),
  );
}
