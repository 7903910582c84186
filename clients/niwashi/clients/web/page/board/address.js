/** The address holds the whole board, as deflated JSON, so that it survives a reload and can be sent on. */

/**
 * @import { DeckFile, Snapshot } from "../api/messages.js"
 * @import { Study } from "./lines.js"
 *
 * @typedef {object} Board
 * @property {string} game
 * @property {DeckFile} [decks]
 * @property {Study} [study] What has been played.
 * @property {Snapshot} [draft] While there is one, it is being edited.
 */

const VERSION = "1";
const LARGEST_MIB = 4;

/** @param {Board} board */
export async function addressOf(board) {
  const json = new Blob([JSON.stringify(board)]);
  if (json.size > LARGEST_MIB << 20) throw new Error(`A board has at most ${LARGEST_MIB} MiB.`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#/board/${VERSION}/${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string[]} parameters
 * @returns {Promise<Board>}
 */
export async function boardAt([version, text = ""]) {
  if (version !== VERSION) throw new Error("This link holds no board that this release can read.");
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limited(LARGEST_MIB << 20))).json();
  } catch {
    throw new Error("This link holds no board. Was it copied whole?");
  }
}

/** @param {number} bytes */
function limited(bytes) {
  let left = bytes;
  return new TransformStream({
    transform(chunk, controller) {
      left -= chunk.length;
      if (left < 0) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
}

/**
 * Goes to another board. Back returns to this one.
 * @param {Board} board
 */
export async function goTo(board) {
  location.hash = await addressOf(board);
}

/**
 * Keeps the address up to date without a new entry in the history.
 * @param {Board} board
 * @param {AbortSignal} signal It fires when the board is out of date.
 */
export async function remember(board, signal) {
  const [before, address] = [location.hash, await addressOf(board)];
  signal.throwIfAborted();
  if (location.hash === before) history.replaceState(null, "", address);
}
