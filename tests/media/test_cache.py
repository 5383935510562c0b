import asyncio
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from mud.media.backends.base import MediaFile
from mud.media.cache import SMALLEST_SIZE, MediaCache, key_for


def key(number):
    return key_for("", "recipe", str(number))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(uses=st.lists(st.tuples(st.integers(0, 7), st.booleans()), max_size=30))
def test_the_folder_holds_the_files_used_last_and_no_more(tmp_path_factory, uses):
    folder = tmp_path_factory.mktemp("media")

    async def use():
        cache, latest = MediaCache(folder, 3 * SMALLEST_SIZE), {}
        for number, is_deleted_by_hand in uses:
            if is_deleted_by_hand and number in latest:
                (folder / latest.pop(number)).unlink()
            found = await cache.find(key(number))
            assert found == latest.pop(number, None)
            latest[number] = found or await cache.store(key(number), MediaFile(b"picture", "png"))
            latest = dict(list(latest.items())[-3:])
            assert {file.name for file in folder.iterdir()} == set(latest.values())
        await cache.close()

    asyncio.run(use())


async def test_a_lowered_limit_spares_files_that_are_not_the_caches(tmp_path):
    (tmp_path / "banner.png").write_bytes(bytes(10 * SMALLEST_SIZE))
    cache = MediaCache(tmp_path, 5 * SMALLEST_SIZE)
    for number in range(5):
        await cache.store(key(number), MediaFile(b"picture", "png"))
    await cache.close()
    smaller = MediaCache(tmp_path, 2 * SMALLEST_SIZE)
    assert sum([await smaller.find(key(number)) is not None for number in range(5)]) == 2
    await smaller.close()
    assert len(list(tmp_path.iterdir())) == 3 and (tmp_path / "banner.png").exists()


async def test_a_folder_that_cannot_be_written_does_not_stop_play(media_server, tmp_path, caplog):
    ada = await (await media_server()).join("Ada")
    (tmp_path / "data/media").write_text("in the way")
    await ada.types("/image")
    await ada.gets("No picture could be made")
    assert "the media folder can't be used" in caplog.text
    assert "Low beams" in await ada.types("north")


def test_nothing_heavy_is_imported_at_start_up():
    script = "import sys, mud.cli.startup.media; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"piper", "onnxruntime", "huggingface_hub", "httpx2", "openai"} & set(loaded)
