import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/controls";
import { Empty, Loading } from "../ui/states";
import { useReading } from "./reading";
import { useFocus } from "./useFocus";

interface MapFrameProps {
  title: string;
  /** The stage that must be done before there is anything to show. */
  awaiting?: "concepts" | "mindmap";
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A map, laid over the page. */
export function MapFrame({ title, awaiting, tools, children }: MapFrameProps) {
  const reading = useReading();
  const { stages, error } = reading.doc.value;
  const state = awaiting ? stages[awaiting] : "done";
  const frame = useFocus();
  return (
    <section ref={frame} class="map" aria-label={title} tabIndex={-1}>
      <div class="row map-title">
        <h2>{title}</h2>
        <div class="row wrap grown">{tools}</div>
        <IconButton
          icon={X}
          label="Close the map"
          shortcut="Esc"
          onClick={() => reading.show("page")}
        />
      </div>
      {state === "done" && children}
      {(state === "pending" || state === "running") && (
        <Loading>Buddy is still mapping this document…</Loading>
      )}
      {(state === "failed" || state === "skipped") && <Empty>There is no map. {error}</Empty>}
    </section>
  );
}
