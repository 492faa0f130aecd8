import shutil

from actions.phrasing.environment import TEMPLATES
from whybot.upkeep import doctor
from whybot.upkeep.template_fit import Copies

ASK = '{% import "parts/ask.j2" as ask with context %}'


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)
    return folder


def test_fresh_copies_all_fit(tmp_path):
    copies = Copies(shutil.copytree(TEMPLATES, tmp_path / "templates"))
    assert (list(copies.misfits()), copies.lack_requests) == ([], False)


def test_each_copy_that_cannot_fit_is_named_with_its_fault(tmp_path):
    faulty = {
        "agent/goal.j2": ("\n{{ f.goall }}", "uses f.goall, which does not exist (line 2; is it f.goal?)"),
        "data.j2": ("{% macro m() %}{{ f['reasons'] }}{% endmacro %}", "uses f.reasons, which"),
        "factor.j2": ('{% include "parts/gone.j2" %}', "uses parts/gone.j2, which"),
        "goal.j2": (ASK + "{{ ask.gone() }}", "uses ask.gone, which"),
        "method.j2": ('{% from "parts/ask.j2" import gone %}', "uses gone, which"),
        "motive.j2": ("{{ say.gone }}", "uses say.gone, which"),
        "parts/ways.j2": ("{% macro apart_from_the_record() %}{% endmacro %}", "has a macro apart_from_the_record"),
        "timing.j2": (ASK + "{{ ask.help(1) }}", "gives ask.help arguments"),
        "wy.j2": ("", "replaces no built-in template"),
    }
    sound = {
        "parts/mine.j2": "{% macro m(f) %}{{ f.anything }}{% endmacro %}",
        "similar.j2": '{% import "parts/mine.j2" as my %}{{ my.m(1) }} {{ f.quoted }} {{ f.old if f.old is defined }}',
    }
    found = Copies(write(tmp_path, {name: source for name, (source, _) in faulty.items()} | sound)).misfits()
    for (name, (_, problem)), misfit in zip(faulty.items(), found, strict=True):
        assert misfit.startswith(f"{name} {problem}")


def test_doctor_says_what_to_do(plain_home):
    def finding(files):
        write(plain_home.folder / "templates", files)
        return next(one for one in doctor.findings(plain_home) if one.about == "Templates")

    old = finding({"parts/ask.j2": "{% macro help() %}Help!{% endmacro %}"})
    assert (old.level, "`whybot template parts/ask`" in old.text) == ("note", True)
    unfit = finding({"goal.j2": "{{ f.gone }}"})
    assert (unfit.level, "`whybot template goal`" in unfit.text) == ("FAIL", True)
