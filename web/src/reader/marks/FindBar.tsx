import { useSignal, useSignalEffect } from "@preact/signals";
import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../ui/controls";
import { keeping } from "../../ui/handlers";
import { attempt } from "../../ui/telling";
import { useSettled } from "../../ui/useSettled";
import { useReading } from "../reading";
import type { Surface } from "../surfaces/surface";
import { findAll, fold, positions } from "./locate";
import { paint, REACH } from "./paint";

const TYPING_MS = 200;

interface Match {
  page: number;
  occurrence: number;
}

interface Found {
  words: string;
  matches: Match[];
  index: number;
}

async function search({ pages }: Surface, words: string, signal: AbortSignal): Promise<Match[]> {
  const matches = [];
  for (let page = 1; page <= pages.count && !signal.aborted; page++) {
    const found = positions(fold(await pages.read(page)), fold(words));
    matches.push(...found.map((_, occurrence) => ({ page, occurrence })));
  }
  return matches;
}

export function FindBar({ surface }: { surface: Surface }) {
  const reading = useReading();
  const input = useRef<HTMLInputElement>(null);
  const typed = useSignal("");
  const words = useSettled(typed.value.trim(), TYPING_MS);
  const found = useSignal<Found | null>(null);
  const shown = useRef<Found | null>(null);

  useLayoutEffect(() => input.current?.focus(), []);
  useEffect(() => {
    const until = new AbortController();
    found.value = null;
    if (words) {
      attempt(async () => {
        const matches = await search(surface, words, until.signal);
        const index = Math.max(
          0,
          matches.findIndex((each) => each.page >= reading.page.peek()),
        );
        if (!until.signal.aborted) show({ words, matches, index });
      });
    }
    return () => until.abort();
  }, [words, surface]);

  function show(next: Found) {
    const match = next.matches[next.index];
    if (match && !surface.pages.text(match.page)) surface.scrollTo({ page: match.page });
    found.value = next;
  }

  useSignalEffect(() => {
    surface.drawn.value;
    if (!found.value) return;
    const { words, matches, index } = found.value;
    const match = matches[index];
    const root = match && surface.pages.text(match.page);
    const present = root && findAll(root, words)[match.occurrence];
    if (present && shown.current !== found.value) {
      shown.current = found.value;
      surface.reveal(match.page, present);
    }
    const all = surface.near(REACH).flatMap(([, text]) => findAll(text, words));
    const layers = [paint("match", all), paint("present-match", present ? [present] : [])];
    return () => {
      for (const clear of layers) clear();
    };
  });

  function step(by: number) {
    const count = found.value?.matches.length;
    if (found.value && count)
      show({ ...found.value, index: (found.value.index + by + count) % count });
  }

  /** The match is left selected, so that it can be highlighted or asked about by keyboard. */
  function close() {
    const [present] = CSS.highlights.get("present-match") ?? [];
    reading.finding.value = false;
    surface.scroller.focus();
    if (present) {
      getSelection()?.removeAllRanges();
      getSelection()?.addRange(present as Range);
    }
  }

  const count = found.value?.matches.length;
  const tally = count ? `${(found.value?.index ?? 0) + 1} of ${count}` : "No match";
  return (
    <search class="find-bar">
      <input
        ref={input}
        aria-label="Find in this document"
        placeholder="Find"
        onInput={keeping(typed)}
        onKeyDown={(event) => {
          if (event.isComposing) return;
          if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
          if (event.key === "Escape") {
            event.stopPropagation();
            close();
          }
        }}
      />
      <output class="muted">{words && (found.value ? tally : "Looking…")}</output>
      <IconButton
        icon={ChevronUp}
        label="Previous match"
        disabled={!count}
        onClick={() => step(-1)}
      />
      <IconButton icon={ChevronDown} label="Next match" disabled={!count} onClick={() => step(1)} />
      <IconButton icon={X} label="Close find" onClick={close} />
    </search>
  );
}
