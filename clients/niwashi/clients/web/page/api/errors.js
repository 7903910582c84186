/** Failed calls, in words for a player. */

/**
 * @import { Fault } from "./messages.js"
 * @typedef {{ type: string, debug?: Fault & { reason?: string, metadata?: Record<string, string> } }} Detail
 */

/** The path of a request's field, such as "position.record: ", means nothing to a player. */
const FIELD_PREFIX = /^[a-z_][\w.[\]-]*: /;
const PROBE_INTERVAL_MS = 1500;

export class ApiError extends Error {
  /**
   * @param {string} code A Connect code, such as "not_found".
   * @param {string} message
   * @param {Detail[]} details
   */
  constructor(code, message, details = []) {
    super(message);
    const info = details.find(({ type }) => type === "google.rpc.ErrorInfo")?.debug;
    this.code = code;
    this.reason = info?.reason;
    /** @type {Fault[]} The first faulty lines of a file that was sent. */
    this.faults = details.flatMap(({ type, debug }) => (type === "niwashi.v1.Fault" && debug) || []);
    this.faultCount = Number(info?.metadata?.faultCount ?? this.faults.length);
  }
}

export class Unreachable extends ApiError {
  constructor() {
    super("unavailable", "The server can't be reached. Is it still running?");
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** @param {{ code: string, message?: string, details?: Detail[] }} error As the server sent it. */
export function refusal({ code, message = code, details }) {
  if (code === "unavailable") return new Unreachable();
  return new ApiError(code, message.replace(FIELD_PREFIX, ""), details);
}

/**
 * Throws the failure of a call that was made with a link's secret.
 * @param {unknown} error
 * @returns {never}
 */
export function explainLink(error) {
  if (!hasCode(error, "not_found")) throw error;
  throw new Error("This link opens no seat. Was it copied whole? Its game may also have expired.");
}

/**
 * Waits until the server is back, or nobody cares any more.
 * @param {() => boolean} isStillWanted
 */
export async function untilReachable(isStillWanted) {
  while (isStillWanted()) {
    await new Promise((resume) => setTimeout(resume, PROBE_INTERVAL_MS));
    if ((await fetch("healthz").catch(() => undefined))?.ok) return;
  }
}
