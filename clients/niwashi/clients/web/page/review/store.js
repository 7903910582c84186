/** The latest reviews, kept in the browser so that each has an address. Their boards are too large for `memory`. */

/**
 * @import { Position } from "../api/messages.js"
 * @import { Findings } from "./findings.js"
 *
 * @typedef {object} Entry
 * @property {string} id A match's, or one that `addRecord` made.
 * @property {Position} position
 * @property {boolean} [isUnaided] It is of a match without hints that is still being played.
 * @property {Findings} [findings] Once the review has run.
 */

const MOST_KEPT = 20;
const RECORD_PREFIX = "record.";

/** @type {Map<string, Entry>} Where storage is forbidden or full, these last until the page is closed. */
const unsaved = new Map();

/** @param {string} id */
export function isMatchId(id) {
  return !id.startsWith(RECORD_PREFIX);
}

/**
 * Keeps a record that a person gave, and returns the address of its review.
 * @param {Omit<Entry, "id">} entry
 */
export async function addRecord(entry) {
  const id = RECORD_PREFIX + Date.now().toString(36);
  await keepEntry({ id, ...entry });
  return `#/review/${id}`;
}

/** @param {Entry} entry */
export async function keepEntry(entry) {
  try {
    const store = await openStore("readwrite");
    store.put({ ...entry, time: Date.now() });
    const ids = await outcome(store.index("time").getAllKeys());
    for (const id of ids.slice(0, -MOST_KEPT)) store.delete(id);
    await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
    unsaved.delete(entry.id);
  } catch {
    unsaved.set(entry.id, entry);
  }
}

/**
 * @param {string} id
 * @returns {Promise<Entry | undefined>}
 */
export async function findEntry(id) {
  try {
    return unsaved.get(id) ?? (await outcome((await openStore("readonly")).get(id)));
  } catch {
    return undefined;
  }
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const opening = indexedDB.open("niwashi.1.reviews");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("all", { keyPath: "id" }).createIndex("time", "time");
  const database = await outcome(opening);
  const store = database.transaction("all", mode).objectStore("all");
  // It closes once the transaction is done.
  database.close();
  return store;
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
