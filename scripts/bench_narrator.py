"""How well, and how fast, the embedded model turns free words into actions. Needs the `local` extra.

picks: right and wrong actions, beside the nearest embedding. turns: seconds in the whole game. ideas: how many of
thirty unwritten ideas get a roll or leave a mark. The lines are model-labelled, and are in narrator_lines/.
"""

import argparse
import asyncio
import os
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from labelled_lines import WORLDS, Labelled, labelled_lines
from picked_lines import open_models, picked
from played_lines import Played, played

from mud.agent.local.settings import DEFAULT_MODEL
from mud.narrator.pick.by_odds import OddsPicker
from mud.narrator.pick.choices import NOTHING
from mud.narrator.pick.picks import Pick


def share(count: int, total: int) -> str:
    return f"{count}/{total} ({100 * count / max(total, 1):.0f}%)"


def verdict(labelled: Labelled, pick: Pick) -> str:
    if pick.choice is NOTHING:
        return "missed" if labelled.is_doable else "left"
    if not labelled.is_doable:
        return "acted" if pick.sure else "asked needlessly"
    if labelled.accepts(pick.choice):
        return "right" if pick.sure else "right if confirmed"
    return "wrong" if pick.sure else "missed"


async def bench_picks(lines: Sequence[Labelled], arguments: argparse.Namespace) -> None:
    doable = sum(labelled.is_doable for labelled in lines)
    async with open_models(arguments.model, arguments.scores) as (judge, embedder):
        methods = {
            "nearest embedding": (None, embedder),
            "model and embedder": (OddsPicker(judge), embedder),
            **({"model alone": (OddsPicker(judge), None)} if arguments.without_embedder else {}),
        }
        for method, (picker, using) in methods.items():
            verdicts, seconds = [], []
            for labelled in lines:
                started = time.perf_counter()
                pick = await picked(labelled, picker, using)
                seconds.append(time.perf_counter() - started)
                verdicts.append(verdict(labelled, pick))
                if arguments.show and picker and verdicts[-1] not in ("right", "left"):
                    print(f"  {verdicts[-1]}: {labelled.line} [{labelled.label}] -> {pick.choice.means}")
            print(f"{method}:" + ("" if picker and arguments.scores else f" {statistics.median(seconds):.2f} s a pick"))
            for name in ("right", "right if confirmed", "wrong", "missed"):
                print(f"  doable, {name}: {share(verdicts.count(name), doable)}")
            for name in ("acted", "asked needlessly"):
                print(f"  the rest, {name}: {share(verdicts.count(name), len(lines) - doable)}", flush=True)


async def bench_turns(lines: Sequence[Labelled], arguments: argparse.Namespace) -> None:
    turns: list[Played] = []
    for world in sorted({labelled.world for labelled in lines}, key=list(WORLDS).index):
        async for turn in played(world, [each for each in lines if each.world == world], arguments.model):
            turns.append(turn)
            if arguments.show:
                timing = f"[{turn.to_outcome:.1f} s, {turn.in_all:.1f} s]"
                print(f"> {turn.labelled.line}\n{turn.said}\n{timing}\n", flush=True)
    if arguments.what == "ideas":
        print(f"a roll or a mark: {share(sum(turn.mattered for turn in turns), len(turns))}")
        print(f"asked to confirm: {share(sum(turn.was_asked for turn in turns), len(turns))}")
    for name, seconds in (("to the outcome", [t.to_outcome for t in turns]), ("whole turn", [t.in_all for t in turns])):
        print(f"{name}: median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s, of {len(turns)} turns")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=("picks", "turns", "ideas"), default="picks")
    parser.add_argument("--part", choices=("held_out", "tuning"), default="held_out")
    parser.add_argument("--world", choices=WORLDS, help="only this world's lines")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth line")
    parser.add_argument("--scores", type=Path, metavar="FILE", help="keep the model's odds here between runs of picks")
    parser.add_argument("--without-embedder", action="store_true", help="also measure picks as with --embedder off")
    parser.add_argument("--show", action="store_true", help="print mistakes or transcripts")
    arguments = parser.parse_args()
    part = "ideas" if arguments.what == "ideas" else arguments.part
    if arguments.show and part == "held_out":
        parser.error("held-out lines stay unseen, or they would measure nothing. Add --part tuning")
    if arguments.every < 1:
        parser.error("--every needs 1 or more")
    lines = [each for each in labelled_lines(part) if arguments.world in (None, each.world)][:: arguments.every]
    asyncio.run((bench_picks if arguments.what == "picks" else bench_turns)(lines, arguments))


if __name__ == "__main__":
    main()
