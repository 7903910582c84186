import { html } from "./dom.js";
import { rulesButton } from "./guide.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Table } from "./table.js"
 */

/**
 * The bar that stays above a table. The styles read its height as `--bar`, to fit the table under it.
 * @param {Table} table
 * @param {HTMLElement} status
 * @param {Child[]} tools
 */
export function tableBar(table, status, ...tools) {
  const toolbar = html("div", { class: "tools" }, rulesButton(table.game), ...tools);
  const bar = html("div", { class: "panel bar" }, status, toolbar, table.scores, table.situation);
  new ResizeObserver(() => bar.parentElement?.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);
  return bar;
}
