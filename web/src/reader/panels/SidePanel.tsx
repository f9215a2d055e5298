import { X } from "lucide-preact";
import { BuddyPanel } from "../../buddy/BuddyPanel";
import { PageConcepts } from "../../concepts/PageConcepts";
import { IconButton } from "../../ui/controls";
import { type Panel, useReading } from "../reading";
import { useFocus } from "../useFocus";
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
  const panel = useFocus();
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
