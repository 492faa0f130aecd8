"""From a request to what is said: its facts, any effect, what the asker may be told, and the words."""

import logging
from contextlib import suppress
from dataclasses import replace

from actions.disclosure import disclose, is_rationed, permitted
from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts
from actions.explaining.reasons.stored import FromRecord, ModelFailed, Problem, from_record
from actions.explaining.reasons.supposed import more_if
from actions.explaining.standing import moot_advice, not_worth_offering
from actions.kinds import SMALL_TALK, gather
from actions.kinds.contest import Contest, corrections, is_objection
from actions.phrasing.phraser import Phraser, Said
from actions.request import Request
from actions.versions.cache import Deciders
from actions.versions.processes.deadlines import LateError
from ciu_core import ModelError
from db import Decision, Log, Turn

logger = logging.getLogger(__name__)

_NEED_NO_SCORE = ("find", "outcome", "data", "define", "method", "goal", "motive", "my_data")


class WhatIfsSpent(Facts):
    daily: int


class Answerer:
    def __init__(self, log: Log, deciders: Deciders, phraser: Phraser, daily_what_ifs: int) -> None:
        self._log = log
        self._deciders = deciders
        self._phraser = phraser
        self._daily_what_ifs = daily_what_ifs

    def answer(
        self,
        request: Request,
        setting: Setting | None,
        turn: Turn,
        *,
        left: Decision | None = None,
        failure: ModelError | None = None,
    ) -> tuple[Facts, Said]:
        """`left` is the decision that the question turned away from. After a `failure`, the model is not run."""
        if setting:
            setting = permitted(replace(setting, asked_context=request.context or setting.asked_context))
        if failure is None:
            try:
                return self._answer(request, setting, turn, left)
            except ModelError as error:
                failure = error
        decider = self._deciders.version(setting.version_id).decider if setting else None
        logger.error("The model of %s failed; `whybot doctor` says more", decider, exc_info=failure)
        if setting and request.kind in _NEED_NO_SCORE:
            with suppress(ModelError):
                return self._answer(request, replace(setting, runs_model=False), turn, left)
        facts = self._from_log(request, setting, "late" if isinstance(failure, LateError) else "failed")
        facts = disclose(facts, setting, has_model=False) if setting else facts
        return facts, self._phraser.phrase(facts, setting if isinstance(facts, FromRecord) else None, turn)

    def tell(
        self, facts: Facts, setting: Setting | None, turn: Turn, *, failure: ModelError | None = None
    ) -> tuple[Facts, Said]:
        """For facts that no kind gathered, such as a question back. They are told with as little as is at hand."""
        if setting is None:
            return facts, self._phraser.phrase(facts, None, turn)
        setting = permitted(setting)
        for runs_model in (False,) if failure else (True, False):
            with suppress(ModelError):
                attempt = replace(setting, runs_model=runs_model)
                told = disclose(facts, attempt, has_model=runs_model)
                return told, self._phraser.phrase(told, attempt, turn)
        told = disclose(facts, setting, has_model=False)
        return told, self._phraser.phrase(told, None, turn)

    def _answer(
        self, request: Request, setting: Setting | None, turn: Turn, left: Decision | None
    ) -> tuple[Facts, Said]:
        if isinstance(setting, Case) and request.by_model and request.kind != "outcome":
            setting = setting.as_the_model_had_it()
        facts = self._rationed(_gathered(setting, request), turn)
        if isinstance(facts, Contest) and isinstance(setting, Case):
            opened = self._log.reviews.object(turn, setting.decision, facts.misstated, withdraws=facts.withdraws)
            facts = facts.model_copy(update={**setting.about(setting.decision).on_record, "opened": opened})
        facts = disclose(facts, setting, typed=_typed(request)) if setting else facts
        answered = () if request.kind in SMALL_TALK else (*request.heard.kinds, *not_worth_offering(setting))
        return facts, self._phraser.phrase(facts, setting, turn, answered, left, request.heard)

    def _rationed(self, facts: Facts, turn: Turn) -> Facts:
        is_counted = facts.is_probe and is_rationed(turn.scope)
        if is_counted and not self._log.conversations.allow_probe(turn, self._daily_what_ifs):
            return WhatIfsSpent(daily=self._daily_what_ifs)
        return facts

    def _from_log(self, request: Request, setting: Setting | None, problem: Problem) -> Facts:
        kind = request.kind
        if kind in ("thanks", "out_of_scope") or (kind in SMALL_TALK and not isinstance(setting, Case)):
            return gather(None, request)
        if not isinstance(setting, Case) or (request.decision is None and kind not in SMALL_TALK):
            return ModelFailed(problem=problem)
        if kind != "contest" or not is_objection(setting, request):
            return from_record(setting, "review" if kind == "contest" else kind, problem, setting.stored)
        # The right to object does not wait on the model.
        withdraws, asked = request.aspect == "withdraw", corrections(setting, request)
        opened = self._log.reviews.object(setting.turn, setting.decision, asked, withdraws=withdraws)
        facts = from_record(setting.about(setting.decision), kind, problem, setting.stored, opened)
        return facts.model_copy(update={"withdraws": withdraws})


def _gathered(setting: Setting | None, request: Request) -> Facts:
    if not isinstance(setting, Case) or request.decision is None:
        return gather(setting, request)
    if request.kind == "more" and request.changes:
        return more_if(setting, request)
    return moot_advice(setting, request) or gather(setting, request)


def _typed(request: Request) -> list[float]:
    """An aim with more digits than a person writes was worked out from the estimate, and would give that away."""
    aim = request.estimate
    return [aim] if aim is not None and aim == round(aim, 2) else []
