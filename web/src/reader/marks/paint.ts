/** Marks are the browser's custom highlights, so the page's own elements are never touched. */

const LAYERS = ["concept", "highlight", "noted", "match", "present-match", "quote"] as const;

/** Show a layer of marks, and give the function that takes it off. */
export function paint(layer: (typeof LAYERS)[number], ranges: Range[]): () => void {
  const highlight = new Highlight(...ranges);
  highlight.priority = LAYERS.indexOf(layer);
  CSS.highlights.set(layer, highlight);
  return () => CSS.highlights.delete(layer);
}

/** Marks are drawn on so many pages either side of the present one. */
export const REACH = 6;
