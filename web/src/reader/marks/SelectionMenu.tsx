import { useSignal } from "@preact/signals";
import { Highlighter, MessageCircle, StickyNote } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { refresh } from "../../api/cache";
import { api, body, of } from "../../api/client";
import { attempt } from "../../ui/telling";
import { type Reading, useReading } from "../reading";
import { type Passage, passagesIn } from "./selection";

const SETTLE_MS = 200;
const MOST_WORDS_IN_A_TERM = 4;
const MOST_ASKED_CHARS = 2000;

function selected({ surface }: Reading): { passages: Passage[]; box: DOMRect } | null {
  const selection = getSelection();
  if (!surface.value || !selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const passages = passagesIn(surface.value, range);
  const lines = [...range.getClientRects()].filter((box) => box.width && box.height < 100);
  const box = lines.at(-1);
  return passages.length && box ? { passages, box } : null;
}

/** Keep the selected text. With `note`, go on to write about it. */
export async function highlight(reading: Reading, { note = false } = {}): Promise<void> {
  const passages = selected(reading)?.passages ?? [];
  await attempt(async () => {
    const made = [];
    for (const passage of passages) {
      const request = { params: of(reading.id), body: passage };
      made.push(await body(api.POST("/api/documents/{document_id}/annotations", request)));
    }
    getSelection()?.removeAllRanges();
    await refresh("annotations", "concepts");
    if (note && made[0]) {
      reading.editing.value = made[0].id;
      reading.panel.value = "notes";
    }
  });
}

/** Open the chat, with a question about any selected text ready to send or change. */
export function askAboutSelection(reading: Reading): void {
  const passages = selected(reading)?.passages ?? [];
  const text = passages
    .map((each) => each.quote)
    .join(" ")
    .slice(0, MOST_ASKED_CHARS);
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)];
  const isTerm = words.filter((each) => each.isWordLike).length <= MOST_WORDS_IN_A_TERM;
  const term = text.replace(/[.,;:。，；：]$/, "");
  const [define, explain] = /\p{sc=Han}/u.test(text)
    ? [`什么是${term}？`, `解释：“${text}”`]
    : [`What is ${term}?`, `Explain: “${text}”`];
  if (text) reading.conversation.draft.value = isTerm ? define : explain;
  reading.panel.value = "buddy";
  reading.conversation.focusRequests.value++;
}

export function SelectionMenu() {
  const reading = useReading();
  const box = useSignal<DOMRect | null>(null);
  useEffect(() => {
    const until = new AbortController();
    let timer: number | undefined;
    let dragging = false;
    function update({ type, target }: Event) {
      if ((target as Element).closest?.(".selection-menu")) return;
      if (type.startsWith("pointer")) dragging = type === "pointerdown";
      box.value = null;
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        box.value = dragging ? null : (selected(reading)?.box ?? null);
      }, SETTLE_MS);
    }
    for (const name of ["selectionchange", "scroll", "pointerdown", "pointerup", "pointercancel"]) {
      document.addEventListener(name, update, { capture: true, signal: until.signal });
    }
    return () => {
      until.abort();
      clearTimeout(timer);
    };
  }, [reading, box]);
  if (!box.value) return null;
  const at = { "--x": `${box.value.left + box.value.width / 2}px`, "--y": `${box.value.bottom}px` };
  return (
    <div
      class="selection-menu"
      role="toolbar"
      aria-label="Selected text"
      style={at}
      onMouseDown={(event) => event.preventDefault()}
    >
      <button type="button" class="writes" title="Highlight (H)" onClick={() => highlight(reading)}>
        <Highlighter /> Highlight
      </button>
      <button type="button" class="writes" onClick={() => highlight(reading, { note: true })}>
        <StickyNote /> Note
      </button>
      <button type="button" title="Ask (A)" onClick={() => askAboutSelection(reading)}>
        <MessageCircle /> Ask
      </button>
    </div>
  );
}
