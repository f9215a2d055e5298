/** A lecture's recording: played here if it is a file, and opened at its time if it is a link. */

import { useSignal } from "@preact/signals";
import { Clapperboard, ExternalLink } from "lucide-preact";
import { refresh } from "../../api/cache";
import { api, asForm, fileUrl, of } from "../../api/client";
import { clock } from "../../format";
import { Dialog } from "../../ui/controls";
import { setting, submitting } from "../../ui/handlers";
import { Failure, Loading } from "../../ui/states";
import { messageOf } from "../../ui/telling";
import { useReading } from "../reading";
import type { LecturePlayback } from "./playback";

export function Player({ playback }: { playback: LecturePlayback }) {
  const { media, time, playing } = playback;
  const reading = useReading();
  const recording = reading.doc.value.media;
  const choosing = useSignal(false);
  const unplayable = useSignal<string | null>(null);
  const source = `${fileUrl(reading.id, "media")}&size=${recording?.size}`;
  const isVideo = recording?.content_type?.startsWith("video/");
  return (
    <div class={isVideo ? "player video" : "player"}>
      {recording?.type === "file" && (
        // biome-ignore lint/a11y/useMediaCaption: the transcript beside it is the captions
        <video
          ref={media}
          src={source}
          aria-label="Recording"
          controls
          playsInline
          preload="metadata"
          onLoadedMetadata={({ currentTarget }) => {
            currentTarget.currentTime = time.value ?? 0;
          }}
          onTimeUpdate={({ currentTarget }) => {
            time.value = currentTarget.currentTime;
          }}
          onPlay={setting(playing, true)}
          onPause={setting(playing, false)}
          onEmptied={setting(playing, false)}
          onError={setting(unplayable, source)}
        />
      )}
      {unplayable.value === source && (
        <p class="warning">This browser cannot play the recording. Convert it to MP4 or WebM.</p>
      )}
      <div class="row">
        {recording?.url && <Elsewhere url={recording.url} time={time.value} />}
        <button type="button" class="quiet writes" onClick={setting(choosing, true)}>
          <Clapperboard /> {recording ? "Change the recording" : "Add the recording"}
        </button>
      </div>
      {choosing.value && <Choice close={setting(choosing, false)} />}
    </div>
  );
}

function Elsewhere({ url, time }: { url: string; time?: number }) {
  const { outline, page } = useReading();
  const [start = 0, end = 0] = outline.value?.spoken[page.value - 1] ?? [];
  const from = Math.floor(time !== undefined && start - 1 < time && time < end ? time : start);
  const link = new URL(url);
  // A media file takes its time from the fragment, and these sites from the query.
  if (/(^|\.)(youtube\.com|youtu\.be|bilibili\.com)$/.test(link.hostname)) {
    link.searchParams.set("t", String(from));
  } else link.hash = `t=${from}`;
  return (
    <a class="row" href={link.href} target="_blank" rel="noreferrer">
      <ExternalLink /> Watch from {clock(from)} on {link.hostname}
    </a>
  );
}

function Choice({ close }: { close: () => void }) {
  const { id, doc } = useReading();
  const busy = useSignal(false);
  const failure = useSignal("");
  const params = of(id);
  async function change(request: Promise<unknown>) {
    busy.value = true;
    try {
      await request;
      await refresh("documents");
      close();
    } catch (error) {
      failure.value = messageOf(error);
    }
    busy.value = false;
  }
  return (
    <Dialog title="The lecture’s recording" onClose={close}>
      <label class="field">
        A video or audio file, which plays beside the transcript
        <input
          type="file"
          accept="video/*,audio/*,.mkv"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file)
              change(api.PUT("/api/documents/{document_id}/media", { params, ...asForm(file) }));
          }}
        />
      </label>
      <form
        onSubmit={submitting(({ url = "" }) =>
          change(api.PUT("/api/documents/{document_id}/media/link", { params, body: { url } })),
        )}
      >
        <label class="field">
          Or a link, which opens in another tab
          <span class="row">
            <input name="url" type="url" required placeholder="https://" />
            <button type="submit">Use link</button>
          </span>
        </label>
      </form>
      {busy.value ? <Loading>Saving…</Loading> : failure.value && <Failure error={failure.value} />}
      <div class="row end">
        {doc.value.media && (
          <button
            type="button"
            onClick={() => change(api.DELETE("/api/documents/{document_id}/media", { params }))}
          >
            Remove the recording
          </button>
        )}
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
