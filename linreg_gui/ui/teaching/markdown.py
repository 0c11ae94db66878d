"""Markdown in the app's look. Qt reads it; its own spacing, tables and code are then restyled."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
    QTextTableCellFormat,
)

from linreg_gui.ui.theme import theme

_BODY, _CODE = 14, 13
_HEADINGS = {1: 24, 2: 18}


def set_markdown(document: QTextDocument, text: str) -> None:
    features = QTextDocument.MarkdownFeature
    document.setUndoRedoEnabled(False)
    document.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
    document.setDocumentMargin(theme().px(14))
    document.setIndentWidth(theme().px(24))
    whole = QTextCursor(document)
    whole.beginEditBlock()
    for block in _blocks(document):
        _style_block(block)
        _style_letters(block)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame)
    whole.endEditBlock()


def heading_position(document: QTextDocument, anchor: str) -> int:
    """How far down the heading is that GitHub would give this `anchor`; 0 if there is none."""
    for block in _blocks(document):
        name = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
        if block.blockFormat().headingLevel() and name == anchor:
            return round(document.documentLayout().blockBoundingRect(block).top())
    return 0


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return (document.findBlockByNumber(number) for number in range(document.blockCount()))


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _style_block(block: QTextBlock) -> None:
    look, cursor, style = theme(), QTextCursor(block), block.blockFormat()
    above, below = 0, 3 if block.textList() else 9
    if style.headingLevel():
        above = 16 if block.blockNumber() else 0
    elif cursor.currentTable():
        below = 0
    elif _is_code(block):
        below = 0 if _is_code(block.next()) else 10
        style.setBackground(look.colour("faint"))
        style.setNonBreakableLines(False)
    style.setTopMargin(look.px(above))
    style.setBottomMargin(look.px(below))
    if not _is_code(block):
        style.setLineHeight(look.px(3), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.setBlockFormat(style)


def _style_letters(block: QTextBlock) -> None:
    look, level, cursor = theme(), block.blockFormat().headingLevel(), QTextCursor(block)
    for run in block.textFormats():
        style = QTextCharFormat(run.format)
        is_code = style.fontFixedPitch() or _is_code(block)
        if is_code:
            fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            style.setFontFamilies([fixed.family()])
        size = _HEADINGS.get(level, _BODY) if level or not is_code else _CODE
        for stale in (QTextFormat.Property.FontSizeAdjustment, QTextFormat.Property.FontPointSize):
            style.clearProperty(stale)
        style.setProperty(QTextFormat.Property.FontPixelSize, look.px(size))
        if style.fontWeight() > QFont.Weight.Normal:
            style.setFontWeight(QFont.Weight.DemiBold)
        if style.isAnchor():
            style.setForeground(look.colour("model"))
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(style)


def _style_table(table: QTextTable) -> None:
    look, style = theme(), table.format()
    style.setBorder(0)
    style.setBorderCollapse(True)
    style.setCellSpacing(0)
    style.setBottomMargin(look.px(12))
    table.setFormat(style)
    ruled = QTextTableCellFormat()
    ruled.setPadding(look.px(4))
    ruled.setRightPadding(look.px(14))
    ruled.setBottomBorder(1)
    ruled.setBottomBorderStyle(style.BorderStyle.BorderStyle_Solid)
    ruled.setBottomBorderBrush(look.colour("line"))
    for row in range(table.rows()):
        for column in range(table.columns()):
            table.cellAt(row, column).setFormat(ruled)
