/** Turns the browser's selection into quotes, one for each page that it touches. */

import type { Surface } from "../surfaces/surface";
import { findAll, textNodes } from "./locate";
import { REACH } from "./paint";

export interface Passage {
  page: number;
  quote: string;
  /** Which of the page's places with these words it is, from 0. */
  occurrence: number;
}

export function passagesIn(surface: Surface, selected: Range): Passage[] {
  return surface.near(REACH).flatMap(([page, root]) => {
    const quote = selected.intersectsNode(root) ? wordsIn(root, selected) : "";
    if (!quote) return [];
    const earlier = (each: Range) => selected.compareBoundaryPoints(Range.END_TO_START, each) >= 0;
    return { page, quote, occurrence: findAll(root, quote).filter(earlier).length };
  });
}

function wordsIn(root: Element, selected: Range): string {
  let text = "";
  let lastBlock: Element | null | undefined;
  for (const node of textNodes(root).filter((each) => selected.intersectsNode(each))) {
    const start = node === selected.startContainer ? selected.startOffset : 0;
    const end = node === selected.endContainer ? selected.endOffset : undefined;
    const block = node.parentElement?.closest("td, th, .text > *");
    const endsLine = node.parentElement?.nextElementSibling?.tagName === "BR";
    text +=
      (block === lastBlock ? "" : "\n") + node.data.slice(start, end) + (endsLine ? "\n" : "");
    lastBlock = block;
  }
  return text
    .replace(/(?<=\p{Ll})-\n(?=\p{Ll})|(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}
