from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.request import Request
from actions.spec.schema import About
from ciu_core import Cutoff


class Method(Facts):
    algorithm: str | None
    version: int
    features: list[str]
    about: About
    cutoff: Cutoff | None
    bands: dict[str, float] | None
    rules: list[str]
    rationales: dict[str, str | None]
    """Why each feature that was named is used, as far as the spec says."""
    asks_why: bool


def method(setting: Setting, request: Request) -> Method:
    spec, explainer = setting.decider.spec, setting.decider.explainer
    named = [name for name in request.features if name in explainer.space]
    return Method(
        algorithm=explainer.model.algorithm,
        version=setting.version.number,
        features=explainer.space.names,
        about=spec.about,
        cutoff=explainer.rule.cutoff,
        bands=dict(explainer.rule.bands.at_least) if explainer.rule.bands else None,
        rules=[rule.text for rule in explainer.rule.hard_rules],
        rationales={name: spec.features[name].rationale if name in spec.features else None for name in named},
        asks_why=request.aspect == "purpose",
    )
