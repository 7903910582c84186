/** A match whose calls a test answers by hand, in any order. */

import { setImmediate } from "node:timers/promises";
import { Feed } from "../../../../clients/niwashi/clients/web/page/match/feed.js";

export const VIEWER = 1;

/** Lets every promise that is ready run. */
export const settle = () => setImmediate();

/** The events numbered from `first`, made by these seats. Seat 0 is chance, which falls to the viewer. */
export function events(first, ...seats) {
  return seats.map((seat, index) => ({ sequence: first + index, seat, description: { toMove: seat || VIEWER } }));
}

export function reply(events, sequence = events.at(-1).sequence, more = {}) {
  return { events, match: { sequence, viewer: VIEWER, description: { isLatest: true }, ...more } };
}

/** A feed that has loaded these events, and the calls that it makes from then on. */
export async function loadedFeed(past) {
  const calls = [];
  const call = (name, request, retry) =>
    new Promise((resolve, refuse) => {
      const answer = (reply) => settle(resolve(reply));
      calls.push({ name, request, retry, answer, refuse });
    });
  const feed = new Feed({ seatToken: "token" }, call);
  feed.load();
  await calls.shift().answer(reply(past));
  return { feed, calls };
}
