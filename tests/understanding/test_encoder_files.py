"""Fetching the encoder, finding it, and doing without it."""

import asyncio
import json
import os
import shutil
import sys

import pytest

from dobby.cli.encoder_fetch import fetch_or_say_why_not
from dobby.host import encoder_files
from dobby.host.encoder_files import TOKENIZER, TOTAL_BYTES, WEIGHTS, EncoderUnavailable
from dobby.host.folders import DataFolder
from dobby.house.parsing import parse_house
from dobby.maintenance.encoder_upkeep import check_encoder
from dobby.understanding.parsers.encoder import sentence_encoder
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder
from dobby.understanding.parsers.encoder.source import EncoderSource
from tests.rig.encoder import FOLDER
from tests.rig.house import eventually


def house_with(**encoder):
    house = {"home_assistant": {"url": "http://localhost"}, "people": {"kim": {"role": "owner"}}}
    return parse_house(json.dumps(house | {"encoder": encoder}).encode(), "house.yaml")


def files_in(folder):
    return {it.name for it in folder.rglob("*") if it.is_file()} - {".lock"}


def link_the_files_into(folder):
    folder.mkdir(exist_ok=True)
    for file in encoder_files.FILES:
        (folder / file.path_in(FOLDER).name).symlink_to(file.path_in(FOLDER))


async def test_a_fetch_shows_progress_and_takes_only_what_is_missing_or_damaged(hub):
    seen = []
    await asyncio.gather(*(encoder_files.fetch(hub.folder, it) for it in (seen.append, int)))
    assert hub.asked == [TOKENIZER.name, WEIGHTS.name]
    assert (seen == sorted(seen), seen[-1]) == (True, TOTAL_BYTES)
    assert not await encoder_files.fetch(hub.folder)
    TOKENIZER.path_in(hub.folder).write_text("{}")
    assert await encoder_files.fetch(hub.folder)
    assert (hub.asked[2:], encoder_files.is_whole(hub.folder)) == ([TOKENIZER.name], True)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(404, "HTTP 404"), ("other", "pinned hash"), ("endless", "pinned hash"), ("cut", "cut off")],
)
async def test_a_failed_fetch_is_a_note_with_its_cause_and_leaves_no_part(
    hub, capsys, tmp_path, fault, cause
):
    hub.fault = fault
    await fetch_or_say_why_not(DataFolder(tmp_path))
    note = capsys.readouterr().out.splitlines()[-1]
    assert (note.startswith("Note: "), cause in note, "dobby fetch-encoder" in note) == (True,) * 3
    assert files_in(hub.folder) == {TOKENIZER.name}


async def test_a_fetch_that_is_stopped_leaves_no_part(hub):
    hub.second_half.clear()
    seen = [0]
    fetching = asyncio.create_task(encoder_files.fetch(hub.folder, seen.append))
    await eventually(lambda: seen[-1] > TOKENIZER.size)
    fetching.cancel()
    await asyncio.wait([fetching])
    assert files_in(hub.folder) == {TOKENIZER.name}


async def test_a_folder_that_cannot_be_written_is_named(hub, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(EncoderUnavailable, match="file/encoder cannot be written"):
        await encoder_files.fetch(tmp_path / "file/encoder")


def test_an_add_on_keeps_it_in_the_data_folder_which_outlasts_a_restart(monkeypatch, tmp_path):
    data = DataFolder(tmp_path)
    assert encoder_files.download_folder(data) == FOLDER
    monkeypatch.setenv("DOBBY_IS_ADD_ON", "yes")
    assert encoder_files.download_folder(data).parent == tmp_path


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act for another user.")
async def test_what_root_fetches_for_a_users_house_is_theirs_and_they_find_it(
    hub, monkeypatch, tmp_path
):
    (data := DataFolder(tmp_path / "data")).make()
    os.chown(data.path, 4321, 4321)
    await fetch_or_say_why_not(data)
    assert {it.stat().st_uid for it in data.path.rglob("*")} == {4321}
    monkeypatch.setattr(os, "geteuid", lambda: 4321)
    assert encoder_files.is_whole(encoder_files.download_folder(data))


async def test_the_doctor_says_whether_it_is_off_missing_damaged_or_whole(hub, tmp_path):
    async def finding(**encoder):
        source = EncoderSource(tmp_path / "house.yaml", None)
        (found,) = await check_encoder(house_with(**encoder), source)
        return f"{found.verdict}: {found.text}"

    assert (await finding(enabled=False)).startswith("ok: It is turned off")
    assert (await finding()).startswith("note: There is no tokenizer.json")
    assert "dobby fetch-encoder" in await finding()
    assert f"there, from {encoder_files.REPOSITORY}" in await finding(folder="mine")
    link_the_files_into(mine := tmp_path / "mine")
    assert await finding(folder="mine") == f"ok: Its files in {mine} have the pinned hashes."
    (mine / TOKENIZER.name).unlink()
    (mine / TOKENIZER.name).write_text("{}")
    assert (await finding(folder="mine")).startswith(f"note: {mine}/tokenizer.json is damaged")
    assert hub.asked == []


async def test_the_doctor_says_if_whole_files_would_not_run(monkeypatch, tmp_path):
    link_the_files_into(tmp_path)
    house, source = house_with(folder="."), EncoderSource(tmp_path / "house.yaml", None)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(EncoderUnavailable):
        source(house).load()
    (found,) = await check_encoder(house, source)
    assert (found.verdict, "cannot run here" in str(found.text)) == ("note", True)


def test_damage_is_logged_once_and_mended_files_need_no_restart(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sentence_encoder, "_Model", lambda folder: folder)
    (folder := tmp_path / "encoder").mkdir()
    (folder / TOKENIZER.name).write_text("{}")
    encoder = SentenceEncoder(folder)
    for _ in range(2):
        with pytest.raises(EncoderUnavailable, match="damaged"):
            encoder.load()
    assert len(caplog.records) == 1
    shutil.rmtree(folder)
    link_the_files_into(folder)
    encoder.load()


def test_kept_examples_that_are_damaged_are_worked_out_again(encoder, monkeypatch, tmp_path):
    monkeypatch.setattr(encoder, "_cache", tmp_path)
    texts = ["brighten the hall", "more light in the hallway", "is the gate shut"]
    rows = encoder.embed_examples(texts)
    assert rows[0] @ rows[1] > rows[0] @ rows[2]
    (kept,) = tmp_path.iterdir()
    for damage in (kept.read_bytes()[:-5], bytes(kept.stat().st_size)):
        kept.write_bytes(damage)
        assert (encoder.embed_examples(texts) == rows).all()
