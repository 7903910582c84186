/** Addresses to pass on. */

import { html } from "./dom.js";
import { showFailure } from "./notices.js";

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const LOOPBACK_WARNING =
  "This address works only on this computer. To reach it from your network, start the server with " +
  "“niwashi play --host ADDRESS”, where ADDRESS is this computer's.";

/**
 * A field that holds an address of this page, and a button that copies it.
 * @param {string} name
 * @param {string} hash
 */
export function linkField(name, hash) {
  const value = new URL(hash, location.href).href;
  const link = html("input", { readonly: true, value, "aria-label": name });
  return html("span", { class: "link-field" }, link, copyButton(link));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function copyButton(field) {
  const copy = html("button", { type: "button", class: "primary" }, "Copy");
  copy.addEventListener("click", async () => {
    field.select();
    // A page without TLS has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(showFailure);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  return copy;
}

export function loopbackWarning() {
  return LOOPBACK.test(location.hostname) && html("small", {}, LOOPBACK_WARNING);
}
