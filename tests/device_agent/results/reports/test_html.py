import shutil

import pytest
from playwright.sync_api import expect

from tests.support.records import (
    CONTROLS,
    MARKUP,
    attempt,
    by_model,
    case,
    command,
    drawn,
    look,
    record,
    result,
    step,
    trail,
)


@pytest.fixture
def recorded(log):
    return lambda one, seen=None: record(one, seen=seen or trail(), run_id=log.run_id)


def test_a_failure_opens_on_its_marked_picture_wherever_the_report_is_moved(
    page, report, recorded, home
):
    recorded(result("pass"))
    asked = attempt("error", "rate_limited"), attempt("fail", reply="it shows a map", cost=0.002)
    failed = by_model(*asked, expected="Radio", seen="Map", boxes=((100, 60, 300, 180),))
    failed = recorded(failed, trail(look(drawn("Map"))))
    path = report(
        "html", case("green", "pass"), case("red", "fail", step(result("pass")), step(failed))
    )
    shutil.rmtree(home / "evidence")
    page.goto((path.parent.rename("moved").absolute() / path.name).as_uri())

    expect(page.locator("h1")).to_have_text("1 of 2 tests passed")
    expect(page.locator("h2")).to_have_text(["red", "green"])
    for text in (".expected:text-is('Radio')", ".seen:text-is('Map')", "td:text('it shows a map')"):
        expect(page.locator(text)).to_be_visible()
    expect(page.get_by_text("0.0020 for 2 calls")).to_be_visible()
    picture = page.get_by_alt_text("Judged")
    expect(picture).to_have_js_property("naturalWidth", 400)
    frame, mark = picture.bounding_box(), page.locator(".mark").bounding_box()
    assert (mark["x"] - frame["x"]) / frame["width"] == pytest.approx(0.25, abs=0.01)
    assert (mark["y"] - frame["y"]) / frame["height"] == pytest.approx(0.25, abs=0.01)
    assert mark["width"] / frame["width"] == pytest.approx(0.5, abs=0.01)
    page.get_by_role("button", name="Last pass").click()
    expect(page.get_by_alt_text("Last pass")).to_have_js_property("naturalWidth", 400)
    expect(picture).to_be_hidden()


def test_nothing_is_said_twice_and_a_whole_reply_is_one_click_away(page, report):
    asked = attempt("fail", detail="a map", reply='{"observation": "a map"}', confidence=0.9)
    failed = by_model(asked, seen="no radio", reason="no radio")
    page.goto(report("html", case("red", "fail", step(failed))).as_uri())
    expect(page.locator("dd:text-is('no radio')")).to_have_count(1)
    expect(page.locator(".attempts")).to_contain_text("a map (confidence 0.90)")
    expect(page.get_by_text(asked.reply)).to_be_hidden()
    page.get_by_text("Whole reply").click()
    expect(page.get_by_text(asked.reply)).to_be_visible()


def test_tests_are_filtered_by_outcome_cause_and_text(page, report):
    lost = step(result("error", cause="link_lost"))
    cases = (
        case("a", "pass", step(result("pass", "tuner"))),
        case("b", "fail"),
        case("c", "error", lost),
    )
    page.goto(report("html", *cases).as_uri())
    shown = page.locator("h2:visible")
    for button, names in (("1 fail", ["b"]), ("1 link lost", ["c"]), ("3 all", ["b", "c", "a"])):
        page.get_by_role("button", name=button).click()
        expect(shown).to_have_text(names)
    page.keyboard.type("/TUNER")
    expect(shown).to_have_text(["a"])


def test_claims_screen_text_and_replies_stay_text(page, report, recorded):
    asked = attempt("fail", reply=MARKUP, prompt=MARKUP, served_model=MARKUP)
    failed = recorded(by_model(asked, claim=MARKUP, seen=MARKUP + CONTROLS, device=MARKUP))
    hostile = case(MARKUP, "fail", step(failed, notes=(MARKUP,)), file=MARKUP, tags=(MARKUP,))
    page.goto(report("html", hostile, case("raises", "error", message=MARKUP)).as_uri())
    expect(page.locator("h2").first).to_have_text(MARKUP)
    expect(page.locator(".seen")).to_have_text(MARKUP + r"\x1b[2J\x00\u202e")
    assert (page.locator("[onerror]").count(), page.locator("script").count()) == (0, 1)


def test_a_long_report_loads_no_picture_until_its_step_is_opened(page, report, log):
    pictures = [log.keep_picture(look(drawn(str(n))).view) for n in range(20)]
    steps = [step(result("pass", f"claim {n}"), picture=pictures[n % 20]) for n in range(1000)]
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(url := report("html", case("long", "pass", *steps)).as_uri())
    expect(page.locator(".step")).to_have_count(1000)
    assert requested == [url]
    last = page.locator(".step").last
    last.locator("summary").click()
    expect(last.locator("img")).to_have_js_property("naturalWidth", 400)
    assert len(requested) == 2


def test_pruned_pictures_cost_a_warning_and_not_the_report(report, log, home, caplog):
    picture = log.keep_picture(look().view)
    shutil.rmtree(home / "pictures")
    failed = step(result("fail", reason="no tuner", evidence="gone"), picture=picture)
    text = report("html", case("tunes", "fail", failed)).read_text(encoding="utf-8")
    assert ("no tuner" in text, "<img" in text, "pruned" in caplog.text) == (True, False, True)


def test_writing_a_report_again_after_pruning_keeps_its_pictures(page, report, recorded, log):
    recorded(result("pass"))
    failed = recorded(result("fail", boxes=((1, 2, 30, 40),)), trail(look(drawn("Map"))))
    passed = step(result("pass"), picture=log.keep_picture(look().view))
    before = (path := report("html", case("red", "fail", passed, step(failed)))).read_bytes()
    assert command("evidence", "prune", "--max-size", "0B").code == 0
    assert report("html").read_bytes() == before
    page.goto(path.as_uri())
    expect(page.get_by_alt_text("Judged")).to_have_js_property("naturalWidth", 400)
    copies = path.with_name(f"{path.stem}_files")
    assert len(list(copies.glob("screen-*"))) == 3

    record(result("pass"), run_id="later")
    assert command("report", "later", "--html", path).code == 0
    assert list(copies.iterdir()) == []


@pytest.mark.parametrize("width", [390, 850, 1280])
def test_tags_squeeze_no_name_and_no_attempt_is_cut_off(page, report, width):
    long = {"model": "openai:some-vision-model-large", "served_model": "some-vision-2026-08-06-rc"}
    asked = attempt(
        "error", "model_not_offered", fingerprint="fp_0123456789ab", reply="No.", **long
    )
    tags = ("nightly-regression", "bluetooth-pairing", "head-unit-variant-b", "release-candidate")
    name = "Bluetooth turns on after a reboot"
    failed = case(name, "error", step(by_model(asked)), tags=tags, device="192.0.2.7:5555")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(report("html", failed).as_uri())
    assert page.locator("h2").bounding_box()["width"] > 150
    said, card = page.locator("td").last.bounding_box(), page.locator(".test").bounding_box()
    assert said["width"] > 200
    assert said["x"] + said["width"] <= card["x"] + card["width"] <= width


def test_a_run_of_skipped_tests_does_not_read_as_green(report):
    text = report("html", case("tunes", None)).read_text(encoding="utf-8")
    assert "<h1>Nothing was judged</h1>" in text
