/** Lays what OCR read over a scanned page, unseen, so that it can be selected, found and marked. */

import type { Page } from "../../api/types";

const FONT = "serif";
const MEASURED_AT = 100;

/** Do nothing if the page has its text already. pdf.js takes it off whenever it redraws. */
export function layText(box: HTMLElement, page: Page | undefined): void {
  if (!page?.scanned.length || box.querySelector(".scanned")) return;
  const ruler = document.createElement("canvas").getContext("2d");
  if (!ruler) return;
  ruler.font = `${MEASURED_AT}px ${FONT}`;
  const layer = document.createElement("div");
  layer.className = "scanned";
  for (const line of page.scanned) {
    const natural = (ruler.measureText(line.text).width / MEASURED_AT) * line.size;
    const span = document.createElement("span");
    span.textContent = line.text;
    Object.assign(span.style, {
      left: `${100 * line.left}%`,
      top: `${100 * line.top}%`,
      font: `${100 * line.size}cqw / 1 ${FONT}`,
      transform: `rotate(${line.angle}deg) scaleX(${line.length / (natural || 1)})`,
    });
    layer.append(span, document.createElement("br"));
  }
  box.append(layer);
}
