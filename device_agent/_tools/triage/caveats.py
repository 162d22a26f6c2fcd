"""What so few runs cannot rule out, and what the exit codes suggest."""

from collections.abc import Iterator, Sequence

from device_agent._results.wording import count, percent
from device_agent._tools.triage.conclusion import CLEARLY_WORSE_P, Conclusion, p_value
from device_agent._tools.triage.side import Side
from device_agent._tools.triage.tally import TIMED_OUT, Tally

_RARE_ONE_IN = 30
_ODD_EXITS = {
    TIMED_OUT: "timed out",
    126: "exited 126, as a shell does when it cannot execute the command",
    127: "exited 127, as a shell does when it cannot find the command",
}


def caveats(conclusion: Conclusion, sides: Sequence[Side]) -> list[str]:
    lines = [line for side in sides for line in _of_side(side.name, side.tally)]
    if len(sides) == 2:
        lines += _of_comparison(conclusion, sides[0].tally, sides[1].tally)
    return lines


def _of_side(name: str, tally: Tally) -> Iterator[str]:
    if tally.passes and not tally.failures:
        one_in = max(_RARE_ONE_IN, tally.passes * 3 // 2)
        unseen = (1 - 1 / one_in) ** tally.passes
        yield (
            f"{name} may still fail up to {percent(tally.interval[1])} of the time: a fault that "
            f"strikes 1 run in {one_in} hides in {percent(unseen)} of samples of "
            f"{count(tally.passes, 'run')}"
        )
    if tally.no_result:
        yield f"{count(tally.no_result, 'run')} of {name} gave no result, and may hide failures"
    for code, meaning in _ODD_EXITS.items():
        if times := tally.exit_codes.count(code):
            yield f"{count(times, 'run')} of {name} {meaning}; that counts as a failure"


def _of_comparison(conclusion: Conclusion, head: Tally, good: Tally) -> Iterator[str]:
    if conclusion.blames_head and (p := p_value(head, good)) >= CLEARLY_WORSE_P:
        yield (
            f"a flake that both sides share gives such a split {percent(p)} of the time; "
            "in doubt the verdict is a regression, and more --runs would settle it"
        )
    if conclusion is Conclusion.FLAKY and head.interval[1] > good.interval[0]:
        yield (
            f"head may still be worse: its rate could be {percent(head.interval[1])}, "
            f"and good's {percent(good.interval[0])}"
        )
    if conclusion is Conclusion.EXTERNAL:
        yield "while both sides fail, a regression in head would not show"
