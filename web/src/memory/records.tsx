/** A record of the memory, wherever it is cited or found. It opens over the page. */

import "./memory.css";
import { useSignal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { refresh } from "../api/cache";
import { api } from "../api/client";
import { space } from "../api/space";
import type { MemoryHit, RecordRef } from "../api/types";
import { day } from "../format";
import { go, href, type Route } from "../route";
import { Dialog } from "../ui/controls";
import { setting } from "../ui/handlers";
import { Loaded } from "../ui/states";
import { attempt } from "../ui/telling";
import * as queries from "./queries";

const SNIPPET_CHARS = 280;

/** The space whose records are cited. In a comparison it may be another, which is only read. */
export const CitedSpace = createContext(space);

/** Go to a place in the space that is cited. */
export function useVisit(): (to: Route) => void {
  const holder = useContext(CitedSpace);
  return holder === space ? go : (to) => location.assign(`/?space=${holder}${href(to)}`);
}

/** The date on the writer's own calendar, whatever zone the browser is in. */
export function writtenOn(moment: string): string {
  return day(`${moment.slice(0, 10)}T12:00`);
}

function origin({ ts, source }: RecordRef): string {
  return [writtenOn(ts), source.replaceAll("_", " ")].filter(Boolean).join(" · ");
}

export function RecordCitation({ source, quote }: { source: RecordRef; quote: string }) {
  const open = useSignal(false);
  return (
    <>
      <button type="button" class="citation" title={quote} onClick={setting(open, true)}>
        <strong class="clipped">{writtenOn(source.ts)}</strong>
        <span class="clipped">“{quote}”</span>
      </button>
      {open.value && (
        <WholeRecord
          id={source.memory_id}
          source={source}
          quote={quote}
          close={setting(open, false)}
        />
      )}
    </>
  );
}

export function RecordLine({ hit: { ref, text } }: { hit: Pick<MemoryHit, "ref" | "text"> }) {
  const open = useSignal(false);
  return (
    <li>
      <button type="button" class="record-line" onClick={setting(open, true)}>
        <span class="muted">{origin(ref)}</span>
        <span class="prose">
          {text.length > SNIPPET_CHARS ? `${text.slice(0, SNIPPET_CHARS)} …` : text}
        </span>
      </button>
      {open.value && <WholeRecord id={ref.memory_id} source={ref} close={setting(open, false)} />}
    </li>
  );
}

interface WholeRecordProps {
  id: string;
  /** It gives the title while the record is on its way. */
  source?: RecordRef;
  quote?: string;
  close: () => void;
}

export function WholeRecord({ id, source, quote, close }: WholeRecordProps) {
  const holder = useContext(CitedSpace);
  const found = useQuery(queries.record(id, holder));
  const known = source ?? found.data?.ref;
  const sure = useSignal(false);
  const forget = () =>
    attempt(async () => {
      const params = { path: { memory_id: id } };
      close();
      await api.DELETE("/api/memories/{memory_id}", { params });
      await refresh("memory", "search", "messages");
    });
  return (
    <Dialog title={known ? origin(known) : "Record"} onClose={close}>
      <Loaded query={found}>
        {({ text }) => {
          const at = quote ? text.indexOf(quote) : -1;
          return (
            <p class="prose written record-text" tabIndex={0}>
              {at < 0
                ? text
                : [
                    text.slice(0, at),
                    <mark key="quote">{quote}</mark>,
                    text.slice(at + (quote?.length ?? 0)),
                  ]}
            </p>
          );
        }}
      </Loaded>
      <div class="row end wrap">
        <button type="button" onClick={close}>
          Close
        </button>
        {holder === space && !found.isError && (
          <button
            type="button"
            class={sure.value ? "danger" : "writes"}
            onClick={sure.value ? forget : setting(sure, true)}
          >
            {sure.value ? "Forget it for good" : "Forget this record"}
          </button>
        )}
      </div>
    </Dialog>
  );
}
