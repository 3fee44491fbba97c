"""What surrounds a game: the first screen, the tab bar, and the wake lock."""

from playwright.sync_api import expect

WAKE_LOCK = """window.locks = [];
window.show = () => (document.documentElement.dataset.locks = locks.length);
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  const lock = { release: () => show((locks = locks.filter((other) => other !== lock))) };
  show(locks.push(lock));
  return lock;
} } });"""


def test_the_first_screen_offers_samples_and_the_tab_bar_leads_everywhere_but_into_a_game(served, phone):
    newcomer = phone(served.url, 375, 553)
    tabs = newcomer.page.get_by_role("navigation", name="Sections")
    expect(newcomer.key("Start a game")).to_be_in_viewport(ratio=1)
    newcomer.tap("Look at sample games")
    expect(newcomer.page.locator(".games .tag")).to_have_text(["Simulated"] * 3)
    expect(newcomer.key("Start a game")).to_be_hidden()
    for name, text in (("Season", "Finish a game"), ("Lab", "Players"), ("Games", "An invented game")):
        tabs.get_by_role("link", name=name).click()
        newcomer.shows(text)
        expect(tabs.locator("[aria-current]")).to_have_text(name)
    newcomer.page.get_by_role("link", name="Sample Spades").click()
    newcomer.shows("Ann and Cy win", ".status")
    expect(tabs).to_have_count(0)


def test_the_screen_stays_awake_only_while_a_game_in_play_is_being_recorded(log, served, phone):
    log.new("g", rules="pig", players="Ann, Bob", options={"goal": 5})
    scribe = phone(f"{served.url}/#game=g&view=record")
    scribe.page.add_init_script(WAKE_LOCK)
    scribe.page.reload()

    def holds(count):
        expect(scribe.page.locator("html")).to_have_attribute("data-locks", str(count))

    holds(1)
    scribe.page.evaluate("show(locks.pop()), document.dispatchEvent(new Event('visibilitychange'))")
    holds(1)
    scribe.page.get_by_role("link", name="More").click()
    holds(0)
    scribe.page.get_by_role("link", name="Record").click()
    holds(1)
    scribe.tap(6, "Stop")
    holds(0)


def test_the_list_of_games_does_not_repeat_what_a_name_says(log, served, phone):
    log.new("Pigeon night", rules="pig", players="Ann, Bob")
    [today] = [game.date for game in log.games()]
    log.new(f"Pig {today}", rules="pig", players="Ann, Bob")
    lines = phone(served.url).page.locator(".games small")
    expect(lines).to_have_text(["In play", f"In play Pig · {today}"])


def test_the_dealer_is_named_once(log, served, phone):
    log.new("g", rules="spades", players="Ann, Bob, Cy, Dee")
    scribe = phone(f"{served.url}/#game=g&view=record")
    expect(scribe.page.locator(".score-grid").get_by_text("Dee deals")).to_have_count(1)
