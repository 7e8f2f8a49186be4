"""Redraw the gallery by running the code on its page: python docs/make_gallery.py"""

import re
from contextlib import chdir
from pathlib import Path

DOCS = Path(__file__).resolve().parent


def main() -> None:
    page = (DOCS / "gallery.md").read_text(encoding="utf-8")
    folder = DOCS / "gallery"
    folder.mkdir(exist_ok=True)
    with chdir(folder):
        exec("\n".join(re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)), {})
    print(f"Drew the pictures in {folder}")


if __name__ == "__main__":
    main()
