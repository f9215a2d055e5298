/** Where a lecture's player is, and whether the transcript goes with it. */

import { batch, computed, signal } from "@preact/signals";
import type { RefObject } from "preact";
import type { Page } from "../../api/types";
import type { Spot } from "../../route";
import type { Playback } from "./surface";

/** A ref's time is rounded down, so it may fall just before its own cue. */
const ROUNDING_SECONDS = 1;

function hasBegun(cue: Page["cues"][number] | undefined, now: number): boolean {
  return (cue?.start ?? 0) < now + (Number.isInteger(now) ? ROUNDING_SECONDS : 0.01);
}

export class LecturePlayback implements Playback {
  readonly time = signal<number | undefined>(undefined);
  readonly playing = signal(false);
  readonly following = signal(true);

  readonly position = computed(() => {
    const seconds = this.time.value;
    if (seconds === undefined) return undefined;
    const page = this.pages.findLast((each) => hasBegun(each.cues[0], seconds));
    return { page: page?.number ?? 1, seconds };
  });

  /** What is being said. It is a new value at each tick, so that a seek within it is noticed. */
  readonly cue = computed(() => {
    const at = this.position.value;
    const cue = at && this.pages[at.page - 1]?.cues.findLast((each) => hasBegun(each, at.seconds));
    return cue && { page: at.page, start: cue.start };
  });

  constructor(
    readonly pages: Page[],
    readonly media: RefObject<HTMLVideoElement | null>,
  ) {}

  seek({ page, seconds, offset, wandered }: Spot): void {
    const media = this.media.current;
    const to = seconds ?? (media && !offset ? this.pages[page - 1]?.cues[0]?.start : undefined);
    batch(() => {
      // With no player to follow, an offset is simply where the reader was.
      this.following.value = !wandered && (!!media || offset === undefined);
      this.time.value = to;
    });
    if (media && to !== undefined) media.currentTime = to;
  }

  toggle(): void {
    const media = this.media.current;
    // A recording that cannot be played says so by itself.
    if (media?.paused) media.play().catch(() => null);
    else media?.pause();
  }
}
