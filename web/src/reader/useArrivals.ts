import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { remember, route, type Spot } from "../route";
import { findQuote } from "./marks/locate";
import { paint } from "./marks/paint";
import type { Reading } from "./reading";

/** Browsers limit how often the history may be written. */
const REMEMBER_MS = 400;

/** Keeps the page and the browser's history in step, and marks the quote that was jumped to. */
export function useArrivals(reading: Reading, bookmark: Spot): void {
  const arrived = useRef<{ stay: string; revealed: boolean }>(null);

  useSignalEffect(() => {
    const [here, surface] = [route.value, reading.surface.value];
    if (here.name !== "read" || here.documentId !== reading.id || !surface) return;
    const { id, spot = bookmark, quote, quotePage = spot.page, occurrence } = here.stay;
    if (arrived.current?.stay !== id) {
      // With an offset, this is a return to where the reader was, wherever the quote is.
      arrived.current = { stay: id, revealed: spot.offset !== undefined };
      surface.goTo(spot);
      if (!document.activeElement?.closest(".panel")) surface.scroller.focus();
    }
    surface.drawn.value;
    const root = quote && quotePage <= surface.pages.count && surface.pages.text(quotePage);
    const range = root && findQuote(root, quote, occurrence);
    if (!range) return;
    if (!arrived.current.revealed) surface.reveal(quotePage, range);
    arrived.current.revealed = true;
    return paint("quote", [range]);
  });

  useSignalEffect(() => {
    const surface = reading.surface.value;
    if (!surface) return;
    const until = new AbortController();
    let timer: number | undefined;
    function soon() {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        const here = route.peek();
        if (surface && here.name === "read" && here.documentId === reading.id)
          remember(surface.spot());
      }, REMEMBER_MS);
    }
    for (const name of ["scroll", "timeupdate"]) {
      addEventListener(name, soon, { capture: true, signal: until.signal });
    }
    return () => {
      until.abort();
      clearTimeout(timer);
    };
  });
}
