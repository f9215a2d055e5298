import { useComputed } from "@preact/signals";
import type { Section } from "../api/types";
import { findAll } from "./marks/locate";
import { useReading } from "./reading";

/** The section being read. One that starts further down the page has not been reached. */
export function useSection(): Section | undefined {
  const reading = useReading();
  return useComputed(() => {
    const [page, surface] = [reading.page.value, reading.surface.value];
    surface?.moved.value;
    surface?.drawn.value;
    const text = surface?.pages.text(page);
    function isReached(section: Section): boolean {
      if (section.page !== page || section.offset === 0) return section.page <= page;
      const heading = text && headingOf(section, text);
      return !heading || !!surface?.hasReached(heading);
    }
    return reading.outline.value?.sections.findLast(isReached);
  }).value;
}

/** A heading starts its line, and a running head that repeats it comes before it. */
function headingOf({ title }: Section, text: HTMLElement): Range | Element | undefined {
  const marked = [...text.querySelectorAll<HTMLElement>("[data-heading], h2, h3, h4, h5, h6")];
  return (
    marked.find((each) => (each.dataset.heading ?? each.textContent) === title) ??
    findAll(text, title).findLast((each) => each.startOffset === 0)
  );
}
