"""Run the `bjwidgets` command as `python -m bjwidgets`."""

from bjwidgets.cli import main

if __name__ == "__main__":
    main()
