from collections import Counter
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checks import Audience
from rules.dice.odds import dice_odds
from rules.dice.parser import macro_name, parse, parse_roll
from rules.dice.roller import roll
from rules.refusal import Refusal
from tests.rules.helpers import showing

MACROS = {
    "fireball": "2d6 + 1 # boom",
    "hit": "d20+5",
    "stats": "2#3d6",
    "sly": "d6 secret",
    "ping": "pong",
    "pong": "1+ping",
}


def totals(line, *faces):
    left = list(faces)
    result = roll(parse(line, MACROS), "", lambda sides: left.pop(0) - 1)
    assert not left
    return [run.total for run in result.runs]


@pytest.mark.parametrize(
    ("line", "faces", "total"),
    [
        *[(line, [7], 7) for line in ("d20", "1D20", "１ｄ２０", " 1d20 ", "+d20", "(((d20)))")],
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        *[(line, [1, 5, 3, 6], 14) for line in ("4d6kh3", "4d6k3", "4d6 k3", "4D6K3", "4d6d1", "4d6dl1", "4d6pl1")],
        *[(line, [1, 5, 3, 6], 9) for line in ("4d6kl3", "4d6dh1", "4d6ph1")],
        ("4d6dl1dh1", [1, 5, 3, 6], 8),
        *[(line, [4, 17], 22) for line in ("d20+5 adv", "1d20 + 5 with advantage", "2d20kh+5", "hit adv")],
        ("d20 + d4 dis", [4, 17, 2], 6),
        *[(line, [6, 6, 2, 3], 17) for line in ("2d6!", "2d6e", "2d6e6", "2d6!!", "2d6!6")],
        ("1d6!>=5", [5, 6, 4], 15),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 8),
        *[(line, [1, 1, 4], 5) for line in ("2d6ro1", "2d6r1")],
        ("2d6ro<3", [2, 5, 3], 8),
        ("1d6rr1", [1, 1, 4], 4),
        ("1d6!ro1", [1, 6, 1], 7),
        ("5d10t7", [7, 6, 10, 1, 8], 3),
        ("5d10t7f1", [7, 6, 10, 1, 8], 2),
        ("3d10 t7 kl2 + 1", [7, 6, 10], 2),
        *[(line, [4], 3) for line in ("1d6 + -1", "1d6 − 1", "1d6–1", "1d6 -1", "-1+1d6", "1d6 - +1")],
        ("1d6 - -1", [4], 5),
        ("2 + 1d6 * 3", [4], 14),
        ("(2 + 1d6) × 3", [4], 18),
        ("10 - 1d6 - 1", [4], 5),
        ("1d6*1.5", [3], 4),
        ("1d6/2 + 1d6/2", [3, 3], 3),
        ("-1d6/2", [3], -2),
        ("1/3*3", [], 1),
        ("Fireball*2", [1, 2], 8),
        ("10-fireball", [1, 2], 6),
    ],
)
def test_notation(line, faces, total):
    assert totals(line, *faces) == [total]


@pytest.mark.parametrize("line", ["2#3d6", "2# 3d6", "2x 3d6", "2x3d6", "2 3d6", "stats"])
def test_repeats(line):
    assert totals(line, 1, 2, 3, 4, 5, 6) == [6, 15]


def test_a_target_compares_the_total():
    runs = roll(parse("2#2d6+1 >= 8", {}), "", showing([3, 4, 3, 3])).runs
    assert [run.success for run in runs] == [True, False]
    with pytest.raises(Refusal, match=r"`5d10t7`.*`\(5d10\)>=7`") as refused:
        parse("secret 5d10>=7 # ambush", {})
    assert list(refused.value.choices.values()) == ["secret 5d10t7 # ambush", "secret (5d10)>=7 # ambush"]


