import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BuddyPanel } from "../../buddy/BuddyPanel";
import { PageConcepts } from "../../concepts/PageConcepts";
import { IconButton } from "../../ui/controls";
import { type Panel, useReading } from "../reading";
import { Contents } from "./Contents";
import { Notes } from "./Notes";

const PANELS = {
  contents: ["Contents", Contents],
  notes: ["Highlights and notes", Notes],
  concepts: ["Concepts on this page", PageConcepts],
  buddy: ["Buddy", BuddyPanel],
} as const;

export function SidePanel() {
  const name = useReading().panel.value;
  return name && <Opened key={name} name={name} />;
}

function Opened({ name }: { name: Panel }) {
  const reading = useReading();
  const [title, Body] = PANELS[name];
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = panel.current as HTMLElement;
    if (!element.contains(document.activeElement)) element.focus();
    return () => {
      // By the next frame the page is no longer covered.
      requestAnimationFrame(() => {
        if (document.activeElement === document.body) reading.surface.value?.scroller.focus();
      });
    };
  }, [reading]);
  return (
    <aside ref={panel} class={`panel ${name}`} aria-label={title} tabIndex={-1}>
      <div class="row apart panel-title">
        <h2>{title}</h2>
        <IconButton
          icon={X}
          label="Close the panel"
          shortcut="Esc"
          onClick={() => reading.toggle(name)}
        />
      </div>
      <Body />
    </aside>
  );
}
