"""The cache of loaded versions, and of what was probed around recent decisions."""

from concurrent.futures import Future
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache

from actions.spec import Spec
from actions.spec.wording import Wording
from actions.versions import loading
from actions.versions.decider import Decider
from actions.versions.processes.deadlines import deadline, in_background
from actions.versions.study import Study, judged
from ciu_core import ModelError, Survey, Value, whole
from db import Decision, Log, Version

KEPT_VERSIONS = 256
# The models are in other processes. This is for each version's reference data, and the curves of its decisions.
KEPT_BYTES, SURVEY_BYTES = 2**30, 2**24


class _Loaded:
    def __init__(self, decider: Decider) -> None:
        self.decider = decider
        self.study: tuple[Study, bool] | None = None
        self.strengths: dict[str, float] | None = None
        self.surveys: LRUCache[tuple[tuple[str, Value], ...], Survey] = LRUCache(SURVEY_BYTES, _survey_size)
        # The table as it was read, as numbers, in order, and as the trees see it.
        self.size = min(4 * decider.explainer.reference.rows.nbytes + SURVEY_BYTES, KEPT_BYTES)


def _survey_size(survey: Survey) -> int:
    return min(3 * survey.curves.scores.nbytes + 1000 * len(survey.inputs) + 50_000, SURVEY_BYTES)


class Deciders:
    """Versions and decisions never change, so nothing here goes stale. `timeout` is the seconds that a question has."""

    def __init__(self, log: Log, timeout: float) -> None:
        self._log, self._timeout = log, timeout
        self._loaded: LRUCache[int, _Loaded] = LRUCache(KEPT_BYTES, lambda one: one.size)
        self._loading: dict[int, Future[_Loaded]] = {}
        self._lock = Lock()
        self.version = lru_cache(KEPT_VERSIONS)(log.versions.get)
        self.wording = lru_cache(KEPT_VERSIONS)(self._wording)
        self.without_model = lru_cache(2)(lambda version_id: loading.without_model(log, self.version(version_id)))

    def get(self, version_id: int) -> Decider:
        return self._get(version_id).decider

    def loads(self, version_id: int) -> bool:
        try:
            self.get(version_id)
        except ModelError:
            return False
        return True

    def is_loaded(self, version_id: int) -> bool:
        return version_id in self._loaded

    def study(self, version_id: int) -> Study:
        return self._study(version_id)[0]

    def is_misread(self, version_id: int) -> bool:
        """Whether an earlier release read its model otherwise, so that the scores which that logged are wrong."""
        return not loading.was_checked(self.version(version_id)) and self._study(version_id)[1]

    def _study(self, version_id: int) -> tuple[Study, bool]:
        loaded = self._get(version_id)
        if loaded.study is None:
            loaded.study = loading.study(self._log, self.version(version_id), loaded.decider)
        return loaded.study

    def strengths(self, version_id: int) -> dict[str, float]:
        """How hard each feature pushes on average, the hardest first. A heavy model goes by its influences."""
        loaded = self._get(version_id)
        if loaded.strengths is None:
            decider = loaded.decider
            loaded.strengths = whole.strengths(decider.explainer, judged(decider)) or self.study(version_id).weights
        return loaded.strengths

    def survey(self, decision: Decision) -> Survey:
        loaded, inputs = self._get(decision.version_id), tuple(decision.inputs.items())
        with self._lock:
            survey = loaded.surveys.get(inputs)
        if survey is None:
            survey = loaded.decider.explainer.survey(decision.inputs)
            with self._lock:
                loaded.surveys[inputs] = survey
        return survey

    def _get(self, version_id: int) -> _Loaded:
        """A load goes on in the background, so that one which outlasts a question is there for the next."""
        with self._lock:
            if loaded := self._loaded.get(version_id):
                return loaded
            if version_id not in self._loading:
                self._loading[version_id] = in_background(lambda: self._load(version_id))
            load = self._loading[version_id]
        until = deadline()
        try:
            return load.result(until.left if until else None)
        except TimeoutError:
            if until is None or load.done():
                raise
            raise until.missed() from None

    def _load(self, version_id: int) -> _Loaded:
        try:
            loaded = _Loaded(loading.load(self._log, self.version(version_id), self._timeout))
            with self._lock:
                self._loaded[version_id] = loaded
            return loaded
        finally:
            with self._lock:
                del self._loading[version_id]

    def _wording(self, version_id: int) -> Wording:
        version: Version = self.version(version_id)
        return Wording(Spec.model_validate(version.spec), version.outline["classes"], version.outline["outcomes"])