@pytest.mark.parametrize(
    ("line", "note", "audience"),
    [
        ("d20 to strike the well-fed Orc", "to strike the well-fed Orc", Audience.OPEN),
        ("d20 # +5 secret drop lowest", "+5 secret drop lowest", Audience.OPEN),
        ("d20 SECRET door", "door", Audience.SECRET),
        ("private d20 #x", "x", Audience.PRIVATE),
        ("sly + 1", "", Audience.SECRET),
        ("fireball", "boom", Audience.OPEN),
    ],
)
def test_notes_and_audiences(line, note, audience):
    read = parse(line, MACROS)
    assert (read.audience, read.note) == (audience, note)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *[
            (line, "not joined")
            for line in ("1d6 2", "1d20 fire +3", "1d20 and 1d4", "4d6 d1", "3d6 !", "2 d6", "1d20 fire − x", "1d6 ²")
        ],
        *[
            (line, "instruction")
            for line in ("4d6 drop lowest", "d20 secretly", "d20 plus three", "d20 twice", "d20 hidden")
        ],
        *[(line, "a slip for") for line in ("d20 secrt", "d20 advantge")],
        *[(line, "part of the note") for line in ("d20 press the advantage", "d20 find a secret door", "d20 no adv")],
        ("firebal", "Did you mean"),
        ("d20 fireball", "one of your macros"),
        *[
            (line, "cannot be read")
            for line in ("1d6²", "2(1d6)", "(1d4)d6", "2d6x2", "2d6^2", "1d6)", "1d6**2", "2d6.5")
        ],
        *[(line, "every face") for line in ("1d1!", "1d6!>=1", "1d6rr<7", "1d6ro>0")],
        *[(line, "disagree") for line in ("1d6r2", "1d6e5", "5d10t7f2")],
        *[(line, "1,000 dice") for line in ("1001d6", "600d6+600d6", "20#51d6", "999999999d6")],
        ("1d1000001", "1,000,000 sides"),
        ("1d6+1234567890", "9 digits"),
        ("21#d6", "1 to 20"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 250 + "1", "limit is 500"),
        ("1d6/0", "divides by zero"),
        ("1/(1d6-1)", "divides by zero"),
        ("*".join(["999999999"] * 5), "30 digits"),
        ("2d6k3", "more dice than"),
        ("2d6dl2", "no dice"),
        ("0d6", "rolls nothing"),
        ("3d6 adv", "one plain die"),
        ("1d6!=6", "could mean"),
        ("ping", "without end"),
        ("stats+1", "on its own"),
        ("1d6+", "stops where"),
        ("", "stops where"),
    ],
)
def test_what_could_be_wrong_is_refused(line, why):
    with pytest.raises(Refusal, match=why):
        roll(parse(line, MACROS), "", lambda sides: 0)


def test_explosions_and_rerolls_spend_the_same_budget():
    rolled = []
    with pytest.raises(Refusal, match="1,000 dice"):
        roll(parse("1d6!", {}), "", lambda sides: rolled.append(1) or 5)
    assert len(rolled) == 1000


@pytest.mark.parametrize("line", ["10/(d4-1)", "1d20ro<20+999d1", "1d1000!>=2", "(d2-1)" + "*999999999" * 4])
def test_a_secret_that_only_some_dice_would_get_refused_is_refused_before_any(line):
    assert parse_roll(line, {})
    with pytest.raises(Refusal, match="secret roll"):
        parse_roll(f"{line} secret", {})


@pytest.mark.parametrize("line", ["1000d6", "100d6!", "6#4d6rr1k3", "(8d6ro<3 + 4) * 2 / 3"])
def test_ordinary_dice_can_be_secret(line):
    assert parse_roll(f"{line} secret", {}).audience is Audience.SECRET


def test_macros_cannot_multiply_without_limit():
    doubling = {f"m{n}": f"m{n + 1}+m{n + 1}" for n in range(18)} | {"m18": "1"}
    with pytest.raises(Refusal, match="limit"):
        parse("m0", doubling)


@pytest.mark.parametrize("name", ["d6", "D20x", "df", "adv", "secret", "k3", "2fast", "a+b", "", "x" * 33])
def test_a_macro_cannot_be_named_like_notation(name):
    with pytest.raises(Refusal):
        macro_name(name)


