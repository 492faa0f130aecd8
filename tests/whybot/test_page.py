import os
import shutil

import pytest
from examples import MARKUP
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def ask(page, text):
    page.get_by_label("Your question").fill(text)
    page.keyboard.press("Enter")


def test_a_link_opens_on_its_decision_and_holds_a_conversation(page, server):
    page.goto(server.home.link(server.token("demo-loans", "1042")))
    answer = page.locator(".answer").last
    expect(answer).to_contain_text("Application 1042 was declined")
    ask(page, "why was i turned down")
    expect(answer.locator("li strong").first).to_have_text("Debt-to-income ratio, 48%")
    page.get_by_role("button", name="What was the goal?").click()
    expect(answer).to_contain_text("The goal was")
    ask(page, "why?")
    expect(answer).to_contain_text("a wider goal")


def test_markup_in_data_and_questions_stays_text(page, server):
    page.goto(server.home.link(server.token("gate", "V1")))
    page.get_by_role("button", name="Why this decision?").click()
    expect(page.locator(".answer li strong")).to_have_text(f"Referrer, {MARKUP}")
    ask(page, MARKUP)
    expect(page.locator(".question").last).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_an_expired_link_says_so(page, server):
    page.goto(server.home.link(server.token("exam", "low", days=-1)))
    expect(page.get_by_role("status")).to_contain_text("expired")
