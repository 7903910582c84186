/** What the page's frame and its games promise each other. */

import type { Description, Effect, Move } from "./api/messages.js";
import type { Camera } from "./ui/camera.js";

/** Fills `root`. `parameters` are the parts of the address after the screen's name; `signal` fires on leaving. */
export type Screen = (root: HTMLElement, parameters: string[], signal: AbortSignal) => Promise<void>;

export interface Player {
  name: string;
  /** Who plays the seat, such as "AI, level 5". */
  note: string;
  /** It keeps its own time. */
  clock?: HTMLElement;
}

/** A move to point out on the table. */
export interface Pointer {
  move: Move;
  kind: "advised" | "played";
}

/** What a screen puts on the table. */
export interface Setting {
  description: Description;
  /** By seat. */
  players: Player[];
  /** The seat of the person at the page; 0 for a spectator, and in a review. */
  ownSeat: number;
  /** What the event that led here did. */
  effects: Effect[];
  /** The moves to offer: none unless the person at the page may move now. */
  moves: Move[];
  /** If there are none: why, for whoever presses a control. */
  whyNoMoves?: string;
  /** A move can't be taken back, so a tap on a small target asks once more. */
  isFinal?: boolean;
  pointers: Pointer[];
  play(move: Move): void;
}

/** All that a game needs to draw its table. */
export interface Scene extends Setting {
  camera: Camera;
  /** The first half of a move of two clicks, as the game's `choiceOf` names it; or empty. */
  choice: string;
  choose(choice: string): void;
}

export type Caption = [art: Element[], name: string, text: string];

/** A part of a game's rules. */
export interface Chapter {
  title: string;
  text?: string;
  captions?: Caption[];
}

/** One game's part of the page. It draws what the server describes, and knows no rule. */
export interface GameView {
  title: string;
  /** One sentence for the lobby. */
  blurb: string;
  /** The game's folder, which holds its `art.svg` and `style.css`. */
  folder: URL;
  /** Every move ends its turn, and so is final once somebody else is to move. */
  isOneMoveATurn: boolean;
  drawCover(): SVGElement;
  drawGuide(): Chapter[];
  /** An element of the class `target` completes a move. A control of the class `telling` only explains something. */
  drawTable(scene: Scene): HTMLElement;
  /** What must stay in sight with the scores, such as the round. */
  drawSituation(setting: Setting): HTMLElement;
  /** Such as "Round 3 of 8". */
  nameRound(description: Description): string;
  /** What must be chosen before the move's place on the table is; empty for a move of one click. */
  choiceOf(move: Move): string;
  /** A move or a chance outcome in a player's words. */
  nameMove(move: Move): string;
  /** A sentence of the server's, with the names that the page gives to pieces and places. */
  reword(text: string): string;
  /** The seat that a chance outcome with these effects falls to; 0 if it falls to all. */
  seatOf(effects: Effect[]): number;
  /** What an event did, in a few words; empty if its name says it all. */
  tellEffects(effects: Effect[]): string;
}
