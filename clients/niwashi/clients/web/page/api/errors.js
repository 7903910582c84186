/** Failed calls, in words for a player. */

/** The path of a request's field, such as "position.record: ", means nothing to a player. */
const FIELD_PREFIX = /^[a-z_][\w.[\]-]*: /;

export class ApiError extends Error {
  /**
   * @param {string} code A Connect code, such as "not_found".
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** @param {{ code: string, message?: string }} error As the server sent it. */
export function refusal({ code, message = code }) {
  return new ApiError(code, message.replace(FIELD_PREFIX, ""));
}

export function unreachable() {
  return new ApiError("unavailable", "The server can't be reached. Is it still running?");
}
