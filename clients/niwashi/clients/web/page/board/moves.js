/** The steps of the line that is followed, with the places where other lines leave it. */

import { classes, fill, html } from "../ui/dom.js";
import { seatBadge } from "../ui/seats.js";
import { currentLine, forksAt } from "./lines.js";

/** @import { Study } from "./lines.js" */

/**
 * @param {HTMLElement} list
 * @param {Study} study
 * @param {(study: Study) => void} go
 */
export function showSteps(list, study, go) {
  const items = currentLine(study).map((_, played) => {
    const buttons = forksAt(study, played).map(({ step: { seat, name }, index }, rank) => {
      const attributes = {
        class: classes(rank > 0 && "fork", !seat && "chance"),
        "aria-current": rank === 0 && played + 1 === study.played && "step",
        onclick: () => go({ ...study, current: index, played: played + 1 }),
      };
      return html("button", attributes, rank > 0 && html("small", {}, "or"), seat > 0 && seatBadge(seat), name);
    });
    return html("li", {}, buttons);
  });
  const hadFocus = list.contains(document.activeElement);
  fill(list, items.length > 0 ? items : html("li", {}, "Play on the table, for every seat."));
  const current = list.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  if (hadFocus) current.focus({ preventScroll: true });
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
