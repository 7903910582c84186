/** What the page's frame and its games promise each other. */

import type { Card, Description, Effect, Move, PositionFault, Snapshot } from "./api/messages.js";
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
  /** An analysis also points out the rest of the advised move's plan, and the other candidates by their ranks. */
  kind: "advised" | "played" | "planned" | "no-1" | "no-2" | "no-3";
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

/** All that a game needs to draw a table that is being edited. */
export interface Workshop {
  draft: Snapshot;
  /** Only while there are no faults. */
  description?: Description;
  faults: PositionFault[];
  /** All of the game's. */
  cards: Card[];
  camera: Camera;
  /** What a tap on the table puts down, as the game names it; at first empty. */
  tool: string;
  take(tool: string): void;
  /** `edit` changes the latest draft in place. That may be newer than the one that was drawn, and in another order. */
  change(edit: (draft: Snapshot) => void): void;
}

/** A piece that can be picked. */
export interface Face {
  /** A card's name in a record. */
  word?: string;
  name: string;
  art: Element;
  caption?: string;
}

/** One game's part of the analysis board. */
export interface EditorView {
  /** How to edit, in a line. */
  help: string;
  /** An empty table with the seats and options of this one, which is before the deal. */
  blank(snapshot: Snapshot): Snapshot;
  /** Clears what the server filled in, but must work out afresh after the next change. */
  reopen?(checked: Snapshot, sent: Snapshot): void;
  draw(workshop: Workshop): HTMLElement;
  /** The one piece that a chance outcome brings, or that a move reveals. */
  faceOf(move: Move, cards: Card[]): Face;
  faceOfCard(name: string, cards: Card[]): Face;
  /** The legal moves that claim a card which the table doesn't show. */
  revealingMoves?(description: Description): Move[];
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
  editor: EditorView;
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
