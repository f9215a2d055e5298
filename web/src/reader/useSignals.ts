import { computed, signal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { mayWrite } from "../api/access";
import type { Signal as Report } from "../api/types";
import { narrow, type Reading } from "./reading";

/** A page that is scrolled past sooner has not been looked at. */
const DWELL_MS = 700;
const PULSE_MS = 15_000;
const SIGNS_OF_LIFE = ["wheel", "pointerdown", "pointermove", "keydown", "touchmove", "timeupdate"];

const tabIsVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  tabIsVisible.value = !document.hidden;
});

/** Sends the signals that the state detector needs, for as long as a page is in view. */
export function useSignals(reading: Reading): void {
  const inView = useMemo(
    () =>
      computed(
        () =>
          mayWrite.value &&
          tabIsVisible.value &&
          reading.view === "page" &&
          !(narrow.value && reading.panel.value) &&
          !!reading.outline.value &&
          !!reading.surface.value,
      ),
    [reading],
  );
  useSignalEffect(() => (inView.value ? watch(reading) : undefined));
}

function watch({ session, page: scrolledTo, surface }: Reading): () => void {
  // Whoever listens to a lecture is where the player is, wherever the transcript was left.
  const page = computed(() => {
    const player = surface.value?.pages.player;
    return (player?.playing.value && player.position.value?.page) || scrolledTo.value;
  });
  const until = new AbortController();
  let viewed: number | null = null;
  let active = false;
  let dwell: number | undefined;

  function send(event: Report["event"]): void {
    // A lost signal harms nothing, and a lost connection shows itself.
    if (viewed && !session.isOnABreak) session.send(event, viewed).catch(() => null);
  }

  const stopFollowing = page.subscribe((now) => {
    session.touch();
    clearTimeout(dwell);
    dwell = window.setTimeout(() => {
      viewed = now;
      send("view");
    }, DWELL_MS);
  });
  // The same view again is no sign of life, but it lets Buddy say that the reader seems stuck.
  const pulse = setInterval(() => {
    send(active ? "activity" : "view");
    active = false;
  }, PULSE_MS);
  for (const name of SIGNS_OF_LIFE) {
    const note = () => {
      active = true;
      session.touch();
    };
    addEventListener(name, note, { capture: true, passive: true, signal: until.signal });
  }

  return () => {
    stopFollowing();
    clearTimeout(dwell);
    clearInterval(pulse);
    until.abort();
    send("hidden");
  };
}
