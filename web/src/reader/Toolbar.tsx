import { useSignal } from "@preact/signals";
import {
  ArrowLeft,
  Highlighter,
  Keyboard,
  Lightbulb,
  List,
  type LucideIcon,
  MessageCircle,
  Minus,
  Network,
  Plus,
  Search,
  SlidersHorizontal,
  Workflow,
} from "lucide-preact";
import { LIBRARY, type View } from "../route";
import { Dialog, IconButton, Link, Menu } from "../ui/controls";
import { setting } from "../ui/handlers";
import { ThemeChoice } from "../ui/Theme";
import { SHORTCUTS } from "./keys";
import { narrow, type Panel, useReading } from "./reading";

export function Toolbar() {
  const reading = useReading();
  const { finding } = reading;
  const showingKeys = useSignal(false);
  const panel = (name: Panel, icon: LucideIcon, label: string, key: string) => (
    <IconButton
      icon={icon}
      label={label}
      shortcut={key}
      class={name === "concepts" || name === "buddy" ? "named" : ""}
      aria-expanded={reading.panel.value === name}
      onClick={() => reading.toggle(name)}
    />
  );
  const map = (view: View, icon: LucideIcon, label: string, key?: string) => (
    <IconButton
      icon={icon}
      label={label}
      shortcut={key}
      class="named"
      aria-pressed={reading.view === view}
      onClick={() => reading.show(reading.view === view ? "page" : view)}
    />
  );
  return (
    <header class="toolbar">
      <Link to={LIBRARY} class="icon" aria-label="Library">
        <ArrowLeft />
      </Link>
      {panel("contents", List, "Contents", "T")}
      <h1 class={narrow.value ? "unseen" : "clipped"}>{reading.doc.value.title}</h1>
      <IconButton
        icon={Search}
        label="Find"
        shortcut="/"
        aria-expanded={finding.value}
        disabled={reading.view !== "page"}
        onClick={() => {
          finding.value = !finding.value;
          if (narrow.value) reading.panel.value = null;
        }}
      />
      <Menu icon={SlidersHorizontal} label="Display">
        <div class="row apart">
          <IconButton
            icon={Minus}
            label="Zoom out"
            shortcut="-"
            onClick={() => reading.stepZoom(-1)}
          />
          <output aria-label="Zoom">{Math.round(reading.zoom.value * 100)}%</output>
          <IconButton
            icon={Plus}
            label="Zoom in"
            shortcut="+"
            onClick={() => reading.stepZoom(1)}
          />
        </div>
        <ThemeChoice />
        <button type="button" class="item" onClick={setting(showingKeys, true)}>
          Keyboard shortcuts <Keyboard />
        </button>
      </Menu>
      {panel("notes", Highlighter, "Highlights and notes", "N")}
      {panel("concepts", Lightbulb, "Concepts", "C")}
      {map("mindmap", Network, "Mind map", "M")}
      {map("conceptmap", Workflow, "Concept map")}
      {panel("buddy", MessageCircle, "Ask Buddy", "A")}
      {showingKeys.value && <Keys close={setting(showingKeys, false)} />}
    </header>
  );
}

const KEY_NAMES: Record<string, string> = {
  ArrowRight: "→",
  ArrowLeft: "←",
  S: "Shift S",
  F: "Shift F",
};
const OTHER_KEYS = [
  [["Space"], "Play or pause a lecture"],
  [["Esc"], "Close what is open"],
] as const;

function Keys({ close }: { close: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={close}>
      <dl class="keys">
        {[...SHORTCUTS, ...OTHER_KEYS].map(([keys, does]) => (
          <div key={does} class="row apart">
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{KEY_NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <div class="row end">
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
