import re
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path

import pytest

from niwashi.engine import NiwashiError
from niwashi.server.settings import Settings, add_flags, read_settings
from niwashi.server.transport import startup

KEY = "0123456789abcdef"


def settings(*flags, **environment):
    parser = ArgumentParser()
    add_flags(parser)
    return read_settings(parser.parse_args(flags), environment)


def test_by_default_only_this_machine_is_served():
    assert str(startup.permitted_address(settings())) == "127.0.0.1:50051"
    assert settings().http_port is None


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_unset():
    chosen = settings("--port", "1", NIWASHI_PORT="2", NIWASHI_MAX_TIME="2m", NIWASHI_HTTP_PORT="")

    assert (chosen.port, chosen.max_time, chosen.http_port) == (1, 120, None)


def test_a_list_is_a_repeated_flag_or_a_variable_with_commas():
    assert settings("--allow-host", "a", "--allow-host", "b") == settings(NIWASHI_ALLOW_HOST="a, b")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "65536"),
        ("SEARCH_THREADS", "0"),
        ("MAX_TIME", "soon"),
        ("RATE_LIMIT", "inf"),
        ("LOG_LEVEL", "loud"),
        ("ALLOW_UNAUTHENTICATED", "perhaps"),
        ("ALLOW_ORIGIN", "app.example"),
        ("ALLOW_HOST", "https://games.example"),
    ],
)
def test_a_bad_value_is_refused_by_the_name_that_it_was_given_under(name, value):
    with pytest.raises(NiwashiError, match=f'^NIWASHI_{name}: .*"{value}"'):
        settings(**{f"NIWASHI_{name}": value})


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_listening_beyond_loopback_takes_a_key_or_an_explicit_flag(host):
    """Only the decision is tested: nothing is bound."""
    for refused in (settings("--host", host), settings("--host", host, NIWASHI_ALLOW_UNAUTHENTICATED="false")):
        with pytest.raises(NiwashiError, match="--allow-unauthenticated"):
            startup.permitted_address(refused)
    for flags in (["--allow-unauthenticated"], ["--api-key", KEY]):
        assert startup.permitted_address(settings("--host", host, *flags)).host == host


@pytest.mark.parametrize("host", ["localhost", "127.0.0.2", "::1", "[::1]"])
def test_any_name_of_loopback_needs_neither(host):
    assert startup.permitted_address(Settings(host=host)).is_loopback


def test_a_key_is_not_shown_with_the_settings():
    assert KEY not in repr(Settings(api_key=KEY))


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs/server.md").read_text()

    named = set(re.findall(r"`--([a-z-]+)", manual))

    assert named == {field.name.replace("_", "-") for field in fields(Settings)}
