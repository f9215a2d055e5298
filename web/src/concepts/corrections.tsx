/** The reader's corrections to Buddy's map of a book. Each can be undone. */

import { useSignal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { EyeOff, X } from "lucide-preact";
import { useId } from "preact/hooks";
import { refresh } from "../api/cache";
import { api, body } from "../api/client";
import * as queries from "../api/queries";
import type { ConceptLinks, Correcting } from "../api/types";
import { useReading } from "../reader/reading";
import { Dialog } from "../ui/controls";
import { submitting } from "../ui/handlers";
import { Failure } from "../ui/states";
import { attempt, messageOf, tell } from "../ui/telling";

const MAX_NAME_CHARS = 100;

async function undo(correction_id: string): Promise<void> {
  await api.DELETE("/api/corrections/{correction_id}", { params: { path: { correction_id } } });
  await refresh("concepts", "history");
}

async function save(correction: Correcting): Promise<void> {
  const { id, description } = await body(api.POST("/api/corrections", { body: correction }));
  tell({ text: description, undo: () => undo(id) });
  await refresh("concepts", "history");
}

export function correct(correction: Correcting): Promise<boolean> {
  return attempt(() => save(correction));
}

export function CorrectionDialog({ concept, close }: { concept: ConceptLinks; close: () => void }) {
  const all = useQuery(queries.graph(useReading().id)).data?.concepts ?? [];
  const others = all.filter((each) => each.id !== concept.id);
  const failure = useSignal("");
  const names = useId();

  async function apply(change: Omit<Correcting, "concept_id">) {
    try {
      await save({ ...change, concept_id: concept.id });
      close();
    } catch (error) {
      failure.value = messageOf(error);
    }
  }
  function withAnother(action: Correcting["action"], label: string, verb: string) {
    function submit({ name = "" }) {
      const other = others.find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
      if (other) apply({ action, other_id: other.id });
      else failure.value = `This document has no other concept named “${name}”.`;
    }
    return (
      <form class="row bottom" onSubmit={submitting(submit)}>
        <label class="field">
          {label} <input name="name" required list={names} autocomplete="off" />
        </label>
        <button type="submit">{verb}</button>
      </form>
    );
  }

  return (
    <Dialog title={`Correct “${concept.name}”`} onClose={close}>
      <form
        class="row bottom"
        onSubmit={submitting(({ name }) => apply({ action: "rename", name }))}
      >
        <label class="field">
          Name <input name="name" required maxLength={MAX_NAME_CHARS} defaultValue={concept.name} />
        </label>
        <button type="submit">Rename</button>
      </form>
      {withAnother("merge", "It is the same as", "Merge")}
      {withAnother("add_prerequisite", "It also needs", "Add")}
      <datalist id={names}>
        {others.map((each) => (
          <option key={each.id} value={each.name} />
        ))}
      </datalist>
      {concept.depends_on.length > 0 && (
        <fieldset class="chips">
          <legend>It does not need</legend>
          {concept.depends_on.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              class="chip"
              onClick={() => apply({ action: "remove_prerequisite", other_id: id })}
            >
              {name} <X />
            </button>
          ))}
        </fieldset>
      )}
      {failure.value && <Failure error={failure.value} />}
      <div class="row apart">
        <button type="button" onClick={() => apply({ action: "hide" })}>
          <EyeOff /> Not a concept
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

export function CorrectionList() {
  const made = useQuery(queries.corrections(useReading().id)).data;
  if (!made?.length) return null;
  return (
    <details>
      <summary>Your corrections ({made.length})</summary>
      <ul class="stack">
        {made.map(({ id, description }) => (
          <li key={id} class="row apart">
            {description}
            <button type="button" class="quiet writes" onClick={() => attempt(() => undo(id))}>
              Undo
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
