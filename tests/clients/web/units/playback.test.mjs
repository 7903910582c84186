import assert from "node:assert/strict";
import { test } from "node:test";
import { PACES, Playback } from "../../../../clients/niwashi/clients/web/page/match/playback.js";
import { events, loadedFeed, reply, settle } from "./server.mjs";

/** A playback at the last event of `past`, with a clock that only `wait` moves. */
async function watching(context, pace, past = events(1, 0)) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const { feed, calls } = await loadedFeed(past);
  const leaving = new AbortController();
  const playback = new Playback(feed, () => {}, leaving.signal);
  playback.setPace(pace);
  feed.onChange = () => playback.resume();
  feed.follow();
  const arrive = (...seats) => calls.shift().answer(reply(events(feed.events.length + 1, ...seats)));
  const wait = (milliseconds) => {
    now += milliseconds;
    context.mock.timers.tick(milliseconds);
    return settle();
  };
  return { playback, calls, arrive, wait, leaving };
}

test("each of the others' moves stays on show for the pace", async (context) => {
  const { playback, arrive, wait } = await watching(context, "Normal");
  await arrive(2, 2);
  for (const sequence of [1, 2]) {
    await wait(PACES.get("Normal") - 1);
    assert.deepEqual([playback.sequence, playback.isCaughtUp], [sequence, false]);
    await wait(1);
  }
  assert.ok(playback.isCaughtUp && playback.description.isLatest);
});

test("the viewer's own move, and the draw that answers it, are shown at once", async (context) => {
  const { playback, arrive, wait } = await watching(context, "Step by step");
  await arrive(1, 0, 2);
  await wait(3_600_000);
  assert.equal(playback.sequence, 3);
});

test("an instant pace goes straight to the latest event", async (context) => {
  const { playback, arrive } = await watching(context, "Instant");
  await arrive(2, 2, 2);
  assert.equal(playback.sequence, 4);
});

test("nothing advances while the person looks back", async (context) => {
  const { playback, arrive, wait } = await watching(context, "Fast", events(1, 0, 2));
  await playback.go(1);
  await arrive(2);
  await wait(60_000);
  assert.deepEqual([playback.sequence, playback.isLookingBack], [1, true]);
  await playback.go(3);
  assert.equal(playback.isLookingBack, false);
});

test("a table that comes late doesn't replace one that was asked for since", async (context) => {
  const { playback, calls } = await watching(context, "Fast", [{ sequence: 1 }, ...events(2, 2, 2)]);
  playback.go(1);
  await playback.go(2);
  await calls.at(-1).answer(reply(events(1, 0), 3));
  assert.equal(playback.sequence, 2);
});

test("leaving the screen stops it", async (context) => {
  const { playback, arrive, wait, leaving } = await watching(context, "Slow");
  await arrive(2);
  leaving.abort();
  await wait(60_000);
  assert.equal(playback.sequence, 1);
});

test("no pace holds up a move for which the viewer's clock is running", async (context) => {
  const { playback, calls } = await watching(context, "Step by step");
  const due = { description: { legalMoves: [{}] }, seats: [{ isClockRunning: true }] };
  await calls.shift().answer(reply(events(2, 2, 2, 2), 4, due));
  assert.ok(playback.isCaughtUp);
});
