from datetime import date

import pytest

from mud.agent.api.factory import USAGE_FILE
from mud.agent.budget import Budgets, TokenAllowance
from mud.agent.model import Fault, Payer
from mud.agent.settings import ApiSettings
from tests.support.scripted_model import Answer, error

ADA, BO = Payer("ada"), Payer("bo")
GUESTS = [Payer(f"guest{number}", guest=True) for number in range(3)]


@pytest.fixture(autouse=True)
def each_request_costs_a_hundred(model):
    model.script = Answer("Calm.", usage=(90, 10))


async def faults(agent, *payers):
    results = [await agent.turn(payer=payer) for payer in payers]
    return [result.error and result.error.fault for result in results]


async def test_a_player_who_has_spent_their_budget_stops_nobody_else(model, make_agent):
    agent = await make_agent(budget_player_tokens=200)
    assert await faults(agent, ADA, ADA, ADA, BO) == [None, None, Fault.PLAYER_BUDGET_SPENT, None]
    assert len(model.requests) == 3
    assert agent.api.budgets.allowance(BO) == TokenAllowance(100, 200)


async def test_guests_get_less_and_share_a_budget_too(make_agent):
    agent = await make_agent(budget_guest_tokens=100, budget_all_guests_tokens=200)
    spent = await faults(agent, GUESTS[0], *GUESTS, ADA)
    assert spent == [None, Fault.PLAYER_BUDGET_SPENT, None, Fault.SERVER_BUDGET_SPENT, None]


async def test_the_servers_budget_stops_everyone(make_agent):
    agent = await make_agent(budget_server_tokens=100)
    assert await faults(agent, ADA, BO, Payer()) == [None, Fault.SERVER_BUDGET_SPENT, Fault.SERVER_BUDGET_SPENT]


async def test_no_throttle_lifts_the_limits_and_still_counts(make_agent):
    agent = await make_agent(no_throttle=True, budget_player_tokens=1, budget_server_tokens=1)
    assert await faults(agent, ADA, ADA) == [None, None]
    assert agent.api.budgets.allowance(ADA) == TokenAllowance(200, None)


async def test_usage_survives_a_restart(make_agent):
    before = await make_agent(budget_player_tokens=100)
    await before.turn(payer=ADA)
    await before.api.model.close()
    assert await faults(await make_agent(budget_player_tokens=100), ADA) == [Fault.PLAYER_BUDGET_SPENT]


async def test_a_refusal_is_free_but_an_unreported_or_abandoned_reply_is_estimated(model, agent):
    model.replies = [error(400, "no"), "Calm.", Answer("".join(f"And {n:02}. " for n in range(50)), stall=True)]
    used = []
    for seconds in (10, 10, 1):
        await agent.turn("word " * 80, tools=[], seconds=seconds)
        used.append(agent.api.budgets.allowance(ADA).used)
    assert used == [0, 102 + 2, 102 + 2 + 102 + 100]


async def test_counts_begin_again_each_day(tmp_path):
    days = [date(2030, 1, 1)]
    budgets = Budgets(ApiSettings(), tmp_path / USAGE_FILE, today=lambda: days[-1])
    budgets.charge(ADA, 5)
    assert budgets.allowance(ADA).used == 5
    days.append(date(2030, 1, 2))
    assert budgets.allowance(ADA).used == 0
    await budgets.stored()


def test_the_first_format_is_read_and_a_damaged_file_is_only_a_warning(tmp_path, caplog):
    file = tmp_path / USAGE_FILE
    for text, used in [('{"format": 1, "day": "2030-01-01", "server": 7, "payers": {"ada": 7}}', 7), ('{"for', 0)]:
        file.write_text(text)
        assert Budgets(ApiSettings(), file, today=lambda: date(2030, 1, 1)).allowance(ADA).used == used
    assert len(caplog.records) == 1
