"""Finding things on a page, and touching them."""

MARKUP = "<img src=x onerror=alert(1)>"
_LONGER_THAN_A_CONTROL_WAITS = 3000  # Milliseconds.
_NOTE_POSTS = """{
    const send = window.fetch;
    window.posts = [];
    window.fetch = (path, options) => {
        if (options?.method === "POST") window.posts.push(path);
        return send(path, options);
    };
}"""


def card(page, key):
    return page.locator(f'#board .card[data-key="{key}"]').last


def lines(page):
    return page.locator("#lines .text")


async def say(page, text):
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def point(locator, across=0.5):
    await locator.scroll_into_view_if_needed()
    box = await locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


async def swipe(page, *points):
    """With a finger, as the browser's own gestures see one."""
    session = await page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        await session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        )
    await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def with_own_timers(page):
    """The page, loaded again so that `posts_after_timers` can be used on it."""
    await page.clock.install()
    await page.add_init_script(_NOTE_POSTS)
    async with page.expect_websocket():
        await page.reload()
    return page


async def posts_after_timers(page):
    """Run out every control's timer without waiting, and give each path that the page posted to."""
    await page.clock.run_for(_LONGER_THAN_A_CONTROL_WAITS)
    return await page.evaluate("window.posts")


async def every_page(rig):
    """The path of one page of each kind, in the `eventful` house."""
    await rig.send("POST", "/api/phrases", {"text": "kino", "means": "fan on for 20 minutes"})
    for when in ("in 1 second", "every day at sunset"):
        await rig.send("POST", "/api/reminders", {"text": "kino", "when": when})
    await rig.advance(1)
    reminder = (await rig.get("/api/reminders"))["reminders"][-1]["id"]
    commands = await rig.rows("SELECT DISTINCT ON (outcome) command FROM outcomes")
    ids = {
        it: (await rig.get(f"/api/{it}"))[it][-1]["id"]
        for it in ("schedules", "watches", "breaches")
    }
    return (
        *(
            "/wall",
            "/devices/downstairs",
            "/devices/coffee_maker",
            "/record?show=commands",
            "/record",
        ),
        *(f"/commands/{it}" for (it,) in commands),
        f"/batches/{commands[0][0]}",
        *(f"/{kind}/{it}" for kind, it in ids.items()),
        *(
            "/admin/ai",
            "/proposals",
            "/announce",
            "/memory",
            "/phrasebook",
            "/reminders",
            f"/reminders/{reminder}",
            "/timers",
            "/away",
            "/energy",
            "/admin/edit/energy",
            f"/runs/{(await rig.get('/api/reviews'))['reviews'][0]['id']}",
        ),
        "/personal-messages",
        *("/schedules", "/watches", f"/schedules/{ids['schedules']}/edit", "/watches/new"),
        *("/admin", "/admin/edit/people?id=maya", "/admin/edit/devices?id=downstairs"),
        *(
            "/admin/doctor",
            "/admin/redact/1",
            "/admin/discovery",
            "/sign-in",
            "/nowhere",
            "/static/offline.html",
            "/admin/sign-ins",
            "/admin/tokens",
        ),
    )
