"""What one file may hold. Each is far beyond real use, and is checked before the work is done."""

MAX_PAGES = 20_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_NESTING = 200

# Life logs. The records of one file are all in memory at once.
MAX_FILE_RECORDS = 500_000
MAX_RECORD_NESTING = 32
# Of a row of a table, and of a record's fields other than its text.
MAX_RECORD_CHARS = 100_000
MAX_MAIL_CONTAINERS = 100
# A few lines of a calendar can ask for any number of repeats, or for a search that finds none.
MAX_EVENT_REPEATS = 5000
MAX_FILE_REPEATS = 200_000
MAX_REPEAT_STEPS = 1_000_000
