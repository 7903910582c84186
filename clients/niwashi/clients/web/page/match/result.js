/** Who won, and where the points came from. */

import { icon } from "../ui/art.js";
import { html } from "../ui/dom.js";
import { seatTable } from "../ui/seats.js";
import { counted, label, listed } from "../ui/words.js";
import { playersOf } from "./players.js";

/** @import { Match } from "../api/messages.js" */

/** @param {Match} match */
export function resultPanel(match) {
  const { breakdowns = [], scores = [], winners = [], snapshot } = match.description ?? {};
  const sources = (breakdowns[0]?.parts ?? []).map(({ source = "" }, index) => ({
    heading: label(source),
    cells: breakdowns.map(({ parts }) => parts?.[index]?.points ?? 0),
  }));
  const leaders = scores.filter((score) => score === Math.max(...scores));
  const wasTied = leaders.length > winners.length && !snapshot?.departed?.length;
  return html(
    "section",
    { class: "panel result", "aria-label": "Final score" },
    html(
      "div",
      {},
      html("h2", {}, icon("ui-crown"), headline(match)),
      wasTied && html("p", {}, "The points were level, so the tie-break decided."),
      html(
        "p",
        { class: "buttons" },
        html("a", { class: "button primary", href: `#/review/${match.id}` }, "Review this game"),
        html("a", { class: "button", href: "#/" }, "Play again"),
      ),
    ),
    seatTable(playersOf(match), [...sources, { heading: "Total", cells: scores }]),
  );
}

/** @param {Match} match */
function headline(match) {
  const { winners = [], scores = [] } = match.description ?? {};
  if (scores.length === 1) return `Final score: ${counted(scores[0] ?? 0, "point")}`;
  const names = listed(winners.map((seat) => playersOf(match)[seat - 1]?.name ?? ""));
  if (winners.length > 1) return `${names} share the win`;
  return winners[0] === match.viewer ? "You win!" : `${names} wins`;
}
