import { useSignal } from "@preact/signals";
import {
  BookOpen,
  Clapperboard,
  Download,
  FileText,
  NotebookText,
  RotateCw,
  Trash2,
} from "lucide-preact";
import { refresh } from "../api/cache";
import { api, of } from "../api/client";
import type { Bookmark, Doc } from "../api/types";
import { cited, counted, day } from "../format";
import { reading } from "../route";
import { Dialog, IconButton, Link } from "../ui/controls";
import { setting } from "../ui/handlers";
import { download } from "../ui/saving";
import { Warnings } from "../ui/states";
import { attempt } from "../ui/telling";
import { Stages } from "./Stages";

const KINDS = {
  pdf: ["PDF", BookOpen],
  epub: ["EPUB", BookOpen],
  docx: ["Word", FileText],
  html: ["Web page", FileText],
  markdown: ["Markdown", FileText],
  text: ["Text", FileText],
  transcript: ["Lecture", Clapperboard],
  log: ["Life log", NotebookText],
} as const;
/** What Buddy says of a statement whose dates could be read either way. */
const UNCLEAR_DATES = "day or the month";
const FOR_THE_COMMAND = / Add it again with `--dates.*/;

export async function retry(doc: Doc, dates?: "dmy" | "mdy"): Promise<void> {
  const params = { ...of(doc.id), query: { dates } };
  await attempt(() => api.POST("/api/documents/{document_id}/retry", { params }));
  await refresh("documents");
}

function downloadNotes({ id }: Doc): Promise<void> {
  return download(() =>
    api.GET("/api/documents/{document_id}/notes.zip", { params: of(id), parseAs: "blob" }),
  );
}

export function DocumentCard({ doc, bookmark }: { doc: Doc; bookmark?: Bookmark }) {
  const [kind, Icon] = KINDS[doc.kind];
  const deleting = useSignal(false);
  const warnings = new Set(doc.warnings);
  const isLog = doc.kind === "log";
  const count = isLog ? doc.records : doc.kind === "transcript" ? 0 : doc.pages;
  const length = count ? counted(count, isLog ? "record" : "page") : "";
  return (
    <li class="document">
      <Icon class="cover" />
      <div class="about">
        <h2>
          {doc.stages.parse === "failed" ? (
            doc.title
          ) : (
            <Link to={isLog ? { name: "memory", query: "" } : reading(doc.id)}>{doc.title}</Link>
          )}
        </h2>
        <p class="muted">{[kind, length, doc.filename].filter(Boolean).join(" · ")}</p>
        {bookmark && (
          <p class="resume">
            <progress value={bookmark.page} max={doc.pages} aria-label="How far you have read" />
            Resume at {cited(bookmark)} · {day(bookmark.at)}
          </p>
        )}
        {(doc.status === "processing" || doc.stages.enrich === "running") && <Stages doc={doc} />}
        {doc.held_up && (
          <div class="reason" role="status">
            <p>{doc.held_up}</p>
          </div>
        )}
        {doc.error && (
          <div class="reason" role="alert">
            <p>{doc.error.replace(FOR_THE_COMMAND, "")}</p>
            {doc.error.includes(UNCLEAR_DATES) ? (
              <div class="row wrap writes">
                <button type="button" onClick={() => retry(doc, "dmy")}>
                  The day comes first
                </button>
                <button type="button" onClick={() => retry(doc, "mdy")}>
                  The month comes first
                </button>
              </div>
            ) : (
              <button type="button" class="writes" onClick={() => retry(doc)}>
                <RotateCw /> Retry
              </button>
            )}
          </div>
        )}
        {warnings.size > 0 && (
          <details>
            <summary>{counted(warnings.size, "remark")} from Buddy</summary>
            <Warnings of={doc.warnings} />
          </details>
        )}
      </div>
      <div class="row tight tools">
        {!isLog && doc.stages.parse === "done" && (
          <IconButton
            icon={Download}
            label={`Download the notes on ${doc.title} as Markdown`}
            onClick={() => downloadNotes(doc)}
          />
        )}
        <IconButton
          class="writes"
          icon={Trash2}
          label={`Delete ${doc.title}`}
          onClick={setting(deleting, true)}
        />
      </div>
      {deleting.value && <Deletion doc={doc} close={setting(deleting, false)} />}
    </li>
  );
}

function Deletion({ doc, close }: { doc: Doc; close: () => void }) {
  async function remove() {
    close();
    await attempt(() => api.DELETE("/api/documents/{document_id}", { params: of(doc.id) }));
    await refresh("documents", "history");
  }
  return (
    <Dialog title={`Delete “${doc.title}”?`} onClose={close}>
      <p>
        {doc.kind === "log"
          ? "Its memories and facts go with it, unless another import holds them."
          : "Its highlights, notes, chats and reading history go with it."}{" "}
        This cannot be undone.
      </p>
      <div class="row end">
        <button type="button" onClick={close}>
          Keep it
        </button>
        <button type="button" class="danger" onClick={remove}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}
