import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { search } from "../api/queries";
import type { Hit } from "../api/types";
import { place } from "../format";
import { RecordLine } from "../memory/records";
import { spotOf } from "../reader/reading";
import { reading } from "../route";
import { Link } from "../ui/controls";
import { Empty, Loaded, Warnings } from "../ui/states";
import { useSettled } from "../ui/useSettled";

const TYPING_MS = 200;
const SNIPPET_CHARS = 280;
const MIN_LETTERS = 3;

export function SearchResults({ query }: { query: string }) {
  const asked = useSettled(query, TYPING_MS);
  const found = useQuery({ ...search(asked), placeholderData: keepPreviousData });
  return (
    <Loaded query={found}>
      {({ results, warnings }) => (
        <section aria-label="Search results">
          {results.length === 0 && <Empty>Nothing in your library matches “{asked}”.</Empty>}
          <ol class="hits">
            {results.map((hit) =>
              "item" in hit ? (
                <RecordLine key={hit.ref.memory_id} hit={hit} />
              ) : (
                <Result
                  key={`${hit.ref.document_id} ${hit.ref.page} ${hit.start}`}
                  hit={hit}
                  words={wordsOf(asked)}
                />
              ),
            )}
          </ol>
          <Warnings of={warnings} />
        </section>
      )}
    </Loaded>
  );
}

function Result({ hit, words }: { hit: Hit; words: RegExp }) {
  // The spans count code points, as Python does.
  const letters = [...hit.text];
  const sentences = hit.sentences.map(([start, end]) => letters.slice(start, end).join(""));
  const merit = (text: string) => new Set(text.toLowerCase().match(words)).size;
  const quote = sentences.toSorted((a, b) => merit(b) - merit(a))[0] ?? hit.text;
  const rest = hit.text.slice(hit.text.indexOf(quote));
  const snippet =
    rest.length > SNIPPET_CHARS
      ? `${rest.slice(0, SNIPPET_CHARS).replace(/ \S{0,20}$/, "")} …`
      : rest;
  const to = reading(hit.ref.document_id, { spot: spotOf(hit.ref), quote, from: "the search" });
  return (
    <li>
      <Link to={to}>
        <strong>{hit.section || hit.ref.title}</strong>
        <span class="muted">{place(hit.ref)}</span>
        <span class="prose">
          {snippet.split(words).map((piece, n) => (n % 2 ? <mark key={n}>{piece}</mark> : piece))}
        </span>
      </Link>
    </li>
  );
}

/** A pattern for the query's words, with one group. Being only letters, they need no escaping. */
function wordsOf(query: string): RegExp {
  const segments = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(query)];
  const words = segments
    .flatMap(({ segment }) => segment.match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => word.length >= MIN_LETTERS || /\p{sc=Han}/u.test(word))
    .filter((word) => !/^(the|and|what|how|why|for|are|does)$/i.test(word))
    .map((word) => (/^[a-z]+$/i.test(word) ? `\\b${word}[a-z]*` : word));
  return new RegExp(`(${words.join("|") || "(?!)"})`, "giu");
}
