/**
 * A browser opens six connections to a host for all its tabs together, and a long poll holds one. So only the tab that
 * was used last waits on the server. The others ask now and then.
 */

import { patientCall } from "./connect.js";

/** @import { PatientCall } from "./connect.js" */

const PAUSE_MS = { visible: 1000, hidden: 4000 };

/**
 * A patient call that waits on the server only while no other tab does.
 * @param {AbortSignal} signal
 * @returns {PatientCall}
 */
export function considerateCall(signal) {
  const tabs = new BroadcastChannel("niwashi.long-poll");
  let lease = new AbortController();
  let endPause = () => {};

  function takeLease() {
    if (document.hidden) return;
    if (lease.signal.aborted) lease = new AbortController();
    tabs.postMessage("taken");
    endPause();
  }

  tabs.onmessage = () => lease.abort();
  for (const use of ["focus", "pointerdown", "keydown", "visibilitychange"])
    addEventListener(use, takeLease, { signal });
  signal.addEventListener("abort", () => tabs.close());
  lease.abort();
  takeLease();

  return async (name, request, onRetry) => {
    if (!("wait" in request)) return patientCall(signal)(name, request, onRetry);
    const held = AbortSignal.any([signal, lease.signal]);
    try {
      return await patientCall(held)(name, request, onRetry);
    } catch (error) {
      if (signal.aborted || !held.aborted) throw error;
    }
    await new Promise((resume) => {
      endPause = () => resume(undefined);
      setTimeout(endPause, PAUSE_MS[document.visibilityState]);
    });
    return patientCall(signal)(name, { ...request, wait: undefined });
  };
}
