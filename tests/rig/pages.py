"""Finding things on a page, and touching them."""

MARKUP = "<img src=x onerror=alert(1)>"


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
