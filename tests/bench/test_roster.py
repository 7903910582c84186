import re

import pytest

from niwashi.bench import Entrant, read_roster
from niwashi.engine import NiwashiError

CLEAN = 'name,player,version\nZoë,cmd:node bot.js,1.10\nBase,"best:time=2ms,threads=2",\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "Spring term, class 2\n\n" + CLEAN + ",,\n\n# Late,random,1\n",
        "Name;Player;Version;\nZoë;cmd:node bot.js;1.10;\nBase;best:time=2ms,threads=2;;",
        "version\tgroup\tname\tplayer\n1.10\tA\tZoë\tcmd:node bot.js\n\tB\tBase\tbest:time=2ms,threads=2",
        'name,player,version,notes\nZoë,cmd:node bot.js,1.10,"late,\n\n# twice"\nBase,"best:time=2ms,threads=2"',
        '"name", "player", "version"\n Zoë , cmd:node\xa0bot.js , 1.10\nBase, "best:time=2ms,threads=2"',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(saved):
    assert read_roster(saved) == [Entrant("Zoë", "cmd:node bot.js", "1.10"), Entrant("Base", "best:time=2ms,threads=2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a heading line"),
        ("name,player\n", "names no players"),
        ("name,player,verison\na,random,1", 'line 1: unknown column "verison"; did you mean "version"?'),
        ("name,player,name\n", 'line 1: the column "name" is given twice'),
        ("name,player\na,random\n\na,greedy", 'line 4: the name "a" is given twice'),
        ("name,player\nZoë,random\nZoe\u0308,greedy", "is given twice"),
        ("name,player\na\n", "line 2: a row needs a name and a player"),
        ("name,player\na,best:time=2ms,threads=2", "line 2: this row has too many cells"),
        ("name,player,version\na,best:time=2ms,threads=2", "line 2: this row has too many cells"),
        ('name,player\na,"random\nb,greedy', "line 2: a quote is left open"),
        ('name,player\na,"random\nb,greedy"\n', "line 2: a quote is left open, or"),
        ('name,player\na,ran"dom\nb,gre"edy\n', "line 2: a quote is out of place"),
        pytest.param("name,player\n" + "".join(f"{n},random\n" for n in range(200)), "at most 128", id="crowd"),
        pytest.param("name,player\n" + "x" * 2**20, "over 1 MiB", id="huge"),
    ],
)
def test_a_bad_roster_is_refused_with_its_line(text, message):
    with pytest.raises(NiwashiError, match=re.escape(message)):
        read_roster(text)


def test_a_roster_may_name_128_players_under_any_number_of_other_columns():
    assert len(read_roster("name,player," + "notes," * 100_000 + "".join(f"\n{n},random" for n in range(128)))) == 128
