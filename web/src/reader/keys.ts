import { useEffect } from "preact/hooks";
import { mayWrite } from "../api/access";
import { sayStuck } from "../buddy/helping";
import { finish } from "../review/offers";
import { askAboutSelection, highlight } from "./marks/SelectionMenu";
import type { Reading } from "./reading";

type Shortcut = [keys: string[], does: string, act: (reading: Reading) => unknown];

export const SHORTCUTS: Shortcut[] = [
  [["ArrowRight", "j"], "Next page", (r) => r.turnTo(r.page.value + 1)],
  [["ArrowLeft", "k"], "Previous page", (r) => r.turnTo(r.page.value - 1)],
  [["g"], "Go to a page", () => focus(".page-box input")],
  [["/"], "Find", find],
  [["+", "="], "Zoom in", (r) => r.stepZoom(1)],
  [["-"], "Zoom out", (r) => r.stepZoom(-1)],
  [["t"], "Contents", (r) => r.toggle("contents")],
  [["n"], "Highlights and notes", (r) => r.toggle("notes")],
  [["c"], "This page’s concepts", (r) => r.toggle("concepts")],
  [["m"], "Mind map", (r) => r.show(r.view === "mindmap" ? "page" : "mindmap")],
  [["h"], "Highlight the selection", highlight],
  [["a"], "Ask, about the selection if there is one", askAboutSelection],
  [["S"], "I’m stuck", sayStuck],
  [["F"], "Finish this session", (r) => mayWrite.value && finish(r)],
];

function focus(selector: string): void {
  document.querySelector<HTMLInputElement>(selector)?.focus();
}

function find(reading: Reading): void {
  reading.finding.value = true;
  focus(".find-bar input");
}

function leave(reading: Reading): void {
  if (reading.panel.value) reading.panel.value = null;
  else if (reading.finding.value) reading.finding.value = false;
  else if (reading.view !== "page") reading.show("page");
  else reading.surface.value?.scroller.focus();
}

function actionFor(event: KeyboardEvent, reading: Reading): Shortcut[2] | undefined {
  if (event.defaultPrevented || event.isComposing || event.altKey) return;
  if (document.querySelector("dialog[open], :popover-open")) return;
  if (event.key === "Escape") return leave;
  if (reading.view !== "page" && event.key !== "m") return;
  // The browser's own find sees only the pages that are drawn.
  if (event.ctrlKey || event.metaKey) return event.key === "f" ? find : undefined;
  if ((event.target as Element).closest("input, textarea, select, video")) return;
  const scroller = reading.surface.value?.scroller;
  const pansSideways = scroller && scroller.scrollWidth > scroller.clientWidth;
  if (event.key.startsWith("Arrow") && (event.shiftKey || pansSideways)) return;
  return SHORTCUTS.find(([keys]) => keys.includes(event.key))?.[2];
}

export function useKeys(reading: Reading): void {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const act = actionFor(event, reading);
      if (!act) return;
      event.preventDefault();
      act(reading);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [reading]);
}
