"""The ways in which people save a text, none of which changes what it says."""

SAVINGS = {
    "utf-8": lambda text: text.encode(),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "big-endian utf-16": lambda text: text.encode("utf-16-be"),
    "windows line ends": lambda text: text.replace("\r", "").replace("\n", "\r\n") + "\r\n",
    "old mac line ends": lambda text: text.replace("\r", "").replace("\n", "\r"),
    "empty lines": lambda text: f"\n\n{text}\n\n\n",
    "a title": lambda text: f"Exercise 10.2: X versus O (12 marks)\n{text}",
    "a title apart": lambda text: f"Zoë's box of puzzles, 2024\n\n{text}",
    "a heading": lambda text: f"## Week 3\n\n{text}",
    "comments": lambda text: f"# from the lecture, 1 of 2\n// don't edit\n{text}\n/* the\nend */",
    "a code fence": lambda text: f"Try this [1]:\n\n```text\n{text}\n```\n\nIs it 0 or 1?",
    "typographic quotes": lambda text: text.replace("'", "’").replace('"', "”"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
}
