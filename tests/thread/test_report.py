async def test_the_report_names_chatty_and_unreliable_devices_but_none_that_is_private(rig):
    for _ in range(3):
        for entity, key in (("fan.ceiling", "ceiling_fan"), ("light.bedroom", "bedroom_light")):
            await rig.world.change(entity, available=False)
            await rig.unknown(key)
            await rig.world.change(entity, available=True)
            await rig.reads(key)
    now = f"timestamptz '{rig.clock.now()}'"
    await rig.sql.execute(
        f"""SELECT make_observed_month(extract(year FROM at)::int, extract(month FROM at)::int)
           FROM timezone('UTC', {now}) today, unnest(ARRAY[today, today - interval '1 day']) at;
           INSERT INTO observed (at, device, field, number, unit, cause, assumed)
           SELECT {now} - n * interval '1 s', device, 'it', n, '', 'outside', false
           FROM generate_series(60, 7059) n, unnest('{{outside, robin}}'::text[]) device"""
    )
    report = await rig.get("/api/report")
    assert (list(report["chatty"]), list(report["unreliable"])) == (["outside"], ["ceiling_fan"])
    assert "• The ceiling fan: 3 drop-outs" in report["text"]
    assert (await rig.say("show me the weekly report"))["reply"].endswith("Not understood: none.")
    assert (await rig.send("GET", "/api/report", token=await rig.mint("sam")))[0] == 403
