/** The analysis board that an address holds: it is either being edited, or played on. */

import { call } from "../api/connect.js";
import { findGame } from "../games/registry.js";
import { tell } from "../ui/dialog.js";
import { fill } from "../ui/dom.js";
import { FaultyFile, faultList } from "../ui/faults.js";
import { acceptDrops } from "../ui/files.js";
import { showFailure } from "../ui/notices.js";
import { boardAt } from "./address.js";
import { Editor } from "./editor.js";
import { boardDecks, showBoardForm } from "./form.js";
import { openSource } from "./opening.js";
import { Playing } from "./playing.js";

/**
 * @import { Card } from "../api/messages.js"
 * @import { GameView } from "../types.js"
 * @import { Board } from "./address.js"
 *
 * @typedef {object} Desk What every part of the screen works with.
 * @property {Board} board As it was opened.
 * @property {GameView} game
 * @property {Card[]} cards All of the game's.
 * @property {AbortSignal} signal
 */

/** @type {import("../types.js").Screen} */
export async function showBoard(root, parameters, signal) {
  document.title = "Analysis board · Niwashi";
  if (parameters.length === 0) return showBoardForm(root, signal);
  acceptDrops((file) => openSource(file, boardDecks(), signal).catch(showDropFailure), signal);
  const board = await boardAt(parameters);
  const desk = { board, game: findGame(board.game), cards: await cardsOf(board, signal), signal };
  const screen = board.study && !board.draft ? new Playing(desk, board.study) : new Editor(desk);
  await screen.load();
  fill(root, screen.element);
  scrollTo(0, 0);
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function cardsOf({ game, decks }, signal) {
  /** @param {Board["decks"]} decks */
  const list = async (decks) => (await call("RefereeService/ListGames", { game, decks }, signal)).games?.[0] ?? {};
  const listed = await list(undefined);
  return (decks && listed.takesDecks ? await list(decks) : listed).cards ?? [];
}

/** @param {unknown} error */
function showDropFailure(error) {
  if (error instanceof FaultyFile) tell("That file can't be opened", faultList(error));
  else showFailure(error);
}
