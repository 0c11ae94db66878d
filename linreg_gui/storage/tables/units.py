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

# No list has every trade's units, but most have a look: Mscf/d, ×10⁶ cells, mD, m3, microstrain.
_UNIT_LIKE = re.compile(
    r"[^(\[]*[%°º^·×µμ²³⁻$€£].*|\w{1,3} ?/.+|[^(\[]+(?:/| per )\w{1,3}|(?!pH)[a-z][A-Z][a-z]?"
    r"|[a-z]{1,2}-?[23]|(?:nano|micro|milli|centi|kilo|mega)[a-z]+|NTU|CFU|PSU|MPN|API|[AI]U|OD"
    r"|(?i:a\.u\.|frac(?:tion)?|ratio|counts|cps|bpm|kips?|knots|atm|rad|psi[ag]|[mk]*(?:scf|stb|boe)"
    r"|bopd|btu|pts|px|deg|volts?|amps?|ohms?|watts?|none|unitless|dimensionless|'?000s?)"
)


def is_unit(text: str) -> bool:
    return bool(_ALONE.fullmatch(text.strip()))


def resembles_unit(text: str) -> bool:
    words = text.split()
    if is_unit(text) or _UNIT_LIKE.fullmatch(text.strip()):
        return True
    return len(words) == 2 and is_unit(words[0])
