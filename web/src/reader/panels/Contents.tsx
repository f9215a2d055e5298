import { ListChecks } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Outline, Section } from "../../api/types";
import { chaptersOf } from "../../conceptmap/neighbourhood";
import { go, newStay } from "../../route";
import { IconButton } from "../../ui/controls";
import { Empty, Loading } from "../../ui/states";
import { useReading } from "../reading";
import { useSection } from "../useSection";

/** In a long list, only the present chapter shows its sections. */
const MOST_SHOWN_WHOLE = 40;

export function Contents() {
  const reading = useReading();
  const list = useRef<HTMLOListElement>(null);
  const sections = reading.outline.value?.sections;
  const present = useSection();
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [present]);
  const { error } = reading.doc.value;
  if (!sections && error) return <Empty>There are no contents. {error}</Empty>;
  if (!sections) return <Loading>Buddy is reading the file…</Loading>;
  if (sections.length === 0) return <Empty>This document has no headings.</Empty>;

  const top = Math.min(...sections.map((each) => each.level));
  const chapterOf = (at: number) =>
    sections.findLastIndex((each, n) => n <= at && each.level === top);
  const open = present ? chapterOf(sections.indexOf(present)) : -1;
  const isShown = (section: Section, at: number) =>
    sections.length <= MOST_SHOWN_WHOLE || section.level === top || chapterOf(at) === open;
  const isLecture = reading.doc.value.kind === "transcript";
  const starts = chaptersOf(reading.outline.value as Outline);
  const isChapter = ({ title, page }: Section) =>
    starts.some((each) => each.first === page && each.title === title);
  function askIfReady(page: number) {
    reading.keepPlace();
    go({ name: "ready", documentId: reading.id, page, stay: newStay() });
  }
  return (
    <>
      <ol ref={list} class="panel-body contents-list">
        {sections.map(
          (section, at) =>
            isShown(section, at) && (
              <li key={at} style={{ "--depth": section.level - top }}>
                <button
                  type="button"
                  class={section.level === top ? "item chapter" : "item"}
                  aria-current={section === present}
                  onClick={() =>
                    reading.jump({
                      spot: { page: section.page },
                      quote: isLecture || !section.offset ? undefined : section.title,
                    })
                  }
                >
                  <span>{section.title}</span>
                  <span class="muted">{reading.label(section.page)}</span>
                </button>
                {isChapter(section) && (
                  <IconButton
                    icon={ListChecks}
                    label={`Am I ready for “${section.title}”?`}
                    onClick={() => askIfReady(section.page)}
                  />
                )}
              </li>
            ),
        )}
      </ol>
      <button type="button" class="ready-check" onClick={() => askIfReady(reading.page.value)}>
        <ListChecks /> Am I ready for this chapter?
      </button>
    </>
  );
}
