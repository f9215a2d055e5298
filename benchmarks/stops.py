"""How well sentence ends are restored to captions that have lost their stops and capitals.

Each punctuated English transcript is stripped, and cut again into cues of seven words as automatic
captions are. Its own stops are the labels. Each cue keeps the time at which its first word is said.
"""

import re
from itertools import accumulate, pairwise

from benchmarks.harness import arguments
from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.transcript.captions import Caption, read_captions
from buddy_ingest.parsing.transcript.sentences import restore_sentences
from buddy_ingest.parsing.transcript.speech import timed_words

CUE_WORDS = 7


def ends(sentences):
    return set(list(accumulate(len(each.words) for each in sentences))[:-1])


def stripped(words):
    texts = [re.sub(r"[^\w'-]", "", word.text.lower()) or "_" for word in words]
    times, cue = [], []
    for word in words:
        cue.append(word)
        if word.ends_cue:
            times += [word.start + (word.end - word.start) * n / len(cue) for n in range(len(cue))]
            cue = []
    times.append(words[-1].end)
    cuts = [*range(0, len(words), CUE_WORDS), len(words)]
    return [Caption(times[a], times[b], [" ".join(texts[a:b])]) for a, b in pairwise(cuts)]


def main():
    for path in sorted(arguments(__doc__).data.glob("*.en.srt")):
        words = timed_words(read_captions(decode(path.read_bytes()).text).captions)
        original, is_bare = restore_sentences(words)
        if not is_bare:
            wanted, found = ends(original), ends(restore_sentences(timed_words(stripped(words)))[0])
            right = len(wanted & found)
            print(
                f"{path.name}: {right} of {len(wanted)} ends found; {right} of {len(found)} right"
            )


if __name__ == "__main__":
    main()
