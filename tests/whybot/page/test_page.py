import gzip
import os
import shutil

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from examples import MARKUP
from playwright.sync_api import expect, sync_playwright

from whybot.casework.amendments import amend
from whybot.http.api import PAGE

PHONE = {"width": 360, "height": 640}
expect.set_options(timeout=20_000)

pytestmark = pytest.mark.any_database


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, server, shop):
    """Pages that must raise no error, break no policy, and load nothing from a third party."""
    contexts, faults, own = [], [], (server.home.address, shop.origin, "blob:")

    def make(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def embed(server, shop):
    def visit(page, token, origin=shop.origin):
        address = server.home.address
        shop.policy = f"default-src 'none'; script-src {address}; frame-src {address}; style-src 'self'; "
        shop.policy += "img-src 'self'; require-trusted-types-for 'script'"
        shop.style = "* { font-size: 40px !important; } button, iframe, whybot-chat { display: none !important; }"
        shop.page = f"""<!doctype html><html lang="en"><title>Shop</title><link rel="stylesheet" href="shop.css">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <main><h1>Your application</h1></main><script src="{address}/widget.js" data-token="{token}"></script>"""
        page.goto(origin)
        return page.frame_locator("iframe")

    return visit


def ask(chat, text):
    answers = chat.locator(".chat .answer")
    expect(answers.first).to_be_visible()
    before = answers.count()
    chat.get_by_label("Your question").fill(text)
    chat.get_by_label("Your question").press("Enter")
    expect(answers).to_have_count(before + 1)
    return answers.last


def assert_accessible(page):
    for frame in page.frames:
        frame.evaluate(AXE_SCRIPT)
        found = frame.evaluate("axe.run(document, {iframes: false})")["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []


def test_the_bubble_on_another_site_holds_a_conversation_and_a_review(new_page, embed, server, new_applicant):
    about, page = new_applicant(server.home), new_page()
    chat = embed(page, server.token(*about))
    bubble = page.get_by_role("button", name="Ask why")
    expect(bubble).to_have_css("font-size", "16px")
    expect(page.get_by_role("heading")).to_have_css("font-family", '"Times New Roman"')
    bubble.click()
    answer = chat.locator(".answer").last
    expect(answer).to_contain_text(f"Application {about[1]} was declined by our scoring model")
    expect(answer).to_have_css("font-size", "16px")

    ask(chat, "why was i turned down")
    expect(answer.locator("li strong").first).to_have_text("Debt-to-income ratio, 48%")
    expect(answer.locator(".bar").first).to_contain_text("very important, and very unfavourable")
    member = answer.locator(".members").get_by_text("Loan amount: £18,000")
    expect(member).to_be_hidden()
    answer.locator("summary", has_text="Affordability").click()
    expect(member).to_be_visible()
    chat.get_by_role("button", name="Why not approved?").click()
    expect(answer.locator("figure")).to_contain_text("Towards “declined”")
    expect(ask(chat, "did my debt ratio matter").locator(".key")).to_have_text(
        ["◆ Yours: 48%, giving 42% Approved from 70%"]
    )
    expect(ask(chat, "what if my DTI was 30")).to_contain_text("would be approved")
    expect(ask(chat, "that is wrong, my income is 52000. I want a person")).to_contain_text("opened a review")
    assert_accessible(page)

    desk = new_page()
    desk.goto(server.home.link(server.home.log.credentials.new_key("staff")))
    desk.get_by_role("button", name="Reviews").click()
    assert "token" not in desk.url
    desk.get_by_role("button", name=" ".join(about)).click()
    expect(desk.locator("blockquote")).to_contain_text("yearly income to £52,000 (on record: £42,000)")
    desk.get_by_text("The conversation", exact=True).click()
    expect(desk.locator(".said")).to_contain_text("what if my DTI was 30")
    desk.get_by_label("The decision is changed").check()
    desk.get_by_label("Note").fill("Approved on the corrected income.")
    assert_accessible(desk)
    desk.get_by_role("button", name="Close the review").click()
    expect(desk.locator(".closed")).to_contain_text("The decision is changed")

    # A site makes a new token for each visit, and the history is still there.
    chat = embed(page, server.token(*about))
    bubble.click()
    expect(chat.locator(".question")).to_have_count(5)
    expect(answer).to_contain_text("changed the decision. They wrote: “Approved on the corrected income.”")
    with page.expect_download() as download:
        chat.get_by_role("button", name="Download").click()
    transcript = download.value.path().read_text(encoding="utf-8")
    assert "why was i turned down" in transcript
    assert "- Debt-to-income ratio, 48% (typical" in transcript

    # An amendment is news on the next visit, and only on that one.
    amend(server.home, *about, {}, "approved", "an underwriter")
    for _ in range(2):
        chat = embed(page, server.token(*about))
        bubble.click()
        expect(answer).to_contain_text(f"An underwriter approved application {about[1]}")
        expect(chat.locator(".chat .answer")).to_have_count(8)


def test_a_site_that_is_not_listed_cannot_embed_it(browser, embed, server, shop):
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_console_message(lambda line: "WHYBOT_ORIGINS" in line.text):
            embed(page, server.token("exam", "low"), shop.origin.replace("localhost", "127.0.0.1"))
        expect(page.get_by_role("button")).to_have_count(0)


def test_the_keyboard_alone_works_it_on_a_dark_phone(new_page, embed, server, new_applicant):
    page = new_page(viewport=PHONE, color_scheme="dark")
    chat = embed(page, server.token(*new_applicant(server.home)))
    expect(page.get_by_role("button", name="Ask why")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(chat.get_by_role("button", name="What can I ask?")).to_be_visible()
    expect(chat.get_by_label("Your question")).to_be_focused()
    page.keyboard.type("did my housing matter\n")
    expect(chat.locator(".levels .bar")).to_have_count(4)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(chat.locator(".question").last).to_contain_text("How close was it?")
    expect(chat.locator(".answer")).to_have_count(3)
    assert chat.locator(".scroller").evaluate("one => one.scrollWidth") <= PHONE["width"]
    expect(chat.locator("body")).to_have_css("background-color", "rgb(21, 23, 26)")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Ask why")).to_be_focused()


def test_a_retry_after_a_lost_answer_does_not_ask_twice(page, server, new_applicant):
    page.goto(server.home.link(server.token(*new_applicant(server.home))))
    ask(page, "what was the goal")
    held = []
    page.route("**/api/chat", lambda route: (route.fetch(), held.append(route)), times=1)
    page.get_by_label("Your question").fill("why?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Working it out…")
    while not held:
        page.wait_for_timeout(20)
    held[0].abort()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".answer").last).to_contain_text("keep customers out of problem debt")
    page.reload()
    expect(page.locator(".question p")).to_have_text(["what was the goal", "why?"])


def test_a_question_that_a_reload_interrupts_is_taken_up_once(page, server, new_applicant):
    page.goto(server.home.link(server.token(*new_applicant(server.home))))
    ask(page, "what was the goal")
    page.route("**/api/chat", lambda route: route.abort(), times=1)
    page.get_by_label("Your question").fill("why?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    for _ in range(2):
        page.reload()
        expect(page.locator(".answer").last).to_contain_text("keep customers out of problem debt")
        expect(page.locator(".question p")).to_have_text(["what was the goal", "why?"])


def test_a_new_token_leaves_nothing_of_the_last_person(page, embed, server, new_applicant):
    first, second = new_applicant(server.home), new_applicant(server.home)
    chat = embed(page, server.token(*first))
    page.get_by_role("button", name="Ask why").click()
    ask(chat, "why")
    page.evaluate("token => (whybot.close(), whybot.setToken(token))", server.token(*second))
    expect(chat.locator(".answer")).to_have_count(0)
    page.get_by_role("button", name="Ask why").click()
    expect(chat.locator(".answer")).to_contain_text(f"Application {second[1]}")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "desktop"])
