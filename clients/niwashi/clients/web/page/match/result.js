/** Who won, and where the points came from. */

import { icon } from "../ui/art.js";
import { html } from "../ui/dom.js";
import { nameTag, seatTable } from "../ui/seats.js";
import { counted, label, listed } from "../ui/words.js";
import { playersOf } from "./players.js";

/** @import { Match, MatchEvent } from "../api/messages.js" */

const DEPARTURES = new Map([
  ["EVENT_KIND_RESIGNATION", "resigned"],
  ["EVENT_KIND_FORFEIT", "ran out of time"],
]);

/**
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
export function resultPanel(match, events) {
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
      events.map((event) => departure(match, event)),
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

/**
 * Why a seat couldn't win, if this event is its leaving.
 * @param {Match} match
 * @param {MatchEvent} event
 */
function departure(match, { kind = "EVENT_KIND_UNSPECIFIED", seat = 0 }) {
  const { scores = [], winners = [] } = match.description ?? {};
  const how = DEPARTURES.get(kind);
  const wasAhead = winners.some((winner) => (scores[seat - 1] ?? 0) > (scores[winner - 1] ?? 0));
  const name = nameTag(playersOf(match)[seat - 1]?.name);
  return !!how && html("p", {}, name, ` ${how}${wasAhead ? ", and so lost despite a higher score" : ""}.`);
}

/** @param {Match} match */
export function headline(match) {
  const { winners = [], scores = [] } = match.description ?? {};
  if (scores.length === 1) return `Final score: ${counted(scores[0] ?? 0, "point")}`;
  const names = listed(winners.map((seat) => playersOf(match)[seat - 1]?.name ?? ""));
  if (winners.length > 1) return `${names} share the win`;
  return winners[0] === match.viewer ? "You win!" : `${names} wins`;
}
