import re

from niwashi.clients.web import PAGE_FOLDER
from niwashi.engine import list_games

FILES = [file for file in PAGE_FOLDER.rglob("*") if file.suffix in (".html", ".js", ".css", ".svg")]


def test_the_server_hands_out_the_page_and_all_of_its_files(server):
    assert server.http("GET", "/").body == (PAGE_FOLDER / "index.html").read_bytes()
    for file in FILES:
        assert server.http("GET", f"/{file.relative_to(PAGE_FOLDER).as_posix()}").body == file.read_bytes()


def test_the_page_names_no_other_host():
    addresses = {address for file in FILES for address in re.findall(r"https?://[^\s\"']+", file.read_text("utf-8"))}
    assert addresses == {"http://www.w3.org/2000/svg"}


def test_no_script_turns_text_into_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|setHTML|document\.write|\beval\(")
    assert [file.name for file in FILES if sinks.search(file.read_text("utf-8"))] == []


def test_every_game_has_its_folder():
    folders = {entry.parent.name for entry in PAGE_FOLDER.glob("games/*/game.js")}
    assert folders == {game.name for game in list_games()}
