import { useSignal } from "@preact/signals";
import { BookCheck, LifeBuoy, MapPin, Sparkles, Undo2 } from "lucide-preact";
import { sayStuck } from "../buddy/helping";
import { clock, seconds } from "../format";
import { finish } from "../review/offers";
import { route, type Spot } from "../route";
import { keeping, setting, submitting } from "../ui/handlers";
import { tell } from "../ui/telling";
import { narrow, type Reading, useReading } from "./reading";
import { useSection } from "./useSection";

export function Footer() {
  const reading = useReading();
  const { session, panel, conversation, outline } = reading;
  const offered =
    session.latest.value?.state === "stuck" && session.offer.value && panel.value !== "buddy";
  const section = useSection();
  return (
    <footer class="footer">
      <PageBox />
      <WayBack />
      <span class="clipped muted section">{section?.title}</span>
      <button
        type="button"
        class="quiet"
        disabled={!outline.value}
        onClick={() => {
          conversation.locating.value = true;
          panel.value = "buddy";
        }}
      >
        <MapPin /> Where am I?
      </button>
      {offered ? (
        <button type="button" class="offer" onClick={() => reading.toggle("buddy")}>
          <Sparkles /> Need a hand?
        </button>
      ) : (
        <button
          type="button"
          class="quiet writes"
          disabled={!outline.value}
          onClick={() => sayStuck(reading)}
        >
          <LifeBuoy /> I’m stuck
        </button>
      )}
      <button
        type="button"
        class="quiet writes finish"
        aria-label="Finish"
        title="Finish this session (Shift F)"
        onClick={() => finish(reading)}
      >
        <BookCheck /> <span>Finish</span>
      </button>
    </footer>
  );
}

/** Takes a printed label before a place in the file, and in a lecture any time. */
function spotNamed({ outline, surface }: Reading, name: string): Spot | undefined {
  const { labels = [], spoken = [] } = outline.value ?? {};
  if (spoken[0] && /^\d+(:\d\d){0,2}$/.test(name)) {
    const time = seconds(name.includes(":") ? name : `${name}:00`);
    const page =
      1 +
      Math.max(
        0,
        spoken.findLastIndex((span) => (span?.[0] ?? 0) < time + 1),
      );
    return time <= (spoken.at(-1)?.[1] ?? 0) ? { page, seconds: time } : undefined;
  }
  const page =
    labels.findIndex((label) => label.toLowerCase() === name.toLowerCase()) + 1 || Number(name);
  return Number.isInteger(page) && page >= 1 && page <= (surface.value?.pages.count ?? 0)
    ? { page }
    : undefined;
}

function PageBox() {
  const reading = useReading();
  const typed = useSignal<string | null>(null);
  const page = reading.page.value;
  const count = reading.surface.value?.pages.count ?? reading.doc.value.pages;
  const isLecture = reading.doc.value.kind === "transcript";
  const played = reading.surface.value?.pages.player?.position.value;
  const label = played?.page === page ? clock(played.seconds) : reading.label(page);
  function open({ name = "" }) {
    const spot = spotNamed(reading, name.trim());
    if (spot) reading.jump({ spot });
    else tell({ text: `This document has no ${isLecture ? "time" : "page"} “${name}”.` });
    typed.value = null;
  }
  return (
    <form class="page-box" onSubmit={submitting(open)}>
      <input
        name="name"
        aria-label={isLecture ? "Time" : "Page"}
        autocomplete="off"
        value={typed.value ?? label}
        onFocus={({ currentTarget }) => {
          // A playing lecture would write over the selection.
          typed.value = label;
          currentTarget.select();
        }}
        onInput={keeping(typed)}
        onBlur={setting(typed, null)}
      />
      {!isLecture && count > 0 && (
        <span class="muted">{label === String(page) ? `of ${count}` : `${page} of ${count}`}</span>
      )}
    </form>
  );
}

function WayBack() {
  const from = route.value.name === "read" && route.value.stay.from;
  const { panel } = useReading();
  if (!from || (narrow.value && panel.value)) return null;
  return (
    <button type="button" class="way-back" onClick={() => history.back()}>
      <Undo2 /> <span class="clipped">Back to {from}</span>
    </button>
  );
}
