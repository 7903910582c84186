/** The public API, as JSON over the Connect protocol. */

import { clearReconnecting, showReconnecting } from "../ui/notices.js";
import { ApiError, hasCode, refusal, Unreachable } from "./errors.js";
import { apiKey, askForApiKey } from "./key.js";

/** @import { Calls } from "./messages.js" */

/** Longer than the longest wait for events, so that only a dead connection reaches it. */
const CALL_TIMEOUT_MS = 45_000;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;
/** A streamed message follows one byte of flags and four of length. */
const PREFIX_BYTES = 5;
const END_OF_STREAM = 2;

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, request, signal) {
  const limited = AbortSignal.any([signal, AbortSignal.timeout(CALL_TIMEOUT_MS)]);
  try {
    const response = await post(name, "application/json", JSON.stringify(request), limited);
    return await response.json();
  } catch (error) {
    signal.throwIfAborted();
    if (hasCode(error, "unauthenticated") && (await askForApiKey())) return call(name, request, signal);
    throw asApiError(error);
  }
}

/**
 * @typedef {<Name extends keyof Calls>(name: Name, request: Calls[Name][0], onRetry?: () => unknown) =>
 *   Promise<Calls[Name][1]>} PatientCall Makes a call that is safe to repeat, until the server answers it.
 */

/**
 * @param {AbortSignal} signal
 * @returns {PatientCall}
 */
export function patientCall(signal) {
  return async (name, request, onRetry) => {
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, SLOWEST_RETRY_MS)) {
      try {
        const reply = await call(name, request, signal);
        clearReconnecting();
        return reply;
      } catch (error) {
        if (!hasCode(error, "unavailable", "deadline_exceeded", "resource_exhausted")) {
          if (error instanceof ApiError) clearReconnecting();
          throw error;
        }
      }
      showReconnecting();
      onRetry?.();
      await new Promise((resume) => setTimeout(resume, delay));
    }
  };
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Calls[Name][1]>}
 */
export async function* stream(name, request, signal) {
  try {
    const response = await post(name, "application/connect+json", envelope(request), signal);
    for await (const { flags, message } of openEnvelopes(response)) {
      if (flags !== END_OF_STREAM) yield message;
      else if (message.error) throw refusal(message.error);
      else return;
    }
    throw new Unreachable();
  } catch (error) {
    signal.throwIfAborted();
    if (hasCode(error, "unauthenticated") && (await askForApiKey())) yield* stream(name, request, signal);
    else throw asApiError(error);
  }
}

/** A value for a request's `retrySecret`. `crypto.randomUUID` is missing on a page without TLS. */
export function newSecret() {
  return Array.from(crypto.getRandomValues(new Uint32Array(5)), (part) => part.toString(16).padStart(8, "0")).join("");
}

/**
 * @param {string} name
 * @param {string} contentType
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
async function post(name, contentType, body, signal) {
  const headers = new Headers({ "Content-Type": contentType, "Connect-Protocol-Version": "1" });
  if (apiKey()) headers.set("Authorization", `Bearer ${apiKey()}`);
  // A relative address keeps working behind a proxy that adds a prefix.
  const response = await fetch(`niwashi.v1.${name}`, { method: "POST", headers, body, signal });
  if (response.ok) return response;
  // A proxy's answer has no error of ours in it.
  const guess = {
    code: response.status >= 500 ? "unavailable" : "unknown",
    message: `The server answered with status ${response.status}.`,
  };
  throw refusal({ ...guess, ...(await response.json().catch(() => ({}))) });
}

/** @param {unknown} error */
function asApiError(error) {
  return error instanceof ApiError ? error : new Unreachable();
}

/** @param {object} message */
function envelope(message) {
  const payload = new TextEncoder().encode(JSON.stringify(message));
  const bytes = new Uint8Array(PREFIX_BYTES + payload.length);
  new DataView(bytes.buffer).setUint32(1, payload.length);
  bytes.set(payload, PREFIX_BYTES);
  return bytes;
}

/** @param {Response} response */
async function* openEnvelopes(response) {
  const reader = response.body?.getReader();
  let unread = new Uint8Array();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    unread = joined(unread, chunk.value);
    while (unread.length >= PREFIX_BYTES) {
      const end = PREFIX_BYTES + new DataView(unread.buffer, unread.byteOffset).getUint32(1);
      if (unread.length < end) break;
      yield { flags: unread[0], message: JSON.parse(new TextDecoder().decode(unread.subarray(PREFIX_BYTES, end))) };
      unread = unread.subarray(end);
    }
  }
}

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
