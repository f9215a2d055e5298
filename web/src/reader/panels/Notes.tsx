import { useQuery } from "@tanstack/preact-query";
import { Pencil, Plus, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { refresh } from "../../api/cache";
import { api, of } from "../../api/client";
import { annotations } from "../../api/queries";
import { space } from "../../api/space";
import type { Annotation } from "../../api/types";
import { shared } from "../../stored";
import { IconButton, SaveOrCancel } from "../../ui/controls";
import { setting, submitting } from "../../ui/handlers";
import { Empty, Loaded } from "../../ui/states";
import { attempt, tell } from "../../ui/telling";
import { useReading } from "../reading";

const MAX_NOTE_CHARS = 20_000;

/** What has been typed and not saved, so that closing the panel or the tab loses nothing. */
const drafts = shared<Record<string, string>>(`drafts.${space}`, {});

export function Notes() {
  const reading = useReading();
  const { id, editing } = reading;
  // A new note keeps to the page that it was begun on.
  const prefix = `new.${id}.`;
  const begun = editing.value?.startsWith(prefix) && Number(editing.value.slice(prefix.length));
  const page = begun || reading.page.value;
  const fresh = prefix + page;
  const add = (note: string) =>
    api.POST("/api/documents/{document_id}/annotations", { params: of(id), body: { page, note } });
  return (
    <div class="panel-body">
      {begun ? (
        <Editor name={fresh} label={`Note on ${reading.cite(page)}`} save={add} required />
      ) : (
        <button type="button" class="writes" onClick={setting(editing, fresh)}>
          <Plus /> Note on {reading.cite(page)}
        </button>
      )}
      <Loaded query={useQuery(annotations(id))}>
        {(all) =>
          all.length === 0 ? (
            <Empty>Select some text to highlight it or write a note on it.</Empty>
          ) : (
            <ul class="notes">
              {all.map((each) => (
                <Note key={each.id} {...each} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function Note({ id, document_id, page, quote, note, occurrence }: Annotation) {
  const reading = useReading();
  const params = { path: { annotation_id: id } };
  const save = (text: string) =>
    api.PATCH("/api/annotations/{annotation_id}", { params, body: { note: text } });
  async function restore() {
    const request = { params: of(document_id), body: { page, quote, note, occurrence } };
    await api.POST("/api/documents/{document_id}/annotations", request);
    await refresh("annotations");
  }
  async function remove() {
    await api.DELETE("/api/annotations/{annotation_id}", { params });
    tell({ text: note ? "Note deleted." : "Highlight deleted.", undo: restore });
    await refresh("annotations");
  }
  return (
    <li>
      <div class="row">
        <button
          type="button"
          class="link"
          onClick={() => reading.jump({ spot: { page }, quote, occurrence })}
        >
          {reading.cite(page)}
        </button>
        <IconButton
          icon={Pencil}
          label={note ? "Edit the note" : "Add a note"}
          class="pushed writes"
          onClick={setting(reading.editing, id)}
        />
        <IconButton icon={Trash2} label="Delete" class="writes" onClick={() => attempt(remove)} />
      </div>
      {quote && <blockquote class="prose">{quote}</blockquote>}
      {reading.editing.value === id ? (
        <Editor name={id} label="Your note" initial={note} save={save} required={!quote} />
      ) : (
        note && <p class="written">{note}</p>
      )}
    </li>
  );
}

interface EditorProps {
  name: string;
  label: string;
  initial?: string;
  required?: boolean;
  save: (note: string) => Promise<unknown>;
}

function Editor({ name, label, initial = "", required, save }: EditorProps) {
  const { editing } = useReading();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  function close() {
    const { [name]: _, ...others } = drafts.value;
    drafts.value = others;
    editing.value = null;
  }
  const submit = ({ note = "" }) =>
    attempt(async () => {
      await save(note);
      await refresh("annotations");
      close();
    });
  return (
    <form class="stack" onSubmit={submitting(submit)}>
      <textarea
        ref={box}
        name="note"
        rows={3}
        required={required}
        maxLength={MAX_NOTE_CHARS}
        aria-label={label}
        placeholder={label}
        value={drafts.value[name] ?? initial}
        onInput={({ currentTarget }) => {
          drafts.value = { ...drafts.value, [name]: currentTarget.value };
        }}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
          key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
        }
      />
      <SaveOrCancel cancel={close} />
    </form>
  );
}
