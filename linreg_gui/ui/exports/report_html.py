"""The report as one HTML file, which runs nothing and fetches nothing."""

from base64 import b64encode
from html import escape

from linreg_gui.storage.exports.report import Block, Plots, Report, Table, Text
from linreg_gui.ui.exports.picture import PAPER, TYPEFACES, Chart, to_svg
from linreg_gui.ui.exports.typesetting import BOX_PADDING, CELL_PADDING, LOOKS, WIDTH, Charts

_TAGS = {"title": "h1", "heading": "h2"}
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def report_html(report: Report, charts: Charts) -> bytes:
    blocks = [*report.blocks, Text(report.footer, "small")]
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(report.title)}</title>\n<style>\n{_style_sheet()}\n</style>\n</head>\n<body>",
        *(_block(block, charts) for block in blocks),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines).encode()


def _style_sheet() -> str:
    line, warning = PAPER.colour("line").name(), PAPER.colour("warning").name()
    rules = [
        f"body {{ max-width: {WIDTH}px; margin: 32px auto; padding: 0 16px; background: white;"
        f" font-family: {TYPEFACES}; line-height: 1.25; overflow-wrap: anywhere }}",
        "table { width: 100%; margin-top: 6px; border-collapse: collapse; table-layout: fixed }",
        f"td, th {{ padding: {CELL_PADDING}px 8px {CELL_PADDING}px 0; text-align: left;"
        f" vertical-align: baseline; border-bottom: 1px solid {line} }}",
        ".figures :is(td, th):not(:first-child) { text-align: right; padding-right: 0 }",
        f".warning {{ padding: {BOX_PADDING}px; background: {warning}; white-space: pre-line }}",
        ".plots { display: flex; justify-content: space-between; gap: 16px; margin-top: 16px }",
        "img { min-width: 0; max-width: 100% }",
        "h2 { break-after: avoid } tr { break-inside: avoid }",
        "@page { margin: 13mm } @media print { body { margin: 0 auto; padding: 0 } }",
    ]
    rules += [
        f".{style} {{ font-size: {look.size}px; color: {PAPER.colour(look.role).name()};"
        f" font-weight: {600 if look.bold else 400}; margin: {look.above}px 0 0 }}"
        for style, look in LOOKS.items()
    ]
    return "\n".join(rules)


def _block(block: Block, charts: Charts) -> str:
    match block:
        case Text():
            return _element(_TAGS.get(block.style, "p"), block)
        case Plots():
            return f'<div class="plots">{"".join(map(_image, charts[block.kind]))}</div>'
        case Table():
            return _table(block)


def _element(tag: str, text: Text) -> str:
    return f'<{tag} class="{text.style}">{escape(text.text)}</{tag}>'


def _table(table: Table) -> str:
    rows = [[_element("th", Text(heading, "small")) for heading in table.headings]]
    rows += [[_element("td", cell) for cell in row] for row in table.rows]
    return "\n".join(
        [
            '<table class="figures">' if table.figures else "<table>",
            "".join(f'<col style="width: {width:.1%}">' for width in table.widths),
            *(f"<tr>{''.join(row)}</tr>" for row in rows if row),
            "</table>" + _element("p", Text(table.footnote, "small")) * bool(table.footnote),
        ]
    )


def _image(chart: Chart) -> str:
    """As an image of its own: inline, the ids within one SVG would clash with the next one's."""
    source = f"data:image/svg+xml;base64,{b64encode(to_svg(chart)).decode()}"
    return f'<img alt="{escape(chart.title)}" width="{chart.size[0]}" src="{source}">'
