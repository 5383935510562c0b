import pytest

from mud.agent.skills import load_skills
from mud.agent.tools import ToolError
from tests.support.scripted_model import call, prompt_of

HAGGLING = "---\nname: haggling\ndescription: When a price is argued.\n---\nStart high.\n"


def write(folder, path, text):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(text.encode() if isinstance(text, str) else text)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, "skills/haggling/SKILL.md", HAGGLING)
    write(tmp_path, "skills/haggling/tables/prices.md", "Fish: 2")
    write(tmp_path, "skills/tone/SKILL.md", "---\nname: tone\ndescription: How to sound.\nalways: true\n---\nBe brief.")
    return tmp_path / "skills"


async def test_each_level_arrives_only_when_asked_for(model, agent, folder):
    skills = load_skills(folder)
    model.replies = [call("read_skill", name="Haggling"), call("read_skill", name="haggling", file="tables/prices.md")]
    await agent.turn(skills.prompt(), tools=skills.tools())
    levels = ["Be brief.", "haggling: When a price is argued.", "Start high.", "tables/prices.md", "Fish: 2"]
    assert [sum(words in prompt_of(request) for words in levels) for request in model.requests] == [2, 4, 5]


def test_nothing_outside_a_skills_folder_can_be_read(folder):
    write(folder.parent, "world.yaml", "the secret")
    write(folder, "haggling/.notes", "the secret")
    (folder / "haggling/link.md").symlink_to(folder.parent / "world.yaml")
    (folder / "haggling/up").symlink_to(folder.parent)
    skills = load_skills(folder)
    for file in ("../../world.yaml", str(folder.parent / "world.yaml"), "link.md", "up/world.yaml", ".notes", "a\0"):
        with pytest.raises(ToolError, match="no such file"):
            skills.read("haggling", file)


def test_a_skill_that_links_out_of_the_folder_is_refused(folder):
    write(folder.parent, "elsewhere/SKILL.md", HAGGLING)
    (folder / "linked").symlink_to(folder.parent / "elsewhere")
    (problem,) = load_skills(folder).problems
    assert "outside" in problem.message


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + HAGGLING.replace("\n", "\r\n"),
        "\n\n" + HAGGLING.replace("\n", " \n"),
        HAGGLING.replace(": ", ":\xa0"),
    ],
)
def test_a_file_as_editors_save_it_loads_the_same(folder, saved):
    clean = load_skills(folder)
    write(folder, "haggling/SKILL.md", saved)
    write(folder, ".git/HEAD", "")
    write(folder, "README.md", "")
    assert load_skills(folder) == clean


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("Just prose.", 1, "begins with a line of ---"),
        ("---\nname: a\n", 1, "closing line"),
        ("---\nname: a\n---\n", 1, "no description"),
        ("---\nname: a\ndescripton: b\n---\n", 3, "did you mean 'description'"),
        ("\n---\nname: a\nname: b\n---\n", 4, "given twice"),
        ("---\nname: a\ndescription: b\nalways: perhaps\n---\n", 4, "always: Input should be a valid boolean"),
        ("---\nname: a\ndescription: Use when: asked\n---\n", 3, "quote text"),
        ("---\nname: a\n\tdescription: b\n---\n", 3, "indent with spaces"),
        ("---\nname: [a]\ndescription: b\n---\n", 2, "valid string"),
        ("---\nname: a\ndescription:\xa0b\nalways: \x1b\n---\n", 4, "control character"),
        (HAGGLING, 2, "already named 'haggling'"),
        (b"---\nname: caf\xe9\n", 2, "not UTF-8"),
        pytest.param(HAGGLING + "x" * 50_000, 1, "over 50000 bytes", id="too long"),
    ],
)
def test_a_problem_names_its_file_and_line_and_spares_the_other_skills(folder, text, line, said):
    write(folder, "odd/SKILL.md", text)
    skills = load_skills(folder)
    (problem,) = skills.problems
    assert (problem.file, problem.line) == (folder / "odd/SKILL.md", line)
    assert said in problem.message
    assert [skill.name for skill in skills.skills] == ["haggling", "tone"]


def test_a_world_with_no_skills_adds_nothing_to_the_prompt(tmp_path):
    skills = load_skills(tmp_path / "skills")
    assert (skills.prompt(), skills.tools(), skills.problems) == ("", [], ())
