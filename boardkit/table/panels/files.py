"""Saving and opening through the browser, which also works when the kernel is far away."""

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine import KnobError, RecordError, Scene
from boardkit.engine.inputs.files import decode
from boardkit.engine.internal import in_force, runnable, text_of_match
from boardkit.engine.play.opening import parse_record, parse_rule_set
from boardkit.engine.storage.match_file import read_record
from boardkit.engine.storage.record_format import house_rules
from boardkit.engine.storage.rule_set_file import rule_set_text

from ..draft import drafted_game
from ..messages import Action, Actions, Download
from ..opening import open_on
from .page import Page

MAX_UPLOAD = 9_000_000
"""Jupyter's server drops the connection at a message of 10 MiB."""


class Files(Page):
    def draw(self) -> Html:
        say, screen = self.say, self.screen
        earlier = [
            button(
                say(
                    "files.match",
                    number=index + 1,
                    steps=place.match.last_step,
                    seed=place.match.seed,
                )
                + f" {Scene(place.match, None, screen.lang).status}",
                "files.return",
                index,
                title=repr(place.match.game),
            )
            for index, place in enumerate(screen.earlier)
        ]
        return join(
            row(button(say("files.save"), "files.save"), self._chooser("open", ".json")),
            hint(say("files.secrets")),
            row(
                button(say("files.save_rules"), "files.save_rules"),
                self._chooser("open_rules", ".toml"),
            ),
            earlier and [tag("h4", say("files.earlier")), row(earlier)],
        )

    def _chooser(self, act: str, accept: str) -> Html:
        field = tag(
            "input", type="file", accept=accept, data_change=f"files.{act}", data_limit=MAX_UPLOAD
        )
        return tag("label", self.say(f"files.{act}"), field, class_="bk-file")

    def _text(self, action: Action) -> str:
        if action.form.get("too_large"):
            raise RecordError(self.say("files.too_large", name=action.arg, mb=MAX_UPLOAD // 10**6))
        return decode(action.file, action.arg, RecordError)

    def actions(self) -> Actions:
        return super().actions() | {
            "save": self.on_save,
            "open": self.on_open,
            "save_rules": self.on_save_rules,
            "open_rules": self.on_open_rules,
            "return": self.on_return,
        }

    def on_save(self, action: Action) -> Download:
        match = self.screen.home.match
        return Download(f"{match.game.name}-{match.seed}.json", text_of_match(match))

    def on_open(self, action: Action) -> None:
        """The table's own game, or else one of the course's, brings the code that a match needs."""
        text, screen = self._text(action), self.screen
        record, _ = read_record(text, action.arg)
        fitting = (
            game
            for game in (screen.home.match.game, *screen.course.games.values())
            if (game.name, house_rules(in_force(game))) == (record.game, record.house_rules)
        )
        open_on(screen, parse_record(text, action.arg, next(fitting, None)))

    def on_save_rules(self, action: Action) -> Download:
        game = drafted_game(self.screen)
        return Download(f"{game.name}-rules.toml", rule_set_text(in_force(game)))

    def on_open_rules(self, action: Action) -> None:
        game, match = parse_rule_set(self._text(action), action.arg), self.screen.home.match
        if game.name != match.game.name:
            raise KnobError(
                self.say("files.other_game", name=action.arg, game=in_force(game).title)
            )
        # A rule set cannot hold code, so the table's own house rules and inventions stay.
        coded = [own for own in in_force(match.game).overrides if own.changes_play]
        content = {
            k: v
            for k, v in in_force(match.game).differences.items()
            if not in_force(game).knob_specs[k].form
        }
        game = runnable(
            game, [*in_force(game).overrides, *coded], **(content | in_force(game).differences)
        )
        open_on(self.screen, game.start(match.seed))

    def on_return(self, action: Action) -> None:
        if action.fresh:
            self.screen.show(self.screen.earlier[int(action.arg)])
