"""The audit of a decider's newest version: the chat's own answers on fairness and drift, in full."""

import json

from actions.disclosure import permitted
from actions.explaining.case import Setting
from actions.explaining.groups.totals import drifted
from actions.kinds.fairness import examine
from db import OPERATOR, Turn
from whybot.home import Home
from whybot.marks import plain


def report(home: Home, name: str, *, as_json: bool) -> str:
    version, turn = home.log.versions.find(name), Turn(0, OPERATOR, is_first=False)
    setting = permitted(Setting(turn, home.log, home.deciders, version.id))
    protected = setting.decider.protected
    parts = {"fairness": examine(setting, protected, len(protected)), "drift": drifted(setting)}
    if as_json:
        facts = {key: one.model_dump(mode="json") for key, one in parts.items()}
        return json.dumps({"decider": name, "version": version.number, **facts}, indent=2, ensure_ascii=False)
    texts = [plain(home.phraser.phrase(one, setting, turn).text) for one in parts.values()]
    return "\n\n".join([f"{name}, version {version.number}", *texts])
