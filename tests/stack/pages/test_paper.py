"""A hall's pages, as Chromium prints them."""

import re


def sheets_of_paper(page, tournament, what):
    """On Letter and on A4, whether each is turned sideways."""
    page.goto(f"/tournaments/{tournament}/print/{what}/")
    sizes = (re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(format=paper)) for paper in ("Letter", "A4"))
    return [["wide" if float(width) > float(height) else "tall" for width, height in pages] for pages in sizes]


def test_the_fullest_pages_fit_both_letter_and_a4(embedded, visitors):
    knockout, *wordy = embedded.console.within("tests.leagues.tournaments.hall.papers").crowded_halls()
    page = visitors.arrive(embedded)
    assert sheets_of_paper(page, knockout, "bracket") == [["wide", "wide"]] * 2
    for tournament in wordy:
        assert sheets_of_paper(page, tournament, "rules") == [["tall"]] * 2
