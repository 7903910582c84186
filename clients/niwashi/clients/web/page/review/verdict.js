/** A step of a reviewed game, in words. */

import { explanation } from "../ui/advice.js";
import { icon } from "../ui/art.js";
import { html } from "../ui/dom.js";
import { nameTag } from "../ui/seats.js";
import { capital, signed } from "../ui/words.js";
import { markBadge, markOf } from "./marks.js";

/**
 * @import { ReviewStep } from "../api/messages.js"
 * @import { GameView, Player } from "../types.js"
 * @import { Measure } from "./measure.js"
 */

/**
 * @param {GameView} game
 * @param {ReviewStep} step
 */
export function nameStep(game, { move, notation = "" }) {
  return move ? game.nameMove(move) : capital(notation);
}

/**
 * The move that was better than the one played, if there was any.
 * @param {ReviewStep | undefined} step
 */
export function betterMove(step) {
  const best = step?.judgement?.bestMove;
  return best?.notation === step?.notation ? undefined : best;
}

/**
 * @param {GameView} game
 * @param {ReviewStep} step
 * @param {Player[]} players
 * @param {Measure} measure
 * @param {number[]} before By seat: the measure before the step.
 */
export function verdictOn(game, step, players, measure, before = []) {
  const mover = step.seat ? [icon("ui-played"), " ", nameTag(players[step.seat - 1]?.name), ": "] : [];
  const opinion = step.luck ? luckOf(step, players, measure) : skillOf(game, step, measure);
  const standing = step.seat ? ` ${measure.title} before it: ${measure.format(before[step.seat - 1] ?? 0, 0)}.` : "";
  return [html("strong", {}, mover, nameStep(game, step)), " ", html("span", {}, opinion, standing)];
}

/**
 * The better move with its plan and reasons, and then the played one with its own.
 * @param {GameView} game
 * @param {ReviewStep} step
 * @param {Player[]} players
 */
export function whyBetter(game, step, players) {
  const { bestMove = {}, turn, reasons, playedReasons } = step.judgement ?? {};
  return [
    html("h2", {}, "Why"),
    html("h3", {}, icon("ui-advised"), " ", game.nameMove(bestMove)),
    explanation(game, players, { turn, reasons }),
    html("h3", {}, icon("ui-played"), " ", nameStep(game, step)),
    explanation(game, players, { reasons: playedReasons }),
  ];
}

/**
 * @param {GameView} game
 * @param {ReviewStep} step
 * @param {Measure} measure
 */
function skillOf(game, step, measure) {
  const better = betterMove(step);
  if (!step.judgement) return "Nothing to judge here.";
  if (!better) return "No better move was found.";
  const mark = markOf(step);
  const loss = measure.nameLoss(measure.loss(step.judgement));
  const opinion = mark ? [markBadge(mark), `${mark.name}: it gave away ${loss}.`] : ["Too close to call."];
  return [...opinion, " ", icon("ui-advised"), ` ${mark ? "Better" : "Perhaps"}: ${game.nameMove(better)}.`];
}

/**
 * @param {ReviewStep} step
 * @param {Player[]} players
 * @param {Measure} measure
 */
function luckOf(step, players, measure) {
  return measure
    .luck(step)
    .flatMap((luck, index) => [
      index ? ", " : "Luck: ",
      nameTag(players[index]?.name),
      ` ${signed(measure.format(luck))}`,
    ]);
}
