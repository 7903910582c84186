import { html } from "../ui/dom.js";
import { memory, remembering } from "../ui/memory.js";

const LONGEST_NAME = 100;

/** A field for the person's name, which remembers it for the next game. */
export function nameField() {
  const input = html("input", { maxlength: LONGEST_NAME, autocomplete: "nickname", placeholder: "Optional" });
  return {
    element: html("label", { class: "field" }, "Your name", remembering(input, "name", memory)),
    read: () => input.value.trim(),
  };
}
