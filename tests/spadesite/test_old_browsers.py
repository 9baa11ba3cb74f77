"""The styles and scripts use nothing that Safari lacks in iOS 16.0. No browser so old runs here, so they are read.

Before adding a word to `KNOWN`, look up its support on MDN. What is newer goes inside `@supports`, after a fallback.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
KNOWN = {
    "property": """-webkit-tap-highlight-color -webkit-text-size-adjust -webkit-user-select accent-color align-content
        align-items align-self animation animation-delay animation-play-state aspect-ratio background border
        border-bottom border-bottom-color border-collapse border-color border-left border-radius border-style
        border-top border-top-color border-top-width border-width bottom box-shadow box-sizing break-after
        break-before break-inside clear clip-path color color-scheme column-gap columns container content cursor display
        dominant-baseline fill filter flex flex-basis flex-direction flex-wrap float font font-family font-size
        font-style font-variant-numeric font-weight gap grid-area grid-auto-flow grid-column grid-row grid-template
        grid-template-columns height inset inset-block justify-content justify-items justify-self left line-height
        list-style list-style-type margin margin-block margin-bottom margin-inline margin-left margin-right margin-top
        max-height max-width min-height min-width object-fit opacity order outline outline-offset overflow
        overflow-wrap overflow-x overflow-y padding padding-block padding-bottom padding-inline padding-left
        padding-right padding-top place-content place-items pointer-events position right rotate row-gap scale stroke
        stroke-dasharray stroke-linecap stroke-linejoin stroke-width text-align text-anchor text-decoration
        scroll-margin-bottom scroll-margin-top
        text-overflow text-underline-offset top touch-action transform-origin transition translate user-select
        vector-effect vertical-align visibility white-space width word-break z-index""",
    "function": """attr brightness calc clamp conic-gradient env grayscale inset linear-gradient max min minmax
        radial-gradient repeat repeating-linear-gradient rgb rotate scale translate url var""",
    "selector": """active after backdrop before checked disabled empty file-selector-button first-child first-of-type
        focus focus-visible focus-within has hover is last-child last-of-type marker not nth-child nth-of-type
        only-child only-of-type placeholder root target where""",
    "at-rule": "container font-face keyframes media page",
    "unit": "ch cm cqh cqmin cqw deg dvh em fr mm pt px rem s svh turn vh vw",
}
FINDERS = {
    "property": r"[{;]\s*(-?[a-z][a-z-]*)\s*:(?=[^{}]*[;}])(?![^;}]*\{)",
    "function": r"(?<![\w:-])([a-z][a-z-]*)\(",
    "selector": r":(?<!: )([a-z][a-z-]*)(?=[^;{}]*\{)",
    "at-rule": r"@([a-z-]+)",
    "unit": r"(?<![\w#-])-?\d*\.?\d+([a-z]+)\b",
}
NEWER_CSS = {
    "nesting": r"&|(?:^|[{};])\s*[^@\s{};][^{};]*\{[^{}]*\{",
    "a range, or `or`, in a media query": r"@media[^{]*(?:[<>=]| or )",
    "a style query": r"@container[^{]*style\(",
    "a relative colour": r"\(from ",
    "a newer value": r"\bsubgrid\b|allow-discrete|: safe |display: \w+ \w+;|\bcontent: [^;]*\" / ",
    "a line's style in text-decoration": r"text-decoration: [^;\s]+ [^;]",
    "user-select with no prefix before it": r"(?<!-webkit-user-select: none; )(?<!-)user-select",
}
NEWER_JS = r"""
    \.(toSorted|toReversed|toSpliced|groupBy|fromAsync|withResolvers|isWellFormed|toWellFormed|union|intersection
      |difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom|toArray|toBase64|fromBase64|toHex|fromHex
      |getOrInsert|checkVisibility|showPopover|hidePopover|togglePopover|requestClose|startViewTransition|moveBefore
      |setHTMLUnsafe|parseHTMLUnsafe|getHTML|computedStyleMap|attachInternals|showPicker|requestFullscreen|vibrate)\(
    | \b(Promise\.try|RegExp\.escape|AbortSignal\.any|URL\.canParse|URL\.parse|Response\.json|screen\.orientation
      |requestIdleCallback|Temporal|Iterator|OffscreenCanvas|CompressionStream|adoptedStyleSheets|scrollend)\b
    | \.(keys|values|entries)\(\)\.\w+  # an iterator's helpers
    | \bnavigator\.(wakeLock|userActivation)\.  # these may be used with ?.
    | \(\?<[=!] | \bstatic\s*\{ | \bwith\s*\{\s*type | new\ FormData\([^)]*,
"""
NEWER_HTML = (
    r"""\s(popover|popovertarget|commandfor|closedby|shadowrootmode)[\s=>]|<search\b|<details[^>]* name=|importmap"""
)


def newer_css(css):
    css = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/|url\(\"[^\"]*\"\)", "", css, flags=re.DOTALL))
    css = re.sub(r"@supports [^{]*\{(?:[^{}]*\{[^{}]*\})* ?\}", "", css)
    found = {
        word for kind, finder in FINDERS.items() for word in set(re.findall(finder, css)) - set(KNOWN[kind].split())
    }
    return found | {name for name, pattern in NEWER_CSS.items() if re.search(pattern, css)}


def newer_js(script):
    return {found[0] for found in re.finditer(NEWER_JS, script, re.VERBOSE)}


def newer_html(html):
    return {found[0] for found in re.finditer(NEWER_HTML, html)}


@pytest.mark.parametrize(
    ("files", "newer"),
    [
        ("static/css/**/*.css", newer_css),
        ("static/js/**/*.js", newer_js),
        ("templates/**/*.js", newer_js),
        ("templates/**/*.html", newer_html),
    ],
)
def test_nothing_is_too_new_for_ios_16(files, newer):
    found = {path.relative_to(ROOT): newer(path.read_text()) for path in ROOT.glob(files)}
    assert found
    assert {path: features for path, features in found.items() if features} == {}


@pytest.mark.parametrize(
    ("newer", "source"),
    [
        (newer_css, "p { color: light-dark(#000, #fff); }"),
        (newer_css, "p { color: color-mix(in srgb, red, blue) }"),
        (newer_css, "p { margin: 0; a { color: red; } }"),
        (newer_css, "@media (hover: hover) { p { a { color: red; } } }"),
        (newer_css, "p { text-wrap: balance; }"),
        (newer_css, "p { height: 2lh; }"),
        (newer_css, "input:user-invalid { color: red; }"),
        (newer_css, "@starting-style { p { opacity: 0; } }"),
        (newer_css, "@media (width < 600px) { p { margin: 0; } }"),
        (newer_js, "cards.toSorted()"),
        (newer_js, "navigator.wakeLock.request()"),
        (newer_js, "/(?<=a)b/.test(text)"),
        (newer_html, "<div popover>"),
    ],
)
def test_what_is_too_new_is_noticed(newer, source):
    assert newer(source)
