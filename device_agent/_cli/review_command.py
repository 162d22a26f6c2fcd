"""device_agent review"""

import contextlib
import getpass
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from device_agent._cli import options, review_sentences
from device_agent._cli.output import plain, print_json
from device_agent._core.errors import UsageError
from device_agent._core.files import write_atomically
from device_agent._core.settings import load_settings
from device_agent._results.review.facts import attempts_of, facts_of
from device_agent._results.review.ticket import Status, Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.amounts import parse_age_s
from device_agent._results.store.config import Priority, ReviewConfig
from device_agent._results.store.database import Database
from device_agent._results.store.history import DAY_S
from device_agent._results.wording import count

app = options.new_app()

Number = Annotated[int, Argument(metavar="TICKET", help="Its number.")]
Numbers = Annotated[list[int], Argument(metavar="TICKET...", help="Their numbers.")]
Note = Annotated[str, Option("--note", metavar="TEXT", help="Why.")]
By = Annotated[str | None, Option("--by", metavar="NAME", help="Your login by default.")]
Expires = Annotated[
    str | None, Option("--expires", metavar="AGE", help="How long it stands; 30d by default.")
]


@app.callback(invoke_without_command=True)
def review(context: Context, as_json: options.Json = False) -> None:
    """Decide what the judge could not. Without a command, list the open tickets."""
    if context.invoked_subcommand is None:
        list_tickets(as_json=as_json)


@app.command("list")
def list_tickets(
    everything: Annotated[bool, Option("--all", help="Decided and closed ones too.")] = False,
    assignee: Annotated[str | None, Option(metavar="NAME", help="Only this person's.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the open tickets, the most urgent first."""
    with _opened() as (tickets, _):
        found = tickets.open() + (tickets.settled() if everything else [])
        found = [t for t in found if assignee is None or t.assignee.lower() == assignee.lower()]
        if as_json:
            for ticket in found:
                print_json(ticket.to_json(tickets.now()))
        elif found:
            _print_list(found, tickets.now())
    if not as_json and not review_sentences.mention_proposals() and not found:
        print("Nothing is waiting for review.")


@app.command()
def show(
    number: Number,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="Save its picture, a PNG, here.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show one ticket."""
    with _opened() as (tickets, _):
        ticket = tickets.get(number)
        if picture:
            _save_picture(tickets, number, picture)
        if as_json:
            print_json(ticket.to_json(tickets.now()))
            return
        status = ticket.status_at(tickets.now())
        print(plain(f"Ticket {number}, {status}, {ticket.priority} priority: {ticket.title}"))
        attempts = [(f"Attempt {n}", line) for n, line in enumerate(attempts_of(ticket), start=1)]
        for name, value in (*facts_of(ticket, tickets.now()).items(), *attempts):
            print(plain(f"  {name + ':':<12}{value}".replace("\n", "\n" + " " * 14)))
        if ticket.status == "open":
            verbs = "confirm|reject|close" if ticket.kind == "question" else "close"
            print(f"Next: device_agent review {verbs} {number}")


@app.command()
def confirm(numbers: Numbers, note: Note = "", by: By = None, expires: Expires = None) -> None:
    """The claim is true of the ticket's screen: it passes there from now on."""
    _settle(numbers, "confirmed", note, by, expires)


@app.command()
def reject(numbers: Numbers, note: Note = "", by: By = None, expires: Expires = None) -> None:
    """The claim is false of the ticket's screen: it fails there from now on."""
    _settle(numbers, "rejected", note, by, expires)


@app.command()
def close(numbers: Numbers, note: Note = "", by: By = None) -> None:
    """Close without a verdict. A repeat opens a new ticket."""
    _settle(numbers, "closed", note, by, None)


@app.command()
def undo(number: Number) -> None:
    """Withdraw a decision, and open its ticket again."""
    from device_agent._results.review.undo import undo

    with _opened() as (tickets, _):
        ticket, *twins = undo(tickets, number)
    print(plain(f"Ticket {number} is open again: {ticket.title}"))
    for twin in twins:
        print(f"So is ticket {twin.id}, which confirmed the same claim on the same screen.")


@app.command()
def assign(
    number: Number,
    assignee: Annotated[str | None, Argument(metavar="[NAME]", help="Who takes it.")] = None,
    priority: Annotated[Priority | None, Option(case_sensitive=False)] = None,
) -> None:
    """Change a ticket's assignee or priority."""
    with _opened() as (tickets, _):
        ticket = tickets.assign(number, assignee=assignee, priority=priority)
    print(plain(f"Ticket {number}: {ticket.assignee or 'nobody'}, {ticket.priority} priority"))


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="A free one by default.")] = 0,
    by: By = None,
) -> None:
    """Serve a keyboard-driven review page on 127.0.0.1."""
    from device_agent._results.review.server import ReviewServer

    with (
        _opened() as (tickets, config),
        ReviewServer(
            tickets,
            load_settings(),
            port=port,
            reviewer=by or _login(),
            expire_days=config.expire_days,
        ) as server,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print(f"{count(tickets.count_open(), 'open ticket')}. Ctrl-C stops the page.")
        print(server.url, flush=True)
        server.serve_forever()


@app.command()
def export(path: Annotated[Path, Argument(metavar="CASES.jsonl")]) -> None:
    """Write the decisions, with their pictures, as cases for eval."""
    from device_agent._results.review.export import export_cases

    with _opened() as (tickets, _):
        print(plain(f"Wrote {count(export_cases(tickets, path), 'case')} to {path}"))


@app.command()
def notify() -> None:
    """Announce the open tickets whose notification failed or was held back."""
    from device_agent._results.review.notifier import Notifier

    with _opened() as (tickets, config):
        if not config.notify:
            raise UsageError("set notify = [APPRISE_URL] under [review] in device_agent.toml")
        notifier = Notifier(tickets, config)
        due = [ticket for ticket in tickets.open() if notifier.is_due(ticket)]
        for ticket in due:
            notifier.send(ticket)
    print(f"Announced {count(len(due), 'ticket')}.")


for command in (review_sentences.sentences, review_sentences.approve, review_sentences.discard):
    app.command()(command)


@contextlib.contextmanager
def _opened() -> Iterator[tuple[Tickets, ReviewConfig]]:
    settings = load_settings()
    with Database(settings.home) as database:
        yield Tickets(database), settings.table("review", ReviewConfig)


def _settle(
    numbers: list[int], status: Status, note: str, by: str | None, expires: str | None
) -> None:
    with _opened() as (tickets, config):
        days = parse_age_s(expires, flag="--expires") / DAY_S if expires else config.expire_days
        with tickets.database.transaction():
            settled = [
                tickets.settle(number, status, by=by or _login(), note=note, expire_days=days)
                for number in dict.fromkeys(numbers)
            ]
    for ticket in settled:
        print(plain(f"Ticket {ticket.id} {status}: {ticket.title}"))


def _print_list(found: list[Ticket], now: float) -> None:
    from device_agent._cli.tables import print_table

    rows = (
        (
            str(one.id),
            one.status_at(now),
            one.priority,
            str(one.repeats + 1),
            one.assignee,
            one.result.cause or "",
            one.title,
        )
        for one in found
    )
    headers = ("ticket", "status", "priority", "times", "assignee", "cause", "about")
    print_table(headers, rows, numeric=("ticket", "times"))


def _save_picture(tickets: Tickets, number: int, path: Path) -> None:
    if not (screen := tickets.screen(number)):
        raise UsageError(f"ticket {number} has no picture")
    try:
        write_atomically(path, screen.png)
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror or error}") from error


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "a reviewer"
