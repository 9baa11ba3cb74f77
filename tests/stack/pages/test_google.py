from playwright.sync_api import expect

from tests.stack.harness.browser import submit


def test_the_page_policy_lets_a_newcomer_go_to_google_cancel_and_then_register(embedded, google, visitors):
    page = visitors.arrive(embedded)
    page.goto("/accounts/login/?next=/settings/")
    submit(page, "Continue with Google")
    assert page.url.startswith(google.url)
    page.get_by_role("link", name="Cancel").click()
    page.get_by_role("link", name="Back to logging in").click()

    page.get_by_role("button", name="Continue with Google").click()
    page.get_by_role("link", name="Allow").click()
    submit(page, "Register", username="Giovanna")

    page.get_by_role("link", name="Google account").click()
    expect(page.locator("main")).to_contain_text("gia@example.org")
