/** What each player holds, has claimed and has eaten. */

import { icon } from "../../../ui/art.js";
import { html, times } from "../../../ui/dom.js";
import { controlRow, faceButton, faceGrid, faultBadges, namedButton, offer, seatEditor } from "../../../ui/editing.js";
import { capital, counted, word } from "../../../ui/words.js";
import { describeCard, goalPicture } from "../cards.js";
import { COLOURS, DECKS, IMPROVEMENTS } from "../pieces.js";

/**
 * @import * as api from "../../../api/messages.js"
 * @import { Face } from "../../../types.js"
 * @import { Player } from "../messages.js"
 * @import { Bench } from "./editor.js"
 *
 * @typedef {object} Seat
 * @property {Bench} bench
 * @property {Player} player
 * @property {string} path Of the player, in the snapshot.
 * @property {string} owner
 * @property {(change: (player: Player) => void) => void} edit
 */

/**
 * @param {string} name
 * @param {api.Card[]} cards
 * @returns {Face}
 */
export function faceOfCard(name, cards) {
  const card = cards.find(({ takenoko }) => takenoko?.name === name)?.takenoko ?? { name };
  const caption = `${name.split("-").slice(1).join(" ")} · ${card.points}`;
  return { word: name, name: describeCard(card), art: goalPicture(card), caption };
}

/** @param {Bench} bench */
export function drawEditedSeats(bench) {
  return (bench.table.players ?? []).map((player, index) => {
    /** @type {Seat} */
    const seat = {
      bench,
      player,
      path: `takenoko.players[${index}]`,
      owner: `seat ${index + 1}`,
      edit: (change) => bench.edit(({ players = [] }) => change(players[index] ?? {})),
    };
    const score = html("b", { class: "score" }, player.score ?? 0);
    const others = faultBadges(bench, seat.path, /^\.(hand|hidden|claimed|eaten|chips|channels)/);
    const eaten = COLOURS.map((colour) => counter(seat, "eaten", colour, `eaten ${colour} section`));
    const chips = IMPROVEMENTS.map((chip) => counter(seat, "chips", chip, `${chip} chip`));
    return seatEditor(
      index + 1,
      [...others, score],
      controlRow("Hand", held(seat, "hand"), backs(seat), addButton(seat, "hand")),
      controlRow("Claimed", held(seat, "claimed"), addButton(seat, "claimed")),
      controlRow("Eaten", eaten),
      controlRow("Stock", counter(seat, undefined, "channels", "channel"), chips),
    );
  });
}

/**
 * @param {Seat} seat
 * @param {"hand" | "claimed"} pile
 */
function held({ bench, player, path, owner, edit }, pile) {
  const buttons = (player[pile] ?? []).map((card, index) => {
    const { name, art } = faceOfCard(card, bench.cards);
    const remove = () => edit(({ [pile]: cards = [] }) => cards.includes(card) && cards.splice(cards.indexOf(card), 1));
    return namedButton(`Remove from ${owner}: ${name}`, remove, art, faultBadges(bench, `${path}.${pile}[${index}]`));
  });
  return [...buttons, ...faultBadges(bench, `${path}.${pile}`, /^\[/)];
}

/** @param {Seat} seat */
function backs({ bench, player, path, owner, edit }) {
  const buttons = DECKS.flatMap((deck) => {
    const remove = () => edit((edited) => addUnseen(edited, deck, -1));
    const name = `Remove an unseen ${deck} card from ${owner}`;
    return times(Math.min(player.hidden?.[deck] ?? 0, 15), () => namedButton(name, remove, icon(`tk-deck-${deck}`)));
  });
  return [...buttons, ...faultBadges(bench, `${path}.hidden`)];
}

/**
 * @param {Player} player
 * @param {(typeof DECKS)[number]} deck
 * @param {number} count
 */
function addUnseen(player, deck, count) {
  player.hidden = { ...player.hidden, [deck]: Math.max(0, (player.hidden?.[deck] ?? 0) + count) };
}

/**
 * @param {Seat} seat
 * @param {"hand" | "claimed"} pile
 */
function addButton({ bench, owner, edit }, pile) {
  const title = pile === "hand" ? `Add a card to the hand of ${owner}` : `Add a card claimed by ${owner}`;
  /** @type {Parameters<typeof offer>[1]} */
  const draw = (closing) =>
    DECKS.map((deck) => {
      /** @type {(face: Face, change: (player: Player) => void) => HTMLElement} */
      const choice = (face, change) => {
        const add = () => edit(change);
        return faceButton(face, closing(add));
      };
      const faces = bench.cards
        .filter(({ takenoko }) => word(takenoko?.deck) === deck)
        .map(({ takenoko: { name = "" } = {} }) =>
          choice(faceOfCard(name, bench.cards), (player) => {
            player[pile] = [...(player[pile] ?? []), name];
            // A card that is named is one of those that were face down.
            if (pile === "hand") addUnseen(player, deck, -1);
          }),
        );
      const back = { name: `An unseen ${deck} card`, art: icon(`tk-deck-${deck}`), caption: "unseen" };
      const unseen = pile === "hand" && choice(back, (player) => addUnseen(player, deck, 1));
      return [html("h3", {}, `${capital(deck)} cards`), faceGrid(unseen, faces)];
    });
  return namedButton(title, () => offer(title, draw), icon("ui-plus"));
}

/**
 * A tap on its picture adds one.
 * @param {Seat} seat
 * @param {"eaten" | "chips" | undefined} group The player's field that holds the count, unless the player does.
 * @param {string} field
 * @param {string} noun
 */
function counter({ bench, player, path, owner, edit }, group, field, noun) {
  /** @param {Player} holder */
  const countsOf = (holder) => /** @type {Record<string, number>} */ (group ? holder[group] : holder);
  const count = countsOf(player)?.[field] ?? 0;
  /** @param {number} more */
  const add = (more) => () =>
    edit((edited) => {
      if (group) edited[group] ??= {};
      countsOf(edited)[field] = Math.max(0, (countsOf(edited)[field] ?? 0) + more);
    });
  const faults = faultBadges(bench, [path, group, field].filter(Boolean).join("."));
  const more = namedButton(
    `One more ${noun} for ${owner}`,
    add(1),
    icon(`tk-${group ? field : "channel"}`),
    count,
    faults,
  );
  const fewer = namedButton(`One ${noun} fewer for ${owner}`, add(-1), "−");
  fewer.ariaDisabled = String(count === 0);
  return html("span", { class: "counter", role: "group", "aria-label": counted(count, noun) }, more, fewer);
}
