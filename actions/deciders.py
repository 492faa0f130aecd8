"""The cache of loaded versions, and of what was probed around recent decisions."""

from collections import defaultdict
from functools import lru_cache
from threading import Lock

from actions.decider import Decider, unpack
from actions.labels import Labels
from actions.spec import Spec
from actions.spec.explainers import load
from actions.study import Study
from ciu_core import ModelError, Survey, Value
from db import Decision, Log, Version

KEPT_VERSIONS = 32
KEPT_SURVEYS = 256


class Deciders:
    """Versions and decisions never change, so nothing here goes stale."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._loading: defaultdict[int, Lock] = defaultdict(Lock)
        self.version = lru_cache(KEPT_VERSIONS)(log.versions.get)
        self._loaded = lru_cache(KEPT_VERSIONS)(self._load)
        self.study = lru_cache(KEPT_VERSIONS)(self._study)
        self._surveys = lru_cache(KEPT_SURVEYS)(self._survey)

    def get(self, version_id: int) -> Decider:
        with self._loading[version_id]:
            return self._loaded(version_id)

    def labels(self, version_id: int) -> Labels:
        """What things are called. The log stays readable when a model no longer loads."""
        try:
            return self.get(version_id).labels
        except ModelError:
            spec = Spec.model_validate(self.version(version_id).spec)
            return Labels(spec, spec.outcomes)

    def survey(self, decision: Decision) -> Survey:
        return self._surveys(decision.version_id, tuple(decision.inputs.items()))

    def _load(self, version_id: int) -> Decider:
        version: Version = self.version(version_id)
        spec = Spec.model_validate(version.spec)
        model = load(spec, self._log.versions.blob(version.model_digest))
        attachments = {name: self._log.versions.blob(digest) for name, digest in version.attachments.items()}
        return Decider(spec, model, unpack(self._log.versions.blob(version.data_digest)), attachments)

    def _study(self, version_id: int) -> Study:
        # It is missing only if `whybot add` was stopped between storing the version and storing this.
        if self._log.versions.study(version_id) is None:
            self._log.versions.keep_study(version_id, Study.of(self.get(version_id)).pack())
        return Study.unpack(self._log.versions.study(version_id) or b"")

    def _survey(self, version_id: int, inputs: tuple[tuple[str, Value], ...]) -> Survey:
        return self.get(version_id).explainer.survey(dict(inputs))
