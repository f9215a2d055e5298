"""Words of general English that shape a phrase. No list here belongs to a subject."""

from buddy_shared.text.terms import singular


def keys(words: str) -> frozenset[str]:
    return frozenset(map(singular, words.split()))


ARTICLES = keys("a an the")
DETERMINERS = ARTICLES | keys("any each every its our their this these your another some no")
PREPOSITIONS = keys("""
    about above across after against along among around as at before behind below beside between
    beyond by despite during except for from in inside into like near of off on onto out outside
    over per since than through throughout thru to toward towards under unlike until up upon
    versus via vs with within without
""")
BEFORE_A_VERB = keys("""
    can cannot could may might must shall should will would i we you they he she it who which to
    not
""")
ORDINALS = keys("first second third fourth fifth")
COPULAS = keys("is are was were be been being")

_OTHER_FUNCTION_WORDS = keys("""
    again ago all almost alone already also although always am and anyone anything anyway aren
    away back because both but cf couldn did didn do does doesn doing don done down eg either else
    enough et al etc even ever everyone everything far few fewer further had has have having hence
    her here him his how however ie if iff indeed instead isn itself just less let ll lot many
    maybe me meanwhile more moreover most much my myself neither never nevertheless next none nor
    nothing now often oh ok okay once one ones only or other others otherwise own perhaps please
    quite rather re same several so someone something sometimes somewhat soon still such that them
    themselves then there thereby therefore those though three thus together too twice two uh um
    unless us ve very wasn well what whatever when whenever where whereas wherever whether while
    whom whose why won wouldn yeah yes yet yourself four five six seven eight nine ten gonna
""")
_PLAIN_VERBS = keys("""
    allow allows allowed appear appeared apply applies applied ask asked assume assumed assuming
    based became become begin began bring called came choose chose chosen come consider considered
    consist contain contained containing define defined denote denoted depend depending describe
    described determine determined discuss discussed exist explain explained find found follow
    followed following gave get getting give given giving go goes going gone got happen happened
    imply implies include included including introduce introduced involve keep kept knew know known
    lie lies lying look looked looking made make making meant need needed obtain obtained occur
    prove proved provide provided put refer referred remain represent represented require required
    said satisfy satisfies saw say see seem seen show showed shown suppose take taken taking tell
    think told took try tried trying understand use used using want wanted went write written wrote
    termed
""")
_PLAIN_ADJECTIVES = keys("""
    able additional bad best better certain corresponding different difficult easier easy entire
    good important interesting last latter former likely little main necessary new particular
    possible previous respective sure useful usual various
""")
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | BEFORE_A_VERB | COPULAS | _OTHER_FUNCTION_WORDS

# Such a word ends a run of content words, unless the author marks the phrase as a term.
STOP_WORDS = FUNCTION_WORDS | _PLAIN_VERBS | _PLAIN_ADJECTIVES

# What a document calls its own parts.
FURNITURE = keys("""
    abstract acknowledgment acknowledgement answer appendix author background bibliography book
    caution chapter claim conclusion contents copyright corollary definition discussion edition
    eq example exercise fig figure footnote glossary hint introduction lecture lemma lesson note
    objective overview page paper preface preliminaries problem proof proposition question reader
    remark review section step summary theorem tip warning
""")

# Furniture that may also end the name of an idea, as in "Bayes' theorem".
NAMED_RESULTS = keys("lemma problem theorem")

# Nouns that every subject uses and none teaches. Alone, each is a term only where it is defined.
EMPTY_NOUNS = keys("""
    advantage alternative amount application approach aspect basic case change choice component
    context day description detail difference effect end existence fact feature first form future
    goal group idea implementation interpretation issue kind literature matter method notion number
    observation order part past people person place position process purpose range reason region
    relationship rest result second sense situation size sort stuff system task term thing third
    time today topic type variant version way week word work year
""")

# Adjectives that pick out one thing among others, and make no term unless the author says so.
EMPTY_ADJECTIVES = keys("""
    actual arbitrary basic big bigger common complete current distinct existing final general hard
    initial key large larger largest long multiple old original related short simple single small
    smaller smallest special specific strong typical unique whole
""")

# Headings that papers and textbooks share, whatever they are about.
STOCK_HEADINGS = frozenset({
    "case study", "experiment", "experimental result", "experimental setup", "future work",
    "previous work", "related work", "worked example",
})  # fmt: skip

# What follows the name of a data set.
DATA_WORDS = keys("data dataset corpus benchmark")

# A word in the name of a body, a place or a collection of data.
NAMED_THINGS = keys("""
    agency association bureau census center centre college committee company corporation corpus
    council database dataset department foundation inc institute journal laboratory library license
    ltd press project society study survey university
""")

# A word that says nothing of what a text is about.
NO_SUBJECT = STOP_WORDS | FURNITURE | EMPTY_NOUNS | EMPTY_ADJECTIVES

# Everyday pictures that one subject after another borrows, often a family at a time.
BORROWED = keys("""
    tree forest root leaf branch node stem trunk seed kernel shell grow prune parent child sibling
    ancestor descendant family generation head tail body face foot arm skeleton cell flow stream
    source sink channel current pool wave path bridge gate port key window frame table wall floor
    stack chain link net network web thread string loop ring field point line edge
""")
