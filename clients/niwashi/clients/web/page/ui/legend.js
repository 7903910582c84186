import { html } from "./dom.js";

/**
 * A panel that says what a game's pictures stand for.
 * @param {[art: SVGElement[], name: string, caption: string][]} entries
 */
export function legend(entries) {
  const items = entries.map(([art, name, caption]) =>
    html("li", {}, html("span", {}, art), html("span", {}, html("b", {}, name), ` ${caption}`)),
  );
  return html("section", { class: "panel legend", "aria-label": "Legend" }, html("ul", {}, items));
}
