"""Text on its way into a spreadsheet."""


def inert(text: str) -> str:
    """`text`, marked with an apostrophe if a spreadsheet would otherwise run it as a formula."""
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text
