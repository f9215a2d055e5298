"""Where `buddy` and `python -m buddy_cli` begin."""

import sys

from buddy_shared.importing import lasting_imports


def main() -> None:
    with lasting_imports():
        from buddy_cli.main import app
        from buddy_cli.terminal import complain
        from buddy_shared.errors import BuddyError

    try:
        app(prog_name="buddy")
    except BuddyError as error:
        complain(str(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
