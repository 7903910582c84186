/** The position on show, to pass on: as a link, a set-up, a record or a picture. */

import { call } from "../api/connect.js";
import { tell } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { copyButton, linkField, loopbackWarning } from "../ui/links.js";
import { showFailure } from "../ui/notices.js";

/** @import { Description, Position } from "../api/messages.js" */

/** How many times its own size a picture is copied at, to stay sharp. */
const PICTURE_SCALE = 2;

/**
 * @param {Position} position A record.
 * @param {Description} description
 * @param {AbortSignal} signal
 */
export async function showCopies(position, { game, setup = "", viewer }, signal) {
  const { svg = "" } = await call("RefereeService/DrawPosition", { position, viewer }, signal);
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = html("img", { src, alt: "The position" });
  const copy = html("button", { type: "button", class: "primary" }, "Copy the picture");
  copy.addEventListener("click", () => {
    const copying = navigator.clipboard.write([new ClipboardItem({ "image/png": asPng(image) })]);
    copying.then(() => copy.replaceChildren("Copied"), showFailure);
  });
  const save = html("button", { type: "button", onclick: () => download(`${game}.svg`, svg) }, "Save the picture");
  const secrets = html("small", {}, "It holds all your lines, and every card that you entered.");
  const copies = html(
    "div",
    { class: "copies" },
    html("div", { class: "field" }, "Link", linkField("Link", location.hash), secrets, loopbackWarning()),
    textField("Set-up", setup),
    textField("Record", position.record ?? ""),
    image,
    // A page without TLS has no navigator.clipboard.
    html("p", { class: "buttons" }, navigator.clipboard && copy, save),
  );
  tell("Copy this position", copies);
}

/**
 * @param {string} name
 * @param {string} text
 */
function textField(name, text) {
  const field = html("textarea", { readonly: true, rows: 4, wrap: "off", "aria-label": name }, text);
  return html("div", { class: "field" }, name, html("span", { class: "link-field" }, field, copyButton(field)));
}

/**
 * Chats take a PNG from the clipboard, and no SVG.
 * @param {HTMLImageElement} image
 */
async function asPng(image) {
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_SCALE * image.naturalWidth, PICTURE_SCALE * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
