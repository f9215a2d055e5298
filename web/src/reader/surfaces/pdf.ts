/** Draws a PDF with pdf.js, whose viewer renders only the pages in and next to the view. */

import "pdfjs-dist/legacy/web/pdf_viewer.css";
import type { ReadonlySignal } from "@preact/signals";
// The viewer finds the library in a global, so this import must come first.
import * as pdfjs from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import {
  EventBus,
  LinkTarget,
  PDFLinkService,
  PDFViewer,
} from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { fileUrl } from "../../api/client";
import type { Page } from "../../api/types";
import type { Reading } from "../reading";
import { layText } from "./scanned";
import { type Pages, Surface } from "./surface";

const DATA = `${import.meta.env.BASE_URL}pdfjs`;
/** At a zoom of 1, a page fills the window up to this width. */
const EASY_WIDTH = 880;
const GUTTER_SHARE = 0.02;
const PIXELS_PER_POINT = 96 / 72;

pdfjs.GlobalWorkerOptions.workerSrc = workerUrl;

/** `parsed` has the pages of a book with scans, once OCR has read them. */
export async function showPdf(
  reading: Reading,
  container: HTMLDivElement,
  parsed: ReadonlySignal<Page[]>,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const loading = pdfjs.getDocument({
    url: fileUrl(reading.id, "file"),
    cMapUrl: `${DATA}/cmaps/`,
    iccUrl: `${DATA}/iccs/`,
    standardFontDataUrl: `${DATA}/standard_fonts/`,
    wasmUrl: `${DATA}/wasm/`,
    isEvalSupported: false,
    verbosity: pdfjs.VerbosityLevel.ERRORS,
  });
  const onAbort = (undo: () => unknown) => signal.addEventListener("abort", undo);
  const eventBus = new EventBus();
  const linkService = new Links(reading, eventBus);
  const viewer = new PDFViewer({
    container,
    eventBus,
    linkService,
    annotationMode: pdfjs.AnnotationMode.ENABLE,
    annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE,
    enableAutoLinking: false,
    removePageBorders: true,
    ...{ abortSignal: signal },
  });
  onAbort(() => {
    viewer.setDocument(null as never);
    loading.destroy();
  });

  const file = await loading.promise;
  const laidOut = new Promise((resolve) => eventBus.on("pagesinit", resolve));
  linkService.setViewer(viewer);
  linkService.setDocument(file);
  viewer.setDocument(file);
  await laidOut;
  // A cover is often of another size, so a page from the middle sets the scale.
  const usual = await file.getPage(Math.ceil(file.numPages / 2));
  const naturalWidth = usual.getViewport({ scale: PIXELS_PER_POINT }).width;
  await viewer.pagesPromise;
  signal.throwIfAborted();

  const surface = new Surface(container, pagesOf(viewer, file, parsed), reading.page);
  let fitted = true;
  function fit(): void {
    // It is told of its own removal before it is closed.
    if (!container.clientWidth) return;
    const room = Math.min(EASY_WIDTH, container.clientWidth * (1 - 2 * GUTTER_SHARE));
    const spot = surface.spot();
    const middle = (container.scrollLeft + container.clientWidth / 2) / container.scrollWidth;
    viewer.currentScale = (reading.zoom.peek() * room) / naturalWidth;
    surface.scrollTo(spot);
    const pannable = container.scrollWidth - container.clientWidth;
    container.scrollLeft = fitted
      ? pannable / 2
      : middle * container.scrollWidth - container.clientWidth / 2;
    fitted = pannable === 0;
  }
  const resizes = new ResizeObserver(fit);
  resizes.observe(container);
  onAbort(reading.zoom.subscribe(fit));
  onAbort(() => {
    resizes.disconnect();
    surface.close();
  });
  function layScans(): void {
    for (const drawn of container.querySelectorAll<HTMLElement>(".page:has(.endOfContent)")) {
      layText(drawn, parsed.peek()[Number(drawn.dataset.pageNumber) - 1]);
    }
    surface.drawn.value = surface.drawn.peek() + 1;
  }
  onAbort(parsed.subscribe(layScans));
  eventBus.on("pagerendered", layScans);
  eventBus.on("textlayerrendered", layScans);
  eventBus.on("annotationlayerrendered", () => nameLinks(container));
  reading.surface.value = surface;
}

function pagesOf(
  viewer: PDFViewer,
  file: pdfjs.PDFDocumentProxy,
  parsed: ReadonlySignal<Page[]>,
): Pages {
  const box = (page: number): HTMLElement => viewer.getPageView(page - 1).div;
  const scanned = (page: number) => parsed.peek()[page - 1]?.scanned ?? [];
  const texts: Promise<string>[] = [];
  async function read(page: number): Promise<string> {
    const { items } = await (await file.getPage(page)).getTextContent();
    return items.map((item) => ("str" in item ? item.str : "")).join("");
  }
  return {
    count: file.numPages,
    box,
    // The end mark is added last.
    text: (page) =>
      box(page).querySelector(scanned(page).length ? ".scanned" : ".textLayer:has(.endOfContent)"),
    async read(page) {
      const lines = scanned(page).map((line) => line.text);
      if (lines.length) return lines.join("");
      texts[page] ??= read(page);
      return texts[page];
    },
  };
}

/** A link within the PDF leaves a way back, as a citation does. */
class Links extends PDFLinkService {
  constructor(
    readonly reading: Reading,
    eventBus: EventBus,
  ) {
    super({ eventBus, externalLinkTarget: LinkTarget.BLANK, ignoreDestinationZoom: true });
  }

  override goToDestination(destination: string | unknown[]): Promise<void> {
    this.reading.jump({ spot: this.reading.surface.value?.spot() });
    return super.goToDestination(destination);
  }

  override getDestinationHash(): string {
    return location.hash;
  }
}

/** pdf.js lays empty links over the text, which would leave a screen reader nothing to say. */
function nameLinks(container: HTMLElement): void {
  for (const link of container.querySelectorAll<HTMLElement>(".annotationLayer a")) {
    link.ariaLabel = link.title || "Link within this document";
  }
}
