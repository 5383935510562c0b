from memory import JsonlStore, Kind, Library
from mud.character_memory.prompt_context import MEMORIES, retrieved
from tests.support.memory_fakes import ThesaurusEmbedder, texts


async def test_a_detail_dropped_in_passing_is_recalled_beside_a_subject_that_was_talked_over(tmp_path):
    library = Library(JsonlStore(tmp_path), embedder=ThesaurusEmbedder())
    ada = await library.open("ada")
    for number in range(200):
        ada.add(Kind.EVENT, "A terrier." if number == 100 else f"Rain falls on roof{number}.", at=number)
    for number in range(15):
        ada.add(Kind.EVENT, f"The dog cart at gate{number}.", at=1e6 + number)
    recall = await ada.recall()
    await ada.settle()
    assert "A terrier." not in texts(await recall.search.told("my dog", MEMORIES))
    assert "A terrier." in texts(await retrieved(recall, "my dog", window=[]))
    assert len(await retrieved(recall, "my dog", window=[], most=3)) == 4
    await library.shut_down()
