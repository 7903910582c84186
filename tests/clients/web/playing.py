"""Using the page as a person does: by what it shows."""

from pathlib import Path

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

YOU, FRIEND, AI = "you", "friend", "1"
"""Who may play a seat. The AI is at its lowest level, which is its quickest."""

LOG = ".log > li"
SETTLED = ".table:not([aria-busy=true])"
CONTROLS = f"{SETTLED} button[data-key]:not([aria-disabled], .telling)"
READY = f"{CONTROLS}, .result"


def expect(subject):
    """Playwright's, imported late because only the `ci` tests have it."""
    from playwright.sync_api import expect

    return expect(subject)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_options(page):
    if not page.get_by_role("combobox", name="Clock").is_visible():
        page.get_by_text("Table options").click()


def confirm(page, name):
    button(page.get_by_role("dialog"), name).click()


def resign(page):
    button(page, "Resign").click()
    confirm(page, "Resign")


def give_file(field, name, data):
    field.set_input_files({"name": name, "mimeType": "", "buffer": data})


def start_game(page, title, seats=(YOU, AI), *, name="", pace="Instant", clock="None", **options):
    page.get_by_role("radio", name=title).check()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("combobox", name="Players").select_option(str(len(seats)))
    for seat, kind in enumerate(seats, 1):
        page.get_by_label(f"Who plays seat {seat}").select_option(kind)
    open_options(page)
    page.get_by_role("combobox", name="Clock").select_option(clock)
    for option, value in options.items():
        page.locator(f"select[name={option.replace('_', '-')}]").select_option(value)
    button(page, "Start the game").click()
    page.get_by_label("Pace").select_option(pace)


def is_still_playing(page):
    """Wait until the person may move, or the game is over."""
    page.locator(READY).first.wait_for()
    return not page.locator(".result").count()


def make_a_move(page, chooser, press="click"):
    """Press whatever is highlighted, until that has played a move. A card is claimed as soon as it can be."""
    assert is_still_playing(page)
    lines = page.locator(LOG).count()
    while page.locator(LOG).count() == lines:
        offered = page.locator(".target, .claimable").all() or page.locator(READY).all()
        getattr(chooser.choice(offered), press)()
        if press == "tap" and page.get_by_role("dialog").count():
            confirm(page, "Play it")
            page.locator(LOG).nth(lines).wait_for()
        page.locator(SETTLED).wait_for()


def play_to_the_end(page, chooser):
    while is_still_playing(page):
        make_a_move(page, chooser)


def log(page):
    return page.locator(LOG).all_text_contents()


def download_record(page):
    with page.expect_download() as download:
        button(page, "Download the record").click()
    return Path(download.value.path()).read_text()


def figures(page, heading):
    """One row of the table that has a column for each seat."""
    row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=heading, exact=True))
    row.wait_for()
    return row.get_by_role("cell").all_text_contents()


def review(page, record):
    page.get_by_role("link", name="Review a game").click()
    page.get_by_label("Paste a record").fill(record)
    button(page, "Review").click()


def is_in_sight(page, part):
    """All of it is on the screen, and none of it under the bar."""
    box, bar = part.bounding_box(), page.locator(".bar").bounding_box()
    return bar["y"] + bar["height"] <= box["y"] + 1 and box["y"] + box["height"] <= page.viewport_size["height"]


def fits_its_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
