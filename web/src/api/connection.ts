/** Notices when Buddy stops answering, and when it is back. */

import { signal } from "@preact/signals";
import { onlineManager } from "@tanstack/preact-query";

const PROBE_MS = 2000;

export const connected = signal(true);

// Buddy is on this machine, so whether the browser has a network says nothing.
onlineManager.setEventListener((setOnline) => connected.subscribe(setOnline));

export class Unreachable extends Error {
  constructor() {
    super("Buddy is not answering. Start it again with “buddy up”.");
    if (connected.peek()) {
      connected.value = false;
      probe();
    }
  }
}

async function probe(): Promise<void> {
  const reply = await fetch("/healthz").catch(() => null);
  // Even with a service down, there is a gateway to say which.
  if (reply) connected.value = true;
  else setTimeout(probe, PROBE_MS);
}
