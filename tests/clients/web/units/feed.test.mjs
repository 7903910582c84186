import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../../../clients/niwashi/clients/web/page/api/errors.js";
import { events, loadedFeed, reply } from "./server.mjs";

const numbers = (feed) => feed.events.map(({ sequence }) => sequence);

test("the match is shown only once every page of its events has come", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  feed.follow();
  await calls[0].answer(reply(events(2, 1, 2), 4));
  assert.equal(feed.match.sequence, 1);
  assert.equal(calls[1].request.afterSequence, 3);
  await calls[1].answer(reply(events(4, 2)));
  assert.equal(feed.match.sequence, 4);
});

test("a reply that was overtaken neither repeats an event nor turns the match back", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  let changes = 0;
  feed.onChange = () => changes++;
  feed.follow();
  feed.play({ notation: "end" }, 1);
  await calls[0].answer(reply(events(2, 1, 2)));
  await calls[1].answer(reply(events(2, 1)));
  assert.deepEqual([numbers(feed), feed.match.sequence, changes], [[1, 2, 3], 3, 1]);
});

test("an event beyond a gap is left for the next poll", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  feed.play({ notation: "end" }, 1);
  await calls[0].answer(reply(events(3, 1)));
  assert.deepEqual([numbers(feed), feed.match.sequence], [[1], 1]);
});

test("a poll that is tried again waits for no event", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  feed.follow();
  assert.ok(calls[0].request.wait);
  calls[0].retry();
  assert.ok(!calls[0].request.wait);
});

test("following ends with the match", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  const following = feed.follow();
  await calls[0].answer(reply(events(2, 1), 2, { isOver: true }));
  await following;
  assert.equal(calls.length, 1);
});

test("an earlier table is fetched once, and brings no newer event with it", async () => {
  const { feed, calls } = await loadedFeed([{ sequence: 1 }, { sequence: 2 }]);
  feed.describe(1);
  await calls[0].answer(reply(events(1, 2, 2, 2)));
  await feed.describe(1);
  assert.deepEqual([numbers(feed), feed.events[0].description, calls.length], [[1, 2], { toMove: 2 }, 1]);
});

test("a move that is taken back stays among the events", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0, 1));
  feed.takeBack(2);
  await calls[0].answer(reply(events(3, 1)));
  assert.deepEqual([calls[0].request.sequence, numbers(feed), feed.match.sequence], [2, [1, 2, 3], 3]);
});

test("a stale move is refused in a player's words", async () => {
  const { feed, calls } = await loadedFeed(events(1, 0));
  const playing = feed.play({ notation: "end" }, 1);
  calls[0].refuse(new ApiError("aborted", "sequence: stale"));
  await assert.rejects(playing, /had moved on/);
});
