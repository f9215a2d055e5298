import { useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import { annotations } from "../../api/queries";
import { useReading } from "../reading";
import { findQuote } from "./locate";
import { paint, REACH } from "./paint";

/** Draws the reader's highlights. A click on one opens its note. */
export function Highlights() {
  const reading = useReading();
  const kept = useQuery(annotations(reading.id)).data;
  const surface = reading.surface.value;
  const [drawn, page] = [surface?.drawn.value, reading.page.value];
  useEffect(() => {
    if (!surface || !kept) return;
    const marks = surface.near(REACH).flatMap(([number, root]) =>
      kept.flatMap((each) => {
        const range = each.page === number && findQuote(root, each.quote, each.occurrence);
        return range ? { ...each, range } : [];
      }),
    );
    function open({ clientX: x, clientY: y }: MouseEvent) {
      const under = (box: DOMRect) =>
        box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
      const clicked = marks.findLast(({ range }) => [...range.getClientRects()].some(under));
      if (!clicked || !getSelection()?.isCollapsed) return;
      reading.editing.value = clicked.id;
      reading.panel.value = "notes";
    }
    const ranges = (of: typeof marks) => of.map((each) => each.range);
    const layers = [
      paint("highlight", ranges(marks)),
      paint("noted", ranges(marks.filter((each) => each.note))),
    ];
    surface.scroller.addEventListener("click", open);
    return () => {
      for (const clear of layers) clear();
      surface.scroller.removeEventListener("click", open);
    };
  }, [reading, kept, surface, drawn, page]);
  return null;
}
