import pytest

from memory import JsonlStore, Library


@pytest.fixture
async def library_of(tmp_path):
    """Makes libraries on one folder, so that a second one sees what a restart would."""
    libraries = []

    def make(**parts):
        libraries.append(Library(JsonlStore(tmp_path), **parts))
        return libraries[-1]

    yield make
    for library in libraries:
        await library.shut_down()


@pytest.fixture
async def ada(library_of):
    return await library_of().open("ada")
