/** The marks on poor moves. Each has a sign as well as a colour. */

import { html } from "../ui/dom.js";

/** @import { ReviewStep } from "../api/messages.js" */

export const DOUBTFUL = { sign: "?!", name: "Doubtful", style: "doubtful" };
export const BAD = { sign: "?", name: "Bad", style: "bad" };
export const VERY_BAD = { sign: "??", name: "Very bad", style: "very-bad" };

const MARKS = { MARK_UNSPECIFIED: undefined, MARK_DOUBTFUL: DOUBTFUL, MARK_BAD: BAD, MARK_VERY_BAD: VERY_BAD };

/** @param {ReviewStep | undefined} step */
export function markOf(step) {
  return MARKS[step?.judgement?.mark ?? "MARK_UNSPECIFIED"];
}

/**
 * Its name should stand beside it, for a screen reader.
 * @param {typeof BAD} mark
 */
export function markBadge({ sign, name, style }) {
  return html("span", { class: `mark ${style}`, "aria-hidden": "true", title: name }, sign);
}