ARITHMETIC = st.recursive(
    st.integers(1, 30).map(lambda n: (str(n), f"Fraction({n})")),
    lambda inner: (
        st.builds(
            lambda a, op, b: (a[0] + op + b[0], a[1] + op + b[1]),
            inner,
            st.sampled_from(["+", " - ", "*", " / ", "+ -"]),
            inner,
        )
        | inner.map(lambda a: (f"({a[0]})", f"({a[1]})"))
    ),
    max_leaves=10,
)


@given(ARITHMETIC)
def test_arithmetic_is_pythons_rounded_down_once(pair):
    line, python = pair
    try:
        expected = floor(eval(python, {"Fraction": Fraction}))
    except ZeroDivisionError:
        with pytest.raises(Refusal, match="zero"):
            totals(line)
    else:
        assert totals(line) == [expected] == totals(parse(line, {}).notation)


def enumerated(line, least):
    """The roller's own distribution, from feeding it every sequence of dice that is at least this likely."""

    class More(Exception):
        pass

    found, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left = list(faces)

        def randbelow(sides, left=left):
            if not left:
                raise More(sides)
            return left.pop(0)

        try:
            found[roll(line, "", randbelow).runs[0].total] += chance
        except More as more:
            (sides,) = more.args
            pending += [((*faces, face), chance / sides) for face in range(sides) if chance / sides >= least]
    return found


@pytest.mark.parametrize(
    "text",
    [
        "2d6",
        "4d6k3",
        "4d4dl1dh1",
        "d20 dis",
        "3d4ro1kl2",
        "3dF",
        "3d6t5f1",
        "3d6kh2t4",
        "1d6/2+1d4*1.5",
        "-(d6-d4)/d3",
        "d%-50",
        "7",
    ],
)
def test_odds_equal_an_enumeration_of_the_roller(text):
    line = parse(text, {})
    odds, counted = dice_odds(line), enumerated(line, 0)
    assert odds.chances == counted
    assert odds.mean == sum(total * chance for total, chance in counted.items())


@pytest.mark.parametrize(
    "text", ["2d4!", "2d4!!kh1", "2d4!kh2", "2d4!dl1", "2d4!t3f1", "2d4!!t5", "1d4ro1!", "2d4rr1", "2d5!>=5kl1t3"]
)
def test_odds_that_have_no_last_step_match_as_far_as_the_roller_is_followed(text):
    line = parse(text, {})
    chances, counted = dice_odds(line).chances, enumerated(line, Fraction(1, 10**7))
    unfollowed = 1 - sum(counted.values())
    assert unfollowed < 1e-4
    assert all(-1e-11 < chance - counted[total] <= unfollowed + 1e-11 for total, chance in chances.items())
    assert set(counted) <= set(chances)


@pytest.mark.parametrize(
    "text", ["1000d1000", "1d1000000", "500d6kh250", "d1000*d1000", "100d100!", "1d1000!>1", "20d6!kh10"]
)
def test_odds_that_are_too_large_are_refused(text):
    with pytest.raises(Refusal, match="too large"):
        dice_odds(parse(text, {}))


@pytest.mark.parametrize(
    "words", ["without advantage", "no disadvantage", "take higher", "discard smallest", "exploded", "avd", "whispered"]
)
def test_no_instruction_is_turned_round_or_kept_as_a_note(words):
    with pytest.raises(Refusal, match="#"):
        parse(f"d20 {words}", {})


def test_odds_with_many_dice_or_faces_are_given_or_refused():
    assert dice_odds(parse("1000d2rr1", {})).mean == 2000
    assert dice_odds(parse("2d200kh1", {})).chances[1] == Fraction(1, 200**2)
    for line in ("2d1000kh1", "3d1000!kh3t2", "2d100!!kl1"):
        with pytest.raises(Refusal, match="too large"):
            dice_odds(parse(line, {}))
