import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Page } from "../../api/types";
import { useReading } from "../reading";
import { type Playback, Surface } from "./surface";

/** Makes a surface of a scroller that has a `.leaf` for each page, with its `.text` inside. */
export function useTextSurface(pages: Page[], player?: Playback): RefObject<HTMLElement | null> {
  const reading = useReading();
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const leaves = element.querySelectorAll<HTMLElement>(".leaf");
    const box = (page: number) => leaves[Math.min(page, leaves.length) - 1] as HTMLElement;
    const text = (page: number) => box(page).querySelector(".text") as HTMLElement;
    const read = async (page: number) => text(page).textContent;
    function layOut(page: number) {
      for (const each of [page - 1, page, page + 1]) leaves[each - 1]?.classList.add("laid-out");
    }
    const surface = new Surface(
      element,
      { count: pages.length, box, text, read, layOut, player },
      reading.page,
    );
    const stopZooming = reading.zoom.subscribe((zoom) => {
      const spot = surface.spot();
      element.style.setProperty("--zoom", String(zoom));
      surface.scrollTo(spot);
    });
    reading.surface.value = surface;
    return () => {
      stopZooming();
      surface.close();
    };
  }, [reading, pages, player]);
  return scroller;
}

/** Slice a page's text as the server counts it, in code points. */
export function slicer(page: Page): (start: number, end?: number) => string {
  if (!/[\u{10000}-\u{10ffff}]/u.test(page.text))
    return (start, end) => page.text.slice(start, end);
  const letters = [...page.text];
  return (start, end) => letters.slice(start, end).join("");
}

export function languageOf(pages: Page[]): string | undefined {
  const sample = pages[Math.floor(pages.length / 2)]?.text ?? "";
  const han = sample.match(/\p{sc=Han}/gu)?.length ?? 0;
  return han * 4 > sample.length && !/\p{sc=Hiragana}/u.test(sample) ? "zh" : undefined;
}
