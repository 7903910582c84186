/** Takenoko's rules, for somebody who has never played it. */

import { icon, picture, piece } from "../../ui/art.js";
import { capital } from "../../ui/words.js";
import { goalPicture } from "./cards.js";

/**
 * @import { Caption, Chapter } from "../../types.js"
 * @import { Card } from "./messages.js"
 */

/** @type {Record<string, { short: string, long: string }>} */
export const WEATHERS = {
  sun: { short: "a third action", long: "you may take a third, different action." },
  rain: { short: "one plot grows", long: "you may grow bamboo on one irrigated plot." },
  wind: { short: "an action twice", long: "your two actions may be the same." },
  storm: { short: "the panda bolts", long: "you may put the panda anywhere else, and it eats there." },
  clouds: { short: "a free chip", long: "take a chip, to improve a plot now or later." },
  choice: { short: "any weather", long: "choose one of the other five." },
};

/** @type {Record<"plot" | "gardener" | "panda", Card>} */
const EXAMPLES = {
  plot: { pattern: [{}, { q: 1 }, { r: 1 }].map((cell) => ({ cell, colour: "TAKENOKO_COLOUR_GREEN" })) },
  gardener: { bamboo: { colour: "TAKENOKO_COLOUR_PINK", height: 4, improvement: "TAKENOKO_IMPROVEMENT_WATERSHED" } },
  panda: { sections: { yellow: 2 } },
};

/** @returns {Chapter[]} */
export function drawGuide() {
  return [
    {
      title: "The aim",
      text: "Everybody builds one garden, and scores by claiming the secret cards in their own hand.",
      captions: [
        [[goalPicture(EXAMPLES.plot)], "A plot card", "wants irrigated plots in its pattern, turned any way."],
        [[goalPicture(EXAMPLES.gardener)], "A gardener card", "wants bamboo of exactly that height, on such plots."],
        [[goalPicture(EXAMPLES.panda)], "A panda card", "spends sections that the panda has eaten for you."],
      ],
    },
    {
      title: "Your turn",
      text: "Take two different actions, then end the turn.",
      captions: [
        [[icon("tk-plots")], "Plots:", "draw three, and place one beside the pond or beside two plots."],
        [[icon("tk-channel")], "Channel:", "take one, to lay now or later."],
        [
          [icon("tk-gardener")],
          "Gardener:",
          "he walks in a straight line. Bamboo grows where he stops and on the neighbours of that colour, " +
            "if they are irrigated, up to 4 high.",
        ],
        [[icon("tk-panda")], "Panda:", "it walks in a straight line, and eats one section for you where it stops."],
        [[icon("tk-deck-plot")], "A card:", "draw from any deck. A hand holds five."],
      ],
    },
    {
      title: "Free moves",
      text:
        "In your turn, at no cost: claim a card that is met; put a chip on a plot with no bamboo and no improvement; " +
        "or lay a channel between two plots, leading on from the pond or from another channel.",
    },
    {
      title: "Water and improvements",
      text: "A plot is irrigated by the pond, a channel on its side or a watershed. It then grows its first bamboo.",
      captions: groundCaptions(),
    },
    {
      title: "The weather",
      text: "From round 2, each turn starts with a roll of the die.",
      captions: Object.entries(WEATHERS).map(([name, { long }]) => [[icon(`tk-${name}`)], `${capital(name)}:`, long]),
    },
    {
      title: "The end",
      captions: [
        [
          [icon("ui-crown")],
          "The Emperor,",
          "worth 2 points, goes to the first to claim 9 cards: 8 with three players, and 7 with four. The others " +
            "have one more turn. The most points win, and panda cards settle a tie.",
        ],
      ],
    },
  ];
}

/** @returns {Caption[]} */
export function groundCaptions() {
  return [
    [[picture(80, 80, piece("tk-dry"))], "Dry ground", "grows nothing until a channel reaches it."],
    [[icon("tk-watershed")], "Watershed:", "always irrigated."],
    [[icon("tk-enclosure")], "Enclosure:", "the panda can't eat here."],
    [[icon("tk-fertilizer")], "Fertilizer:", "two sections grow at a time."],
  ];
}
