import "./mindmap.css";
import { useSignal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { Download, Maximize, Minus, Plus, RotateCw } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { refresh } from "../api/cache";
import { api, body, of } from "../api/client";
import { follow } from "../api/events";
import * as queries from "../api/queries";
import type { Doc, Progress } from "../api/types";
import { MapFrame } from "../reader/MapFrame";
import { narrow, useReading } from "../reader/reading";
import { stored } from "../stored";
import { IconButton, Menu } from "../ui/controls";
import { save } from "../ui/saving";
import { Loaded, Warnings } from "../ui/states";
import { attempt } from "../ui/telling";
import type { Drawing, MapNode } from "./drawing";
import { pictureOf } from "./picture";

const ZOOM_STEP = 1.25;
const LEVELS = ["Core", "Topics", "Details"];
const EXPORTS = [
  ["markdown", "Markdown", "md"],
  ["mermaid", "Mermaid", "mmd"],
  ["opml", "OPML", "opml"],
] as const;
const LANGUAGES = [
  ["auto", "In the document’s language"],
  ["en", "In English"],
  ["zh", "In Chinese"],
] as const;

const levels = stored("mindmap.levels", narrow.peek() ? 1 : 2);

export function MindMapView() {
  const reading = useReading();
  const doc = reading.doc.value;
  const found = useQuery({ ...queries.mindMap(doc), enabled: doc.stages.mindmap === "done" });
  const svg = useRef<SVGSVGElement>(null);
  const drawing = useSignal<Drawing | null>(null);
  const map = found.data;

  useEffect(() => {
    let wanted = true;
    function open({ label, source_refs: [ref] }: MapNode) {
      if (ref) reading.open(ref, label);
    }
    attempt(async () => {
      const { Drawing } = await import("./drawing");
      if (!wanted || !map || !svg.current) return;
      drawing.value = new Drawing(reading.id, svg.current, map, open);
      await drawing.value.open(levels.value);
    });
    return () => {
      wanted = false;
      drawing.value?.close();
      drawing.value = null;
    };
  }, [map, reading, drawing]);

  return (
    <MapFrame
      title="Mind map"
      awaiting="mindmap"
      tools={drawing.value && <Tools doc={doc} drawing={drawing.value} />}
    >
      <Loaded query={found}>
        {({ warnings, model }) => (
          <>
            <svg
              ref={svg}
              class="markmap"
              role="application"
              aria-label="The map. On a point, the left and right arrows fold and unfold it."
            />
            <div class="map-foot">
              {model && <p class="muted">Written by {model}, and checked against the text.</p>}
              <Warnings of={warnings} />
            </div>
          </>
        )}
      </Loaded>
    </MapFrame>
  );
}

function Tools({ doc, drawing }: { doc: Doc; drawing: Drawing }) {
  const step = useSignal("");
  const params = of(doc.id);

  async function remake(language: (typeof LANGUAGES)[number][0]) {
    await attempt(async () => {
      await api.POST("/api/documents/{document_id}/mindmap", { params, body: { language } });
      await follow<{ progress: Progress }>(
        api.GET("/api/documents/{document_id}/mindmap/progress", { params, parseAs: "stream" }),
        {
          progress(progress) {
            step.value = progress.step;
          },
        },
      );
      await refresh("mindmap");
    });
    step.value = "";
  }
  async function saveText(format: (typeof EXPORTS)[number][0], ending: string) {
    const request = { params: { ...params, query: { format } }, parseAs: "blob" } as const;
    save(
      await body(api.GET("/api/documents/{document_id}/mindmap", request)),
      `${doc.title}.${ending}`,
    );
  }
  const savePicture = () =>
    save(new Blob([pictureOf(drawing.svg)], { type: "image/svg+xml" }), `${doc.title}.svg`);

  return (
    <>
      <fieldset class="segments" aria-label="Unfold to">
        {LEVELS.map((name, n) => (
          <button
            key={name}
            type="button"
            aria-pressed={levels.value === n + 1}
            onClick={() => {
              drawing.unfold(n + 1);
              levels.value = n + 1;
            }}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <div class="row tight pushed">
        <output class="muted">{step.value && `${step.value}…`}</output>
        <IconButton
          icon={Minus}
          label="Zoom the map out"
          onClick={() => drawing.zoom(1 / ZOOM_STEP)}
        />
        <IconButton icon={Plus} label="Zoom the map in" onClick={() => drawing.zoom(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit the map" onClick={() => drawing.fit()} />
        <Menu icon={RotateCw} label="Make the map again" class="writes">
          <p class="muted">Make it again. Translating takes a language model.</p>
          {LANGUAGES.map(([language, label]) => (
            <button
              key={language}
              type="button"
              class="item"
              disabled={!!step.value}
              onClick={() => remake(language)}
            >
              {label}
            </button>
          ))}
        </Menu>
        <Menu icon={Download} label="Export">
          <button type="button" class="item" onClick={savePicture}>
            SVG, as it is unfolded
          </button>
          {EXPORTS.map(([format, label, ending]) => (
            <button
              key={format}
              type="button"
              class="item"
              onClick={() => attempt(() => saveText(format, ending))}
            >
              {label}
            </button>
          ))}
        </Menu>
      </div>
    </>
  );
}
