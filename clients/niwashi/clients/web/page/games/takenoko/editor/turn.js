/** Whose turn it is, and how far it has got. What was just drawn or rolled is entered by playing on. */

import { icon } from "../../../ui/art.js";
import { html } from "../../../ui/dom.js";
import { choiceButton, controlRow, faultBadges, numberField } from "../../../ui/editing.js";
import { seatBadge } from "../../../ui/seats.js";
import { capital, label, word } from "../../../ui/words.js";

/**
 * @import { Turn } from "../messages.js"
 * @import { Bench } from "./editor.js"
 */

const ACTING = "TAKENOKO_PHASE_ACTING";
const ROLLING = "TAKENOKO_PHASE_AWAITING_WEATHER";
const SETTLED_WEATHERS = ["sun", "rain", "wind", "storm", "clouds"];
/** With the picture of each. */
const ACTIONS = { plots: "plots", channel: "channel", gardener: "gardener", panda: "panda", draw: "deck-plot" };

/** @param {Bench} bench */
export function drawTurn(bench) {
  const { turn = {}, players = [] } = bench.table;
  /** @param {(turn: Turn) => Turn} change */
  const edit = (change) => () =>
    bench.edit((table) => {
      table.turn = { ...table.turn, ...change(table.turn ?? {}) };
    });
  const seats = players.map((_, index) => {
    const seat = index + 1;
    const choose = edit(() => ({ seat }));
    return choiceButton(`Turn of seat ${seat}`, turn.seat === seat, choose, seatBadge(seat));
  });
  const round = numberField("Round", turn.round ?? 0, "round", (value) => edit(() => ({ round: value }))());

  const settled = { drawn: [], deck: undefined };
  const isRolling = turn.phase === ROLLING;
  const roll = edit(() => ({ ...settled, phase: ROLLING, weather: undefined, actions: [] }));
  const weathers = ["", ...SETTLED_WEATHERS].map((name) => {
    const weather = /** @type {Turn["weather"]} */ (`TAKENOKO_WEATHER_${name.toUpperCase() || "UNSPECIFIED"}`);
    const choose = edit(() => ({ ...settled, phase: ACTING, weather }));
    const isChosen = !isRolling && word(turn.weather) === name;
    return choiceButton(capital(name || "no weather"), isChosen, choose, name ? icon(`tk-${name}`) : "None");
  });

  const actions = Object.entries(ACTIONS).map(([name, art]) => {
    const action = /** @type {NonNullable<Turn["actions"]>[number]} */ (`TAKENOKO_ACTION_${name.toUpperCase()}`);
    /** @param {Turn} turn */
    const countIn = ({ actions = [] }) => actions.filter((each) => each === action).length;
    // Once, twice in the wind, and then not at all.
    const cycle = edit((before) => {
      const { actions = [], weather } = before;
      const isFull = countIn(before) >= (word(weather) === "wind" ? 2 : 1);
      const after = isFull ? actions.filter((each) => each !== action) : [...actions, action];
      return { ...settled, phase: ACTING, actions: after };
    });
    return choiceButton(
      `Action taken: ${name}`,
      countIn(turn) > 0,
      cycle,
      icon(`tk-${art}`),
      countIn(turn) > 1 && "×2",
    );
  });

  const phase = turn.phase?.replace("TAKENOKO_PHASE_", "").toLowerCase() ?? "";
  const isUnderWay = ![ACTING, ROLLING, "TAKENOKO_PHASE_UNSPECIFIED", undefined].includes(turn.phase);
  const others = faultBadges(
    bench,
    "takenoko",
    /^\.(plots\[|channels\[|players\[|gardener|panda|turn\.(seat|round|weather|actions))/,
  );
  /** @param {string} field */
  const faults = (field) => faultBadges(bench, `takenoko.turn.${field}`);
  return html(
    "section",
    { class: "panel seat", "aria-label": "The turn" },
    html("header", {}, html("h2", {}, "The turn", isUnderWay && html("small", {}, label(phase))), others),
    controlRow("Seat", seats, faults("seat"), round, faults("round")),
    controlRow("Weather", choiceButton("Die to roll", isRolling, roll, "To roll"), weathers, faults("weather")),
    controlRow("Done", actions, faults("actions")),
  );
}
