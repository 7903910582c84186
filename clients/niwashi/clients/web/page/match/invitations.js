/** The links for the seats that still wait for a friend. */

import { call } from "../api/connect.js";
import { html } from "../ui/dom.js";
import { showFailure } from "../ui/notices.js";
import { seatBadge } from "../ui/seats.js";

/** @import { Sitting } from "./screen.js" */

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const LOOPBACK_WARNING =
  "This address works only on this computer. For a friend on your network, start the server with " +
  "“niwashi play --host ADDRESS”, where ADDRESS is this computer's.";

/** @param {Sitting} sitting */
export function invitationsPanel(sitting) {
  const rows = (sitting.feed.match.seats ?? []).flatMap(({ seat = 0, kind }) => {
    const invitation = sitting.ticket?.invitations[seat];
    return kind === "SEAT_KIND_INVITED" && invitation ? [invitationRow(sitting, seat, invitation)] : [];
  });
  if (rows.length === 0) return false;
  return html(
    "section",
    { class: "panel invitations" },
    html("h2", {}, rows.length > 1 ? "Send each friend a link" : "Send your friend this link"),
    rows,
    LOOPBACK.test(location.hostname) && html("small", {}, LOOPBACK_WARNING),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 * @param {string} invitation
 */
function invitationRow({ feed, signal }, seat, invitation) {
  const value = new URL(`#/join/${invitation}`, location.href).href;
  const link = html("input", { readonly: true, value, "aria-label": `Link for seat ${seat}` });
  const copy = html("button", { class: "primary" }, "Copy");
  copy.addEventListener("click", async () => {
    link.select();
    // A page without TLS has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(value).catch(showFailure);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  const handOver = () => call("MatchService/HandSeatToAi", { matchId: feed.match.id, seat }, signal).catch(showFailure);
  return html("p", {}, seatBadge(seat), link, copy, html("button", { onclick: handOver }, "Let the AI play it"));
}
