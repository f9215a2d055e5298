import type { Citation, Concept } from "../api/types";

/** Where a concept is taught, and the words to mark there. A glossary entry is not the lesson. */
export function lessonOf({ name, ref, definition, definition_ref: defined }: Concept): Citation {
  const taughtThere =
    defined && (defined.document_id !== ref.document_id || defined.page === ref.page);
  return taughtThere ? { ref: defined, quote: definition } : { ref, quote: name };
}

/** A glossary entry starts with its term, which a card already has as its heading. */
export function unheaded(definition: string, name: string): string {
  const head = `${name.toLowerCase()}: `;
  return definition.toLowerCase().startsWith(head) ? definition.slice(head.length) : definition;
}
