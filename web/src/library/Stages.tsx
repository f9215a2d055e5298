import type { Doc } from "../api/types";

const NAMES = {
  parse: "Pages",
  ocr: "OCR",
  facts: "Facts",
  index: "Keywords",
  concepts: "Concepts",
  mindmap: "Mind map",
  embed: "Meaning",
  enrich: "Model",
};

/** How far each stage has come. One that runs as a single step has no share to show. */
export function Stages({ doc }: { doc: Doc }) {
  return (
    <ul class="stages" aria-label="Progress">
      {Object.entries(NAMES).map(([stage, name]) => {
        const state = doc.stages[stage];
        const share = state === "done" ? 1 : (doc.progress[stage] ?? 0);
        if (!state || state === "skipped" || (stage === "enrich" && state === "pending"))
          return null;
        return (
          <li key={stage} class={state}>
            <progress value={share} aria-label={`${name}: ${state}`} />
            {name}
          </li>
        );
      })}
    </ul>
  );
}
