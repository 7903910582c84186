/** What the page's frame and its games promise each other. */

import type { Description, Effect, Move } from "./api/messages.js";

/** Fills `root`. `parameters` are the parts of the address after the screen's name; `signal` fires on leaving. */
export type Screen = (root: HTMLElement, parameters: string[], signal: AbortSignal) => Promise<void>;

export interface Player {
  name: string;
  /** Who plays the seat, such as "AI, level 5". */
  note: string;
}

/** A move to point out on the table. */
export interface Pointer {
  move: Move;
  kind: "advised" | "played";
}

/** All that a game needs to draw its table. */
export interface Scene {
  description: Description;
  /** By seat. */
  players: Player[];
  /** The seat of the person at the page; 0 for a spectator, and in a review. */
  ownSeat: number;
  /** What the event that led here did. */
  effects: Effect[];
  /** The moves to offer: none unless the person at the page may move now. */
  moves: Move[];
  pointers: Pointer[];
  /** The first half of a move of two clicks, as the game's `choiceOf` names it; or empty. */
  choice: string;
  choose(choice: string): void;
  play(move: Move): void;
}

/** One game's part of the page. It draws what the server describes, and knows no rule. */
export interface GameView {
  title: string;
  /** One sentence for the lobby. */
  blurb: string;
  /** The game's folder, which holds its `art.svg` and `style.css`. */
  folder: URL;
  drawCover(): SVGElement;
  /** An element of the class `target` completes a move, and takes the focus once a choice is made. */
  drawTable(scene: Scene): HTMLElement;
  /** What must be chosen before the move's place on the table is; empty for a move of one click. */
  choiceOf(move: Move): string;
  /** A move or a chance outcome in a player's words. */
  nameMove(move: Move): string;
  /** The seat that a chance outcome with these effects falls to; 0 if it falls to all. */
  seatOf(effects: Effect[]): number;
  /** What an event did, in a few words; empty if its name says it all. */
  tellEffects(effects: Effect[]): string;
}
