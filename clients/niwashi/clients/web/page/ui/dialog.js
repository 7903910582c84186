import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Puts a question in front of the page, and says whether it was confirmed.
 * @param {string} title
 * @param {string} confirmation The label of the button that confirms.
 * @param {Child[]} content
 * @returns {Promise<boolean>}
 */
export function ask(title, confirmation, ...content) {
  const cancel = html("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = html(
    "p",
    { class: "buttons" },
    cancel,
    html("button", { class: "primary", value: "yes" }, confirmation),
  );
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...content, buttons);
  const dialog = html("dialog", { class: "panel", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    });
  });
}
