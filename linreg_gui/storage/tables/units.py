"""The units that people type beside a number, or in a row below the header."""

import re

CURRENCY = (
    r"(?:US|AU?|CA?|NZ|HK|R)?\$|[€£¥￥₹₩₽₺₪₫฿]|USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR|SEK|NOK|DKK"
    r"|PLN|BRL|kr\.?|zł|Kč|Rs\.?|元|円"
)
# These change a number's size, so a bare number beside them is on another scale.
SCALES = frozenset({"%", "‰", "k", "K", "M", "bn"})
_MEASURE = (
    r"(?:[nµμumcdhkMG]?(?:mol|Hz|Pa|Wh|eV|cal|bar|[mgsLlNJWVΩ])|[µμmk]A|[kMGT]B|[°º] ?[CF]?|[℃℉㎡]"
    r"|(?i:t|h|hrs?|min|sec|d|yrs?|in|ft|yd|mi|lbs?|oz|ha|gal|bbl|psi|mph|mpg|rpm|pp[mb]|hp|db|pcs"
    r"|mmhg|sq\.? ?(?:ft|m)|kgs?|km|feet|inches|(?:second|minute|hour|day|week|month|year|mile"
    r"|acre|tonne|ton|unit|met(?:re|er)|lit(?:re|er)|gram|kilogram|degree|dollar|euro)s?))[²³]?"
)
UNIT = rf"(?:{CURRENCY}|{_MEASURE}|{'|'.join(sorted(SCALES))})(?:[/·]{_MEASURE}){{0,2}}"
_ALONE = re.compile(
    rf"[(\[].*[)\]]|(?:in |1/)?{UNIT}(?:\^?[23])?|[ACF]|deg ?[CF]"
    r"|(?i:count|percent|celsius|kelvin|thousands|millions|[ymd]{2,4}[-/.][ymd./-]+|hh:mm(?::ss)?)"
)

# No list has every trade's units: Mscf/d, ft TVD, mD, cP, ×10⁶, m3.
_UNIT_LIKE = re.compile(
    r"(?=.{1,16}$)(?:[^(\[]*[/%°º^·×µμ²³⁻$€£].*|[a-z][A-Z][a-z]?|[a-z]{1,2}-?[23]|[-–—])"
)


def is_unit(text: str) -> bool:
    return bool(_ALONE.fullmatch(text.strip()))


def resembles_unit(text: str) -> bool:
    words = text.split()
    if is_unit(text) or _UNIT_LIKE.fullmatch(text.strip()):
        return True
    return len(words) == 2 and is_unit(words[0])
