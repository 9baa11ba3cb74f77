"""Draws the pictures that links unfurl to, from the site's own cards: python -m tests.preview_pictures

They have no words, so they suit any name and language. What matters is in the middle, as some messengers crop to a
square. Flat colors and a small palette keep the files small.
"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.stack.harness.browser import chromium

STATIC = Path(__file__).parents[1] / "static"
GOLD, NIGHT, PAPER = "#f2c55c", "#0f2a1f", "#fffefb"
FELT = f"""<rect width="1200" height="630" x="-600" y="-315" fill="{NIGHT}"/>
    <rect x="-570" y="-289" width="1140" height="578" rx="250" fill="#14603f" stroke="#0e4a31" stroke-width="14"/>
    <rect x="-536" y="-255" width="1072" height="510" rx="216" fill="#186c48" stroke="{GOLD}" stroke-opacity=".4"
        stroke-width="2"/>"""


def card(name, x, y, width, turn=0, wins=False):
    ring = f'<rect x="-3" y="-3" width="106" height="146" rx="10" fill="{GOLD}"/>' if wins else ""
    return f"""<g transform="translate({x} {y}) rotate({turn}) scale({width / 100}) translate(-50 -70)">
        <rect x="-1.5" y="1" width="102" height="142" rx="8" opacity=".25"/>{ring}
        <use href="#card-{name}" width="100" height="140"/></g>"""


def fan(names, x, y, width, step, turn=0):
    names, reach = names.split(), 2.6 * width
    cards = "".join(
        f'<g transform="rotate({(at - (len(names) - 1) / 2) * step} 0 {reach})">{card(name, 0, 0, width)}</g>'
        for at, name in enumerate(names)
    )
    return f'<g transform="translate({x} {y}) rotate({turn})">{cards}</g>'


def icon(name, x, y, size, color=GOLD):
    return f'<use href="#{name}" x="{x - size / 2}" y="{y - size / 2}" width="{size}" height="{size}" color="{color}"/>'


def table():
    backs = "back " * 5
    hands = fan(backs, -405, 0, 104, 8, turn=90) + fan(backs, 405, 0, 104, 8, turn=-90)
    book = card("KH", 0, -108, 165, 3) + card("QH", -165, 0, 165, -8) + card("AH", 165, 0, 165, 8)
    return hands + book + card("AS", 0, 108, 165, -2, wins=True)


def tournament():
    bracket = f"""<path d="M-400-110H-280V110H-400M-280 0H-170M400-110H280V110H400M280 0H170" fill="none"
        stroke="{GOLD}" stroke-width="6" stroke-linejoin="round"/>"""
    corners = zip(("AS", "KH", "QD", "JC"), (-385, -385, 385, 385), (-100, 100, -100, 100), strict=True)
    medal = f'<circle r="180" fill="{NIGHT}" stroke="{GOLD}" stroke-width="8"/>'
    return bracket + "".join(card(*corner, 116) for corner in corners) + medal + icon("trophy", 0, 4, 240)


def replay():
    book = "".join(
        card(name, 190 * at - 285, -85, 168, wins=name == "2S") for at, name in enumerate(["JD", "KD", "2S", "AD"])
    )
    line = f"""<path d="M-360 82H360" stroke="{NIGHT}" stroke-width="12" stroke-linecap="round"/>
        <path d="M-360 82H95" stroke="{GOLD}" stroke-width="12" stroke-linecap="round"/>
        <circle cx="95" cy="82" r="17" fill="{PAPER}"/><circle cy="172" r="58" fill="{GOLD}"/>"""
    onward = icon("step", 125, 172, 64, PAPER) + icon("to-end", 225, 172, 64, PAPER)
    return book + line + icon("play", 0, 172, 68, NIGHT) + onward + f'<g transform="scale(-1 1)">{onward}</g>'


def daily():
    hands = fan("back " * 4, -290, 20, 170, 9, turn=-14) + fan("back " * 4, 290, 20, 170, 9, turn=14)
    page = f"""<rect x="-185" y="-186" width="370" height="398" rx="30" opacity=".25"/>
        <rect x="-180" y="-190" width="360" height="392" rx="28" fill="{PAPER}"/>
        <path d="M-180-95V-162a28 28 0 0 1 28-28H152a28 28 0 0 1 28 28V-95Z" fill="{GOLD}"/>
        <path d="M-95-212V-160M95-212V-160" stroke="{NIGHT}" stroke-width="24" stroke-linecap="round"/>"""
    return hands + page + icon("suit-S", 0, 52, 230, NIGHT)


def main():
    sprites = "".join((STATIC / name).read_text() for name in ("cards/deck.svg", "icons.svg"))
    pictures = {"site": fan("TS JS QS KS AS", 0, -28, 256, 10)}
    pictures |= {draw.__name__: draw() for draw in (table, tournament, replay, daily)}
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        for name, shapes in pictures.items():
            page.set_content(f'<body style="margin: 0"><svg viewBox="-600 -315 1200 630">{FELT}{shapes}</svg>{sprites}')
            picture = Image.open(BytesIO(page.screenshot())).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
            picture.save(STATIC / f"app/previews/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
