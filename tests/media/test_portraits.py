import shutil

import pytest

from mud.building.world_check import check
from tests.support.cards import png
from tests.support.scripted_media import downloaded, link_heard
from tests.support.scripted_model import call
from tests.support.server import SALTMARSH


@pytest.fixture
def world(tmp_path):
    folder = shutil.copytree(SALTMARSH, tmp_path / "world")
    (folder / "areas/ilse.yaml").write_text("npcs: {ilse: {name: Ilse, in: quay, portrait: ilse.png}}")
    (folder / "ilse.png").write_bytes(png(shade=5))
    return folder


async def test_a_portrait_needs_no_picture_service_but_its_npc_must_be_in_sight(site, world):
    ada = await (await site(world=world)).join("Ada")
    link = (await ada.types("/image ilse")).partition("Picture of Ilse: ")[2].split()[0]
    assert await downloaded(link) == ("image/png", png(shade=5))
    await ada.types("north")
    assert "Picture of" not in await ada.types("/image ilse")


async def test_the_narrator_shows_the_portrait_in_place_of_a_drawing(media_server, api, model, world):
    ada = await (await media_server(world=world)).join("Ada")
    await ada.types("/image on")
    await ada.gets("Picture of The Quay")
    model.replies = [call("show_picture", name="Ilse")]
    await ada.types("I wish I had a likeness of her")
    assert await downloaded(await link_heard(ada, "Picture of Ilse")) == ("image/png", png(shade=5))
    assert len(api.prompts) == 1


@pytest.mark.parametrize("fault", ["there is no file", "outside the world", "not a PNG"])
async def test_an_unusable_portrait_is_warned_of_and_never_served(site, world, tmp_path, fault):
    (world / "ilse.png").rename(tmp_path / "private.png")
    if fault == "outside the world":
        (world / "ilse.png").symlink_to(tmp_path / "private.png")
    elif fault == "not a PNG":
        (world / "ilse.png").write_text("<script>")
    (warning,) = check(world).warnings
    assert fault in warning.message
    assert "Picture of" not in await (await (await site(world=world)).join("Ada")).types("/image ilse")


@pytest.mark.parametrize("path", ["../ilse.png", "/ilse.png", "mud.toml"])
def test_a_portrait_is_a_picture_inside_the_world(world, path):
    (world / "areas/ilse.yaml").write_text(f"npcs: {{ilse: {{name: Ilse, in: quay, portrait: {path}}}}}")
    (error,) = check(world).errors
    assert "inside the world" in error.message