def test_staff_sign_in_find_a_decision_and_ask_about_it(new_page, server, viewport):
    page = new_page(viewport=viewport)
    page.goto(server.home.address)
    page.get_by_label("Staff key").fill(server.home.log.credentials.new_key("staff"))
    page.keyboard.press("Enter")
    page.get_by_label("Decider").select_option("demo-loans")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(50)
    page.get_by_label("Decision or subject id").fill("c-1017")
    page.get_by_label("Result").select_option(label="declined")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert page.locator(".panel").evaluate("one => one.scrollWidth <= one.clientWidth")
    assert_accessible(page)
    page.get_by_role("button", name="Ask about 1042").click()
    expect(page.locator(".answer").last).to_contain_text("Application 1042 was declined")
    expect(ask(page, "why")).to_contain_text("importance 0.")
    page.reload()
    expect(page.locator(".question")).to_have_count(1)
    page.get_by_role("button", name="Sign out").click()
    page.reload()
    expect(page.get_by_label("Staff key")).to_be_visible()


def test_markup_in_data_and_questions_stays_text(page, server):
    page.goto(server.home.link(server.token("gate", "V1")))
    expect(ask(page, "why").locator("li strong")).to_have_text(f"Referrer, {MARKUP}")
    expect(ask(page, "did the referrer matter").locator(".key")).to_contain_text(MARKUP)
    ask(page, MARKUP)
    expect(page.locator(".question p").last).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_link_that_has_expired_or_is_revoked_midway_says_so(page, server, new_applicant):
    about = new_applicant(server.home)
    page.goto(server.home.link(server.token(*about)))
    ask(page, "why")
    server.home.log.credentials.revoke_links(server.home.decision(*about))
    page.get_by_role("button", name="Why now?").click()
    expect(page.get_by_role("alert")).to_contain_text("This link has expired")
    page.goto("about:blank")
    page.goto(server.home.link(server.token(*about, days=-1)))
    expect(page.get_by_role("alert")).to_contain_text("This link has expired")


def test_all_of_the_page_is_under_50_kb_gzipped():
    assert sum(len(gzip.compress(path.read_bytes())) for path in PAGE.iterdir()) < 50_000
