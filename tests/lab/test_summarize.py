"""The report on matches that people played."""

import json
import shutil
import zipfile

import numpy as np
import pytest

import boardkit as bk
from boardkit.engine.internal import history_of
from boardkit.examples import kuhn
from boardkit.lab.bots import chance_for, choose
from boardkit.lab.summaries import class_summary
from tests.lab.lotteries import keen, lottery

DUEL = bk.load("elemental")


def played(game, seed, moves=None, bot=None):
    match = game.start(seed)
    while match.to_move is not None and match.step != moves:
        match.play(choose(bot or bk.bot("greedy"), match.state, chance_for(seed, match.step)))
    return match


def drawn(game, seeds):
    return [played(game, seed, bot=keen) for seed in seeds]


def anything_goes(original, state, cast):
    return True


def test_the_same_matches_give_the_labs_own_figures():
    report = bk.simulate(DUEL, games=6, seed=1, jobs=1)
    found = bk.summarize(report.match(row) for row in range(6))
    shared = ["seed", "winners", "turns", "decisions", "clause", "choices"]
    assert found.frame[shared].to_numpy().tolist() == report.frame[shared].to_numpy().tolist()
    assert found.summary.drop(columns="rules").equals(report.summary)
    logged = report.clauses.query("counted == 'events'")
    assert found.clauses.fired[logged.index].equals(logged.fired)
    assert found.plot()._repr_png_()


def test_a_folder_of_homework_names_each_file_that_is_not_counted(tmp_path):
    (tmp_path / "bea").mkdir()
    played(DUEL, 1).save(tmp_path / "ana.json")
    rewound = played(DUEL, 2)
    rewound.goto(3)
    rewound.save(tmp_path / "bea" / "match.json")
    copied = played(DUEL, 1)
    copied.annotate("All my own work.")
    copied.save(tmp_path / "cy.json")
    played(DUEL, 3, moves=4).save(tmp_path / "dee.json")
    (tmp_path / "essay.txt").write_text("I won.")
    (tmp_path / "empty.json").write_text("")
    (tmp_path / "cut.json").write_text((tmp_path / "ana.json").read_text()[:900])
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as archive:
        archive.write(tmp_path / "ana.json", "ana.json")
    found = bk.summarize(tmp_path)
    assert list(found.frame.source) == ["ana.json", "bea/match.json"]
    assert dict(zip(found.skipped.source, found.skipped.why, strict=True)) == {
        "cy.json": "repeated",
        "dee.json": "unfinished",
        **dict.fromkeys(["cut.json", "empty.json", "essay.txt", "late.zip"], "unreadable"),
    }
    assert all(name in repr(found) for name in found.skipped.source)
    assert "It is the same as ana.json." in repr(found)
    assert "Unpack" in repr(found)
    assert str(tmp_path) not in repr(found)
    assert found.match(1).result == played(DUEL, 2).result


def test_a_file_saved_again_by_an_editor_is_the_same_match(tmp_path):
    played(DUEL, 1).save(first := tmp_path / "a.json")
    text = json.dumps(json.loads(first.read_text()), indent=4, sort_keys=True)
    (tmp_path / "b.JSON.txt").write_text(text, "utf-16", newline="\r\n")
    shutil.copy(first, tmp_path / "c")
    found = bk.summarize([*sorted(tmp_path.iterdir()), played(DUEL, 1), tmp_path / "gone.json"])
    assert list(found.skipped.why) == ["repeated"] * 3 + ["unreadable"]


def test_a_match_with_rigged_luck_or_a_changed_winner_is_not_counted(tmp_path):
    rigged = DUEL.start(1)
    rigged.edit(rigged.position())
    while rigged.to_move is not None:
        rigged.play(choose(bk.bot("greedy"), rigged.state, chance_for(1, rigged.step)))
    match = played(DUEL, 2)
    match.save(file := tmp_path / "forged.json")
    won, (winner,) = '"winners": [{}]'.format, match.result.winners
    file.write_text(file.read_text().replace(won(winner), won(1 - winner)))
    found = bk.summarize([rigged, file])
    assert len(found.skipped) == 2
    assert "edited at step 1" in found.skipped.detail[0]
    assert repr(found).startswith("There is no finished match")
    assert found.frame.empty and found.summary.empty and found.differences.empty


