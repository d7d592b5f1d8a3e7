"""Runs a lesson: the engine fights each step, and the coach judges the result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.ai.veteran.command import veteran_intents
from game.battle import Round
from game.errors import AtBayError
from game.modes.battle.coach import Banner, Coach, Verdict
from game.modes.battle.debrief import debrief
from game.modes.battle.plan import Plan
from game.modes.battle.session import HUMAN, Session
from game.modes.lessons.facts import Facts, fill_in, holds, position_facts, round_facts
from game.modes.lessons.script import FIGHTER_IDS, Lesson, ScriptLine, Step, common_lines
from game.odds.intent import Intents, certain_intents
from game.rules.ground import Ground
from game.rules.legality import refusal
from game.rules.level import Side
from game.rules.orders import AIMED, WAIT, Action, Order, Orders
from game.rules.terrain import Tile
from game.rules.view import View
from game.text.names import names_of

MISSES_BEFORE_HINT = 2


class LessonCoach(Coach):
    def __init__(self, lesson: Lesson, keys: Mapping[str, str]) -> None:
        """`keys` has the label of each key that the lesson's text may name, such as `{key.fight}`."""
        self.lesson, self.keys = lesson, keys
        self.index = self.page = self.misses = 0
        self.verdict: Verdict | None = None
        """The verdict on the latest try at this step, once that round has been shown."""
        self._rounds: tuple[Round, ...] = ()  # those that led to this step's position
        self._ordered = False

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def on_last_step(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    def begin(self) -> Session:
        """A new session at the start of this step."""
        step, rounds, self.verdict = self.step, self._rounds, None
        level = replace(self.lesson.level(self.index), name=self.lesson.title)
        if step.against:
            return Session(level, {"red": HUMAN, "blue": step.against}, saved=False)
        state = rounds[-1].after if rounds else None
        return Session(level, seed=0, dice=self.lesson.dice(self.index), state=state, rounds=rounds)

    def advance(self, passed: Session) -> Session:
        self.index, self.page, self.misses = self.index + 1, 0, 0
        self._rounds = () if self.step.level else tuple(passed.rounds)
        return self.begin()

    def again(self, session: Session) -> Session:
        again = self.begin()
        self.page = len(self.pages(again.view)) - 1
        return again

    def pages(self, view: View) -> Sequence[ScriptLine]:
        """The lines to read before giving orders. The last one asks for them."""
        step = self.step
        if self._is_free_play(view):
            return [self._first_that_holds(step.tips, self._facts(view))]
        return (*step.say, step.hint) if step.hint and self.misses >= MISSES_BEFORE_HINT else step.say

    def banner(self, session: Session, plan: Plan | None) -> Banner:
        step, view = self.step, session.view
        plain = Banner(
            self.lesson.idea if self.verdict else common_lines().watch, task=step.task, hints=bool(step.against)
        )
        if plan is None:
            return plain
        pages, facts = self.pages(view), self._facts(view)
        if plan.chosen and not self._ordered:  # giving an order skips to the last page
            self.page = len(pages)
        self.page, self._ordered = min(self.page, len(pages) - 1), bool(plan.chosen)
        line = pages[self.page]
        done = self._ordered and self.page == len(pages) - 1 and not (self._is_free_play(view) or _idle_fighter(plan))
        text = step.given if done and step.given else line.text
        highlight = (*line.show, "fight") if done else line.show
        shown = replace(plain, text=fill_in(text, facts), highlight=highlight, tiles=_tiles(line, view))
        return replace(shown, dimmed=self.lesson.dimmed, reply=line.column)

    def opponent(self, view: View, side: Side) -> Orders | None:
        """The scripted orders. Also called for the round after a failed try, which is never fought."""
        return None if self.step.against else self._scripted(view, side)

    def intents(self, session: Session, side: Side) -> Intents | None:
        """A scripted order is shown only in a step whose lines give it away."""
        if self.step.against:
            return super().intents(session, side)
        if self.step.intent:
            return veteran_intents(session.view, side)
        told = any(line.column for line in self.step.say)
        return certain_intents(self._scripted(session.view, side)) if told else None

    def suggest(self, plan: Plan) -> None:
        """Replace the AI's suggestions by the step's own orders, so that the player has to choose."""
        self._ordered = False
        if not self._is_free_play(plan.view):
            plan.suggested = self._scripted(plan.view, plan.side)
            for id_ in plan.band:
                plan.suggest(id_)

    def objection(self, plan: Plan) -> str | None:
        if self.step.may_wait or self._is_free_play(plan.view) or not (idle := _idle_fighter(plan)):
            return None
        pages = self.pages(plan.view)
        self.page = len(pages) - 1
        facts = {**self._facts(plan.view), "idle": names_of(plan.view.level)[idle]}
        return fill_in(f"{common_lines().order_first} {pages[-1].text}", facts)

    def after(self, session: Session) -> Verdict | None:
        step = self.step
        if step.against and not session.result:
            return None
        *conditional, otherwise = step.replies
        facts = {**round_facts(session.level, session.rounds[-1]), **self._key_facts()}
        line = self._first_that_holds(
            [*conditional, *(() if step.against else common_lines().replies), otherwise], facts
        )
        text = fill_in(line.text, facts)
        if step.against and not line.passes:
            for cause in debrief(session.level, session.rounds, "red", most=1):
                text += f"\n\n{cause.finding} {cause.advice}"
        if not line.passes:
            self.misses += 1
        self.verdict = Verdict(text, line.passes)
        return self.verdict

    def _is_free_play(self, view: View) -> bool:
        """After its first round, a step that is a whole battle plays like any other battle."""
        return bool(self.step.against) and view.state.round > 1

    def _scripted(self, view: View, side: Side) -> dict[str, Order]:
        orders = dict.fromkeys((man.id for man in view.band(side)), WAIT)
        intents = veteran_intents(view, side) if self.step.intent and side == "blue" else {}
        for who, action in self.step.orders.items():
            foe = FIGHTER_IDS["foe" if side == "red" else "you"] if action in (*AIMED, Action.MARCH) else None
            if intent := intents.get(FIGHTER_IDS[who]):
                foe = intent.eyes
            if FIGHTER_IDS[who] in orders and not refusal(view, FIGHTER_IDS[who], order := Order(action, foe)):
                orders[FIGHTER_IDS[who]] = order
        return orders

    def _first_that_holds(self, lines: Sequence[ScriptLine], facts: Facts) -> ScriptLine:
        for line in lines:
            if holds(line.when, facts):
                return line
        raise AtBayError(f"the lesson '{self.lesson.id}' has nothing to say of this, in step {self.index + 1}")

    def _facts(self, view: View) -> Facts:
        return {**position_facts(view), **self._key_facts()}

    def _key_facts(self) -> Facts:
        return {f"key.{name}": label for name, label in self.keys.items()}


def _idle_fighter(plan: Plan) -> str | None:
    """A fighter who Waits only because he has been given no order."""
    return next((id_ for id_ in plan.band if id_ not in plan.chosen and plan.orders[id_] == WAIT), None)


def _tiles(line: ScriptLine, view: View) -> tuple[Tile, ...]:
    """The tiles to highlight: those that the line names, and those of the fighters, goal or ground that it shows."""
    found, level = list(line.tiles), view.level
    for name in line.show:
        if FIGHTER_IDS.get(name) in view.fighters:
            found.append(view.fighters[FIGHTER_IDS[name]].at)
        elif name == "goal":
            found += (tile for objective in level.objectives for tile in objective.goal)
        elif name in tuple(Ground):
            every = ((x, y) for y, row in enumerate(level.map) for x in range(len(row)))
            found += [tile for tile in every if view.board.is_floor(tile) and view.board.ground(tile) == name]
    return tuple(found)
