/** The rules of The Gardens, for somebody who has never played it. */

import { at, icon, picture, piece } from "../../ui/art.js";
import { CARD, drawCard } from "./card.js";
import { TREES } from "./words.js";

/**
 * @import { Caption, Chapter } from "../../types.js"
 * @import { Card } from "./messages.js"
 */

/** @returns {Chapter[]} */
export function drawGuide() {
  const walk = [{ trees: [2] }, { stream: true }, { trees: [2] }].map((card, index) =>
    at(CARD * (index - 1), 0, drawCard(card)),
  );
  const walked = picture(3 * CARD, CARD, walk, piece("gd-visitor", CARD + 30, 30, 1, { color: "#b0422f" }));
  walked.classList.add("wide");
  return [
    {
      title: "The aim",
      text: "Fill the three rows of your garden with 24 cards. The most points win, and a tie is shared.",
    },
    {
      title: "Your move",
      text:
        "Take a card on offer, and put it at the left or the right end of its own row. Each side holds four. " +
        "In a round you take one card of each row, or two with two players.",
      captions: [
        [
          [walked],
          "The walk",
          "is every card from where the row's visitor stood to the new card, both included. " +
            "This one passes two cherries, for 3 points.",
        ],
      ],
    },
    { title: "A new card scores at once", captions: scoresInPlay() },
    { title: "The final scoring", captions: scoresAtTheEnd() },
  ];
}

/** @returns {Caption[]} */
export function scoresInPlay() {
  return [
    [[icon("gd-tree2")], "A new tree:", "1, 3, 6 or 10 for 1, 2, 3 or 4 of its kind on the visitor's walk."],
    [[icon("gd-fountain")], "A new fountain:", "1 for each stream on the walk."],
    [[icon("gd-bench")], "A new bench:", "1 for each card around it. The centre board counts as one in each row."],
  ];
}

/** @returns {Caption[]} */
export function scoresAtTheEnd() {
  /** @param {Card} card */
  const small = (card) => [picture(CARD, CARD, drawCard(card, Boolean(card.path)))];
  const trees = TREES.map((_, index) => icon(`gd-tree${index + 1}`));
  return [
    [trees, "Each row, at the end:", "1, 3, 6 or 10 for 1, 2, 3 or 4 kinds of tree."],
    [small({ stream: true }), "Streams in a column:", "2 for two that touch, and 5 for three."],
    [
      small({ path: ["GARDENS_EDGE_EAST", "GARDENS_EDGE_WEST"] }),
      "Paths:",
      "1 for each card of a pathway that no card cuts off. These turn gold.",
    ],
    [[icon("gd-statue")], "Statues:", "10 for each rival with fewer."],
  ];
}
