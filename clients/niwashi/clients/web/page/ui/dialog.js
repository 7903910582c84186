import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Puts a question in front of the page, and says whether it was confirmed.
 * @param {string} title
 * @param {string} confirmation The label of the button that confirms.
 * @param {Child[]} content
 */
export function ask(title, confirmation, ...content) {
  const confirm = html("button", { class: "primary", value: "yes" }, confirmation);
  return open("question", title, [html("h2", {}, title), ...content, buttons(closeButton("Cancel"), confirm)]);
}

/**
 * Asks at the foot of the screen, and leaves the table in sight.
 * @param {string} question
 * @param {string} confirmation
 */
export function askBelow(question, confirmation) {
  const confirm = html("button", { class: "primary", value: "yes" }, confirmation);
  return open("below", question, [html("h2", {}, question), buttons(closeButton("Cancel"), confirm)]);
}

/**
 * Shows something to read.
 * @param {string} title
 * @param {Child[]} content
 */
export function tell(title, ...content) {
  return open("reading", title, [html("header", {}, html("h2", {}, title), closeButton("Close")), ...content]);
}

/** A dialog belongs to the screen that opened it. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} style
 * @param {string} name
 * @param {Child[]} content
 * @returns {Promise<boolean>}
 */
function open(style, name, content) {
  const form = html("form", { method: "dialog" }, ...content);
  const dialog = html("dialog", { class: `panel ${style}`, "aria-label": name }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    });
  });
}

/** @param {HTMLElement[]} all */
function buttons(...all) {
  return html("p", { class: "buttons" }, all);
}

/** @param {string} label */
function closeButton(label) {
  const button = html("button", { type: "button", onclick: () => button.closest("dialog")?.close() }, label);
  return button;
}
