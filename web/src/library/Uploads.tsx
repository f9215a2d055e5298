/** Files on their way in. They go on while the reader is elsewhere in the app. */

import { signal, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { cache, refresh } from "../api/cache";
import { api, asForm, body, of } from "../api/client";
import { documents } from "../api/queries";
import { newId } from "../ids";
import { go, LIBRARY, route } from "../route";
import { IconButton } from "../ui/controls";
import { messageOf, tell } from "../ui/telling";

interface Upload {
  id: string;
  name: string;
  error?: string;
}

const uploads = signal<Upload[]>([]);

/** A recording that comes with one file of captions, or one of the same name, is given to it. */
export async function add(files: File[]): Promise<void> {
  const recordings = files.filter((file) => /^(audio|video)\//.test(file.type));
  const lectures = new Map<string, string>();
  await Promise.all(
    files
      .filter((file) => !recordings.includes(file))
      .map((file) =>
        tracked(file, async () => {
          const known = cache.getQueryData(documents.queryKey) ?? [];
          const doc = await body(api.POST("/api/upload", asForm(file)));
          if (doc.kind === "transcript") lectures.set(stem(file), doc.id);
          if (known.some((each) => each.id === doc.id)) {
            tell({ text: `“${doc.title}” is already in your library.` });
          }
        }),
      ),
  );
  const only = lectures.size === 1 && recordings.length === 1 ? [...lectures.values()][0] : null;
  for (const file of recordings) {
    await tracked(file, async () => {
      const id = only ?? lectures.get(stem(file));
      if (!id) throw new Error("Buddy does not transcribe. Add it together with its captions.");
      await api.PUT("/api/documents/{document_id}/media", { params: of(id), ...asForm(file) });
    });
  }
}

function stem(file: File): string {
  return file.name.replace(/(\.[a-z]{2}(-\w+)?)?\.\w+$/i, "");
}

async function tracked(file: File, send: () => Promise<void>): Promise<void> {
  const upload = { id: newId(), name: file.name };
  uploads.value = [...uploads.value, upload];
  try {
    await send();
    await refresh("documents");
    forget(upload);
  } catch (error) {
    const failed = { ...upload, error: messageOf(error) };
    uploads.value = uploads.value.map((each) => (each === upload ? failed : each));
  }
}

function forget(upload: Upload): void {
  uploads.value = uploads.value.filter((each) => each !== upload);
}

export function Uploads() {
  return (
    <div class="uploads" aria-live="polite">
      {uploads.value.map((upload) => (
        <div key={upload.id} class={upload.error ? "upload refused" : "upload"}>
          <p>
            <strong>{upload.name}</strong> {upload.error ?? "Uploading…"}
          </p>
          {upload.error && <IconButton icon={X} label="Dismiss" onClick={() => forget(upload)} />}
        </div>
      ))}
    </div>
  );
}

/** The whole window takes a drop, in any view: else the browser would leave to show the file. */
export function DropTarget() {
  const over = useSignal(false);
  useEffect(() => {
    const until = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event);
        },
        until,
      );
    on("dragover", () => {
      over.value = true;
    });
    on("dragleave", (event) => {
      over.value = event.relatedTarget !== null;
    });
    on("drop", (event) => {
      over.value = false;
      if (route.value.name !== "library") go(LIBRARY);
      add([...(event.dataTransfer?.files ?? [])]);
    });
    return () => until.abort();
  }, [over]);
  return over.value ? <div class="drop-veil writes">Drop to add to your library</div> : null;
}
