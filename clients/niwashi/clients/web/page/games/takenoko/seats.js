/** What each player has, in the open. */

import { icon } from "../../ui/art.js";
import { tell } from "../../ui/dialog.js";
import { classes, html, times } from "../../ui/dom.js";
import { captionList } from "../../ui/guide.js";
import { seatPanel } from "../../ui/seats.js";
import { counted, sentence, word } from "../../ui/words.js";
import { describeCard, findCard, goalPicture } from "./cards.js";
import { COLOURS, DECKS, IMPROVEMENTS } from "./pieces.js";

/**
 * @import { Scene } from "../../types.js"
 * @import { Player, Snapshot } from "./messages.js"
 */

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 */
export function drawSeats(scene, { players = [], emperor, claimsForEmperor = 0 }) {
  return players.map((player, index) =>
    seatPanel(
      scene,
      index + 1,
      belongings(scene, player),
      claims(scene, player, claimsForEmperor, emperor === index + 1),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 */
function belongings(scene, { eaten = {}, chips = {}, channels = 0, hidden = {}, hand = [] }) {
  const seenDecks = hand.map((name) => word(findCard(scene, name).deck));
  const backs = DECKS.flatMap((deck) => {
    const held = (hidden[deck] ?? 0) + seenDecks.filter((seen) => seen === deck).length;
    return times(held, () => tag(`A ${deck} card in hand`, "", icon(`tk-deck-${deck}`)));
  });
  return html(
    "div",
    { class: "belongings" },
    eatenTallies({ eaten }),
    channels > 0 && tally("channel", channels, "channel"),
    IMPROVEMENTS.map((chip) => !!chips[chip] && tally(chip, chips[chip], `${chip} chip`)),
    html("span", { class: "backs" }, backs),
  );
}

/** @param {Player} player */
export function eatenTallies({ eaten = {} }) {
  return COLOURS.map((colour) => tally(colour, eaten[colour] ?? 0, `eaten ${colour} section`));
}

/**
 * A place for each card that it takes to win the Emperor. Pressed, it shows the cards.
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} needed
 * @param {boolean} hasEmperor
 */
function claims(scene, { seat, claimed = [] }, needed, hasEmperor) {
  const cards = claimed.map((name) => findCard(scene, name));
  const name = `${claimed.length} of ${needed} cards claimed`;
  const goals = () =>
    captionList(
      cards.map((card) => [[goalPicture(card)], `${counted(card.points ?? 0, "point")}:`, sentence(card.text ?? "")]),
    );
  const emperor = hasEmperor ? "They have won the Emperor." : `The first to claim ${needed} wins the Emperor.`;
  const onclick = () => tell(name, html("div", { class: "guide" }, goals()), html("p", {}, emperor));
  return html(
    "button",
    { class: "claims telling", "aria-label": name, "data-key": `claims ${seat}`, onclick },
    cards.map((card) => tag(describeCard(card), `claim ${word(card.deck)}`, card.points)),
    times(Math.max(needed - claimed.length, 0), () => html("span", { class: "claim" })),
    tag(
      hasEmperor ? "Has the Emperor" : `${needed} cards win the Emperor`,
      classes("emperor", hasEmperor && "won"),
      icon("ui-crown"),
    ),
  );
}

/**
 * @param {string} art
 * @param {number} count
 * @param {string} noun
 */
function tally(art, count, noun) {
  return tag(counted(count, noun), classes("tally", count === 0 && "none"), icon(`tk-${art}`), count);
}

/**
 * @param {string} name
 * @param {string} style
 * @param {import("../../ui/dom.js").Child[]} content
 */
function tag(name, style, ...content) {
  return html("span", { class: style, role: "img", "aria-label": name, title: name }, ...content);
}
