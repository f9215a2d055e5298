/** A transcript in step with its player. */

import { useSignalEffect } from "@preact/signals";
import { LocateFixed } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import type { Page, Section } from "../../api/types";
import { setting } from "../../ui/handlers";
import { useReading } from "../reading";
import { Player } from "./Player";
import { LecturePlayback } from "./playback";
import { languageOf, slicer, useTextSurface } from "./useTextSurface";

export function Lecture({ pages, sections }: { pages: Page[]; sections: Section[] }) {
  const reading = useReading();
  const media = useRef<HTMLVideoElement>(null);
  // A rebuild gives the same cues again, and the recording plays on.
  const player = useMemo(() => new LecturePlayback(pages, media), []);
  const { following } = player;
  const scroller = useTextSurface(pages, player);

  useSignalEffect(() => {
    const [surface, cue] = [reading.surface.value, player.cue.value];
    if (!surface || !cue) return;
    const spans = surface.pages.box(cue.page).querySelectorAll(`[data-start="${cue.start}"]`);
    for (const span of spans) span.classList.add("spoken");
    if (following.value && spans[0]) surface.reveal(cue.page, spans[0]);
    return () => {
      for (const span of spans) span.classList.remove("spoken");
    };
  });

  const leaves = useMemo(() => {
    const headings = Map.groupBy(sections, (each) => each.page);
    return pages.map((page) => (
      <div key={page.number} class="leaf">
        <button type="button" class="folio" onClick={() => reading.turnTo(page.number)}>
          {page.label}
        </button>
        <Speech page={page} sections={headings.get(page.number) ?? []} />
      </div>
    ));
  }, [pages, sections, reading]);

  function playFrom({ target }: MouseEvent) {
    const start = (target as HTMLElement).dataset.start;
    if (start && media.current && getSelection()?.isCollapsed) {
      player.seek({ page: reading.page.value, seconds: Number(start) });
    }
  }
  const wander = setting(following, false);
  function press(event: KeyboardEvent) {
    if (event.key === " " && event.target !== scroller.current) return;
    if (event.key === " " && media.current) {
      event.preventDefault();
      player.toggle();
    } else if (/^(Arrow(Up|Down)|Page|Home|End| $)/.test(event.key)) wander();
  }

  return (
    <div class="lecture">
      <Player playback={player} />
      <div class="transcript">
        <section
          ref={scroller}
          class="scroller"
          aria-label="Transcript"
          tabIndex={0}
          onClick={playFrom}
          onWheel={wander}
          onTouchMove={wander}
          onPointerDown={({ target }) => target === scroller.current && wander()}
          onKeyDown={press}
        >
          <article class="book" lang={languageOf(pages)}>
            {leaves}
          </article>
        </section>
        {!following.value && reading.doc.value.media?.type === "file" && (
          <button type="button" class="pill follow" onClick={setting(following, true)}>
            <LocateFixed /> Follow the player
          </button>
        )}
      </div>
    </div>
  );
}

/** The headings are Buddy's and were not spoken, so they are drawn by the style sheet. */
function Speech({ page, sections }: { page: Page; sections: Section[] }) {
  const slice = slicer(page);
  const cuts = new Set([
    ...page.blocks.map((each) => each.start),
    ...sections.map((each) => each.offset),
  ]);
  const starts = [...cuts].sort((a, b) => a - b);
  return (
    <div class="text">
      {starts.map((start, n) => {
        const end = starts[n + 1] ?? Number.POSITIVE_INFINITY;
        const spans = page.cues.map((cue, at) => {
          const next = page.cues[at + 1]?.offset ?? end;
          const [from, to] = [Math.max(start, cue.offset), Math.min(end, next)];
          return (
            from < to && (
              <span key={cue.offset} data-start={cue.start}>
                {slice(from, to)}
              </span>
            )
          );
        });
        return (
          <p key={start} data-heading={sections.find((each) => each.offset === start)?.title}>
            {spans}
          </p>
        );
      })}
    </div>
  );
}
