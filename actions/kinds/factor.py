from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.claims import answer_to, is_not_alone
from actions.explaining.facts import Decided, Facts, Probing, StandIn
from actions.explaining.groups.reasons import group_factor
from actions.explaining.premises import header_for
from actions.explaining.reasons.context_outputs import by_output
from actions.explaining.reasons.findings import Finding, finding
from actions.explaining.reasons.learned import Learned, learned
from actions.explaining.reasons.ranking import MOST_REASONS, features_in, most_telling, stand_ins, supporting
from actions.request import Request


class Factor(Decided):
    rests_on: ClassVar[Probing] = "survey"
    kind: ClassVar[str] = "factor"

    findings: list[Finding]
    unused: list[str]
    """Columns that were asked about, and that the model is not given."""
    stand_ins: dict[str, list[StandIn]]
    """For each of those, the features that go with it and played a part."""
    rationales: dict[str, str]
    """Why the model has these features at all, for someone who asked why and where the spec says."""
    next_feature: str | None
    assumed: list[str]
    """Features of which the question gave only part of the name."""
    claimed: str | None = None
    """What a yes-or-no question asserted."""
    is_inverse: bool = False
    """It asserted the opposite of that, as "too low" does of "good enough"."""
    learned: Learned | None = None
    """For someone who asked why a feature counts as it does."""
    main_reason: str | None = None
    """For someone who took one feature to be that."""
    answer: bool | None
    not_only: bool

    def noted(self) -> dict[str, Any]:
        names = [finding.feature for finding in self.findings]
        deeper = next((part.feature for finding in self.findings[:1] for part in finding.parts), None)
        return {"said": names, "features": names} | ({"deeper": deeper} if deeper else {})

    def picks(self) -> list[Request]:
        listed = self.findings[0].parts if len(self.findings) == 1 else self.findings
        return self.factors(one.feature for one in listed[:MOST_REASONS])


class Bedrock(Decided):
    """Below a single feature there is only what the model learned."""

    kind: ClassVar[str] = "factor"

    feature: str

    def noted(self) -> dict[str, Any]:
        return {"features": [self.feature], "topic": None}


def factor(case: Case, request: Request) -> Facts:
    header, names = header_for(case, request), request.features
    if case.context in case.decider.outputs:
        return by_output(case, header, names)
    if not case.is_explainable:
        return case.not_by_model(header, answer_to(case, request))
    if request.aspect == "basis":
        return Bedrock(**header, feature=names[0])
    findings = [finding(case, name) for name in names if features_in(case, [name])]
    unused = {name: stand_ins(case, name) for name in names if not features_in(case, [name])}
    described = case.decider.spec.features if request.aspect == "purpose" else {}
    claimed = request.claim.that if request.claim else None
    return Factor(
        **header,
        findings=sorted(findings, key=lambda one: -abs(one.push)),
        unused=list(unused),
        stand_ins=unused,
        rationales={name: one.rationale for name, one in described.items() if one.rationale and name in names},
        next_feature=most_telling(case, [*request.heard.reasons, *names]),
        assumed=request.assumed,
        claimed=claimed,
        is_inverse=bool(request.claim and request.claim.inverse),
        learned=learned(case, findings[0].feature) if request.aspect == "purpose" and len(findings) == 1 else None,
        main_reason=next((one.feature for one in supporting(case) if claimed == "outweighs" and len(names) == 1), None),
        answer=answer_to(case, request),
        not_only=is_not_alone(case, request),
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return group_factor(setting, request)
