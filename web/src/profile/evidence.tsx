/** The records and pages behind a finding. */

import { useSignal } from "@preact/signals";
import { useQueries } from "@tanstack/preact-query";
import { useContext } from "preact/hooks";
import { retryFailed } from "../api/cache";
import type { Quoted, RatingSignal } from "../api/types";
import { Citations } from "../buddy/Citations";
import { counted } from "../format";
import { record } from "../memory/queries";
import { CitedSpace, RecordLine, useVisit } from "../memory/records";
import { Dialog } from "../ui/controls";
import { setting } from "../ui/handlers";
import { Failure, Loading } from "../ui/states";

const RECORDS_AT_ONCE = 20;

export function FoldedCitations({ of }: { of: Quoted[] }) {
  if (of.length === 0) return null;
  return (
    <details class="fold">
      <summary>Evidence ({of.length})</summary>
      <Citations of={of} />
    </details>
  );
}

/** What a signal counts is records of the memory, moments of reading, or both. */
export function AllRecords({ signal }: { signal: RatingSignal }) {
  const open = useSignal(false);
  const visit = useVisit();
  const ids = [...new Set(signal.memoryIds)].reverse();
  const read = signal.count - signal.memoryIds.length;
  return (
    <div class="row wrap all-records">
      {ids.length > 0 && (
        <button type="button" class="link" onClick={setting(open, true)}>
          See {ids.length > 1 && "all "}
          {counted(ids.length, "record")}
          <span class="unseen"> for {signal.name}</span>
        </button>
      )}
      {read > 0 && (
        <button type="button" class="link" onClick={() => visit({ name: "progress" })}>
          {counted(read, "moment")} of reading
        </button>
      )}
      {open.value && <Records title={signal.name} ids={ids} close={setting(open, false)} />}
    </div>
  );
}

function Records({ title, ids, close }: { title: string; ids: string[]; close: () => void }) {
  const limit = useSignal(RECORDS_AT_ONCE);
  const holder = useContext(CitedSpace);
  const found = useQueries({ queries: ids.slice(0, limit.value).map((id) => record(id, holder)) });
  const failed = found.find((each) => each.error);
  return (
    <Dialog title={title} onClose={close}>
      <div class="signal-records" tabIndex={0}>
        <ol>
          {found.map(({ data }) => data && <RecordLine key={data.ref.memory_id} hit={data} />)}
        </ol>
        {found.some((each) => each.isLoading) && <Loading />}
        {failed && <Failure error={failed.error} retry={retryFailed} />}
      </div>
      <div class="row">
        <p class="muted grown" aria-live="polite">
          {found.length} of {ids.length}, the latest first
        </p>
        {found.length < ids.length && (
          <button type="button" onClick={setting(limit, limit.value + RECORDS_AT_ONCE)}>
            Show more
          </button>
        )}
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
