"""Read exports of a life, such as calendars, mail and statements, as records."""
