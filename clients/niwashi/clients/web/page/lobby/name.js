import { html } from "../ui/dom.js";
import { memory } from "../ui/memory.js";

const LONGEST_NAME = 100;

/** A field for the person's name, which remembers it for the next game. */
export function nameField() {
  const value = memory.recall("name");
  const input = html("input", { maxlength: LONGEST_NAME, autocomplete: "nickname", placeholder: "Optional", value });
  return {
    element: html("label", { class: "field" }, "Your name", input),
    read() {
      memory.keep("name", input.value.trim());
      return input.value.trim();
    },
  };
}
