import { useQuery } from "@tanstack/preact-query";
import { documents } from "../api/queries";

interface DocumentChoiceProps {
  chosen?: string;
  choose: (id?: string) => void;
}

/** Narrows a view to one document, where there are several. */
export function DocumentChoice({ chosen, choose }: DocumentChoiceProps) {
  const docs = useQuery(documents).data?.filter((doc) => doc.kind !== "log") ?? [];
  if (docs.length < 2 && !chosen) return null;
  return (
    <select
      aria-label="Document"
      value={chosen ?? ""}
      onChange={({ currentTarget }) => choose(currentTarget.value || undefined)}
    >
      <option value="">All documents</option>
      {docs.map((doc) => (
        <option key={doc.id} value={doc.id}>
          {doc.title}
        </option>
      ))}
    </select>
  );
}
