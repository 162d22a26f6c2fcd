"""The commands of `device_agent review` that are about proposed entries of claims.toml."""

from typing import Annotated

from typer import Argument

from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._cli import options
from device_agent._cli.output import plain, print_json
from device_agent._core.result import Verdict
from device_agent._core.settings import load_settings
from device_agent._results.review.proposals import Proposal, proposals
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.database import Database
from device_agent._results.wording import count

_Names = Annotated[list[str], Argument(metavar="ID|SENTENCE...", help="As `sentences` lists them.")]


def sentences(as_json: options.Json = False) -> None:
    """List the proposed entries of claims.toml, each with a passing and a failing screen."""
    settings = load_settings()
    with Database(settings.home) as database:
        waiting = proposals(Tickets(database), settings)
    for proposal in waiting:
        print_json(proposal.to_json()) if as_json else _print(proposal)
    if not as_json:
        steps = "Next: device_agent review approve|discard ID, or review serve for the pictures"
        print(steps if waiting else "No sentence is waiting for approval.")


def approve(names: _Names) -> None:
    """A proposed entry is faithful: use it from now on."""
    from device_agent._checking.sentences import editing

    for entry in editing.approve(ClaimsFile.of(load_settings()).path, names):
        print(plain(f"Approved: {entry.says}\n  means: {entry.means}"))


def discard(names: _Names) -> None:
    """Remove a proposed entry from claims.toml."""
    from device_agent._checking.sentences import editing

    for entry in editing.discard(ClaimsFile.of(load_settings()).path, names):
        print(plain(f"Discarded: {entry.says}"))


def mention_proposals() -> bool:
    """Print a line if any are waiting, and say whether they are."""
    if waiting := ClaimsFile.of(load_settings()).proposals:
        print(f"{count(len(waiting), 'proposed sentence')}: device_agent review sentences")
    return bool(waiting)


def _print(proposal: Proposal) -> None:
    entry = proposal.entry
    lines = [f"{entry.id}  {entry.says}", f"  means:    {entry.means}"]
    for verdict, heading in ((Verdict.PASS, "true of: "), (Verdict.FAIL, "false of:")):
        screen = proposal.screens.get(verdict)
        lines.append(
            f"  {heading} {f'{screen.where} (said {screen.by})' if screen else 'no screen'}"
        )
    print(plain("\n".join(lines + [f"  note:     {entry.note}"] * bool(entry.note))))