def test_files_of_a_house_rule_are_a_group_without_its_code(tmp_path):
    flood = DUEL.override("spell.strength", allows=anything_goes)
    for seed, game in enumerate([flood, DUEL, flood]):
        played(game, seed).save(tmp_path / f"{seed}.json")
    found = bk.summarize([tmp_path, played(flood, 9)])
    assert list(found.frame.rules) == ["standard rules", *["house rule for spell.strength"] * 3]
    assert list(found.frame.choices.isna()) == [False, True, True, False]
    assert bk.summarize(tmp_path, game=flood).frame.choices.notna().all()


def test_a_game_of_ones_own_opens_when_it_is_given_and_reports_its_scores(tmp_path):
    hands = [played(kuhn.game, seed, bot=bk.bot("random")) for seed in range(5)]
    for match in hands:
        match.save(tmp_path / f"{match.seed}.json")
    assert set(bk.summarize(tmp_path).skipped.why) == {"unreadable"}
    found = bk.summarize(tmp_path, game=kuhn.game)
    assert found.summary.value["seat 0 score"] == np.mean([m.result.scores[0] for m in hands])


def test_rule_sets_are_compared_as_independent_even_on_the_same_seeds():
    games = [lottery(wins=5), lottery(wins=6)]
    paired = bk.compare(*games, keen, 150, seed=1, jobs=1)
    found = bk.summarize([m for game in games for m in drawn(game, paired.before.frame.seed)])
    ours, theirs = found.differences.loc["seat 0 wins"], paired.summary.loc["seat 0 wins"]
    assert ours.difference == pytest.approx(theirs.difference)
    assert theirs.shown and not ours.shown
    assert repr(found).startswith("No difference shown: “Player 1 wins” is ")


def test_two_tables_against_two_show_nothing_and_twelve_against_twelve_can():
    def report(tables):
        always, never = drawn(lottery(wins=12), range(tables)), drawn(lottery(wins=0), range(12))
        return class_summary({"always": always, "<never>": never[:tables]}, bot_matches=10, jobs=1)

    assert not report(2).differences.shown.any()
    found = report(12)
    assert repr(found).startswith(
        "Player 1 wins less often with “<never>” than with “always”: 0% against 100%.\n"
    )
    assert "Bots: &lt;never&gt;" in found._repr_html_()
    assert "<never>" not in found._repr_html_()
    assert found.frame.rules.value_counts().to_dict() == {"always": 12, "<never>": 12}
    assert found.plot()._repr_png_()


def test_a_class_is_reported_while_a_group_has_finished_nothing():
    game = lottery()
    found = class_summary({"=a": drawn(game, [1]), "b": [game.start(2)], "c": []}, 0)
    assert "No match of “b” has been finished" in repr(found)
    assert "nan" not in repr(found)
    assert list(found.frame.rules) == ["'=a"]
    assert found.plot()._repr_png_()


def test_different_games_are_not_compared():
    found = bk.summarize([played(DUEL, 1), *drawn(lottery(), [1, 2])])
    assert found.differences.empty
    assert list(found.frame.rules.unique()) == [
        "Elemental: standard rules",
        "Lottery: standard rules",
    ]
    assert found.plot()._repr_png_()


def test_bots_among_the_people_and_shared_deals_are_pointed_out():
    hands = [played(lottery(wins=12), 7, bot=bot) for bot in (keen, lambda s, r: "say concede")]
    history_of(hands[0]).players = ("human", "greedy")
    found = bk.summarize(hands)
    assert found.summary.value["bot greedy wins"] == 0
    assert found.summary.value["a person wins"] == 0.75
    assert "1 match had a bot in some seat" in repr(found)
    assert "2 matches shared a seed" in repr(found)


def test_a_row_opens_a_copy_of_its_match_however_the_frame_was_sorted():
    hands = drawn(lottery(), range(5))
    found = bk.summarize(hands)
    opened = found.match(found.frame[::-1].reset_index(drop=True).loc[0])
    assert opened == hands[4]
    opened.undo()
    assert hands[4].result and found.match(4).result


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("no such folder", "There is no file or folder"),
        (7, "Give a folder"),
        ({"ana": DUEL}, "Give a folder"),
        ([DUEL], r"matches\[0\] is .* give a match or a file"),
    ],
)
def test_what_is_no_match_is_named(given, says):
    with pytest.raises(bk.BoardkitError, match=says):
        bk.summarize(given)
