"""Judge every decision of a game on what its seat knew at the time, and give every roll and draw its luck.

FILE is a record (a whole game, the start of one, or one seat's view), a saved review, a folder of .game and .review
files, or the folder of an arena's run. A record always gets the same review, unless --time sets the effort. A saved
review is shown as it is, unless --time, --iterations or --seed asks for a new one.

Every game is reviewed, whatever is wrong with the others. Last come each player's mistakes by kind of move.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tqdm import tqdm

from niwashi.clients.cli.arguments import add_decks, add_json, add_server, duration, integer, seed
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.folders import holds_many
from niwashi.clients.cli.output import say, say_json, warn
from niwashi.clients.cli.reviewing.games import Game, find_games, same_name
from niwashi.clients.cli.reviewing.mistakes import Mistakes
from niwashi.clients.cli.reviewing.report import brief_text, event_lines, review_json, review_text
from niwashi.clients.cli.reviewing.saving import Saver
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.engine.reading.words import unknown
from niwashi.v1.review_pb2 import Review, ReviewGameResponse, SeatReview

if TYPE_CHECKING:
    from niwashi.clients.cli.connection import AnyClient


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE", help="a file or a folder; - for standard input")
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument(
        "--seat", type=integer(1), action="append", default=[], metavar="N", help="judge only this seat; repeatable"
    )
    whom.add_argument("--player", metavar="NAME", help="judge only this player, and skip the games without it")
    parser.add_argument("--lost", action="store_true", help="only finished games that --player or --seat didn't win")
    parser.add_argument("--save", metavar="PATH", help="keep the review in this file, or many in this folder")
    parser.add_argument("--all", action="store_true", help="list every event, not only the marked and the lucky ones")
    add_json(parser)
    add_decks(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--time", type=duration, help="about how long each game's review may take, such as 5s")
    effort.add_argument("--iterations", type=integer(1), metavar="N", help="the effort of each decision (3000)")
    parser.add_argument("--seed", type=seed, metavar="N", help="another seed gives a second opinion (0)")
    add_server(parser)


def run(arguments: Namespace) -> int:
    if arguments.lost and arguments.player is None and not arguments.seat:
        raise CommandError("--lost needs --player or --seat, to say who lost")
    is_many = len(arguments.paths) > 1 or holds_many(arguments.paths[0])
    decks, saver = read_decks(arguments.decks), arguments.save and Saver(arguments.save, is_many)
    mistakes, statuses, names, reviewed = Mistakes(), {SUCCESS}, set[str](), 0

    def report(error: CommandError) -> None:
        warn(str(error))
        statuses.add(error.status)

    with connect(arguments) as client:
        for game in find_games(arguments.paths, client, decks, report):
            names.update(filter(None, game.names))
            if (seats := _chosen_seats(game, arguments, is_many)) is None:
                continue
            try:
                review = _review(client, game, seats, arguments)
            except CommandError as error:
                # One record may hide a seat that the others show.
                if not is_many or getattr(error.__cause__, "field", "") != "seats":
                    raise
                report(CommandError(str(error).removeprefix("niwashi: --seat: "), error.status, game.source))
                continue
            if saver:
                saver.save(game, review)
            review = _narrowed(review, seats)
            mistakes.add(review)
            _show(game, review, None if is_many else mistakes, arguments)
            reviewed += 1
    if not reviewed and statuses == {SUCCESS}:
        _say_why_none(arguments, names)
    if is_many and arguments.json:
        say_json({"games": reviewed, "players": mistakes.to_json()})
    elif is_many and reviewed:
        say(mistakes.to_text())
    return max(statuses)


def _chosen_seats(game: Game, arguments: Namespace, is_many: bool) -> list[int] | None:
    """Empty for all, and None to skip the game."""
    seats: list[int] = arguments.seat
    if arguments.player is not None:
        seats = [seat for seat, name in enumerate(game.names, 1) if same_name(name, arguments.player)]
    if is_many:
        seats = [seat for seat in seats if seat <= len(game.names)]
    if arguments.lost:
        seats = [seat for seat in seats if game.winners and seat not in game.winners]
    return seats if seats or (arguments.player is None and not arguments.seat) else None


def _review(client: "AnyClient", game: Game, seats: list[int], arguments: Namespace) -> Review:
    effort = {"time": arguments.time, "iterations": arguments.iterations, "seed": arguments.seed}
    if game.saved is not None and set(effort.values()) == {None}:
        judged = {seat.seat for seat in game.saved.seats if seat.is_judged}
        if judged >= set(seats):
            return game.saved
        seats = sorted(judged | set(seats))
    with asking_about(game.source):
        return _await_review(client.review_game(game.record, seats=seats, decks=game.decks, **effort))


def _await_review(updates: Iterable[ReviewGameResponse]) -> Review:
    """The progress shows on standard error, if that is a terminal."""
    with tqdm(desc="reviewing", unit=" events", leave=False, disable=None) as bar:
        for update in updates:
            if update.HasField("review"):
                return update.review
            bar.total = update.progress.steps_total
            bar.update(update.progress.steps_done - bar.n)
    raise CommandError("the server sent no review")


def _narrowed(review: Review, seats: list[int]) -> Review:
    """As if only these seats had been judged. A saved review may hold more."""
    for seat in [seat for seat in review.seats if seats and seat.seat not in seats]:
        seat.CopyFrom(
            SeatReview(seat=seat.seat, name=seat.name, score=seat.score, luck=seat.luck, points_luck=seat.points_luck)
        )
        for step in [step for step in review.steps if step.seat == seat.seat]:
            step.ClearField("judgement")
    return review


def _show(game: Game, review: Review, own_mistakes: Mistakes | None, arguments: Namespace) -> None:
    """A game that comes alone is shown in full, with its mistakes summed up."""
    lines = event_lines(game.record, len(review.steps))
    if arguments.json:
        extra = {"players": own_mistakes.to_json()} if own_mistakes else {"file": game.source}
        say_json(extra | review_json(review, lines))
    elif own_mistakes:
        say(review_text(review, lines, own_mistakes.to_text(), every_event=arguments.all))
    else:
        say(brief_text(game.source, review, lines, every_event=arguments.all) + "\n")


def _say_why_none(arguments: Namespace, names: set[str]) -> None:
    if arguments.player is not None and not any(same_name(name, arguments.player) for name in names):
        cause = unknown("player", arguments.player, sorted(names)) if names else "no game names its players"
        raise CommandError(f"--player: {cause}")
    warn("niwashi: no game to review" + (": none was lost" if arguments.lost else ""))
