import subprocess

import pytest
from databases import everything_in


def test_the_back_end_gets_a_subjects_token_and_can_take_it_back(server, new_applicant):
    decider, decision = new_applicant(server.home)
    about, staff = {"decider": decider, "decision": decision}, server.key("staff")
    assert server.key("ingest").post("/api/links", json=about).status_code == 403
    link = staff.post("/api/links", json={**about, "days": 0.5}).json()
    assert link["url"] == f"{server.home.address}/#token={link['token']}"
    subject, bystander = server.client(link["token"]), server.subject("exam", "low")
    assert subject.get("/api/me").json() == {"role": "subject", **about, "conversation": None}
    assert staff.delete(f"/api/links/{decider}/{decision}").json() == {"revoked": 1}
    assert [client.get("/api/me").status_code for client in (subject, bystander)] == [401, 200]


def test_keys_are_listed_and_revoked_and_never_stored(server, cli):
    home = server.home
    key = cli(home, "key", "--role", "staff", "--label", "night shift").stdout.strip()
    (listed,) = (line for line in cli(home, "keys").stdout.splitlines() if line.endswith("night shift"))
    assert server.client(key).get("/api/me").status_code == 200
    cli(home, "revoke", listed.split()[0])
    assert server.client(key).get("/api/me").status_code == 401
    assert "night shift" not in cli(home, "keys").stdout

    token = server.token("exam", "low")
    cli(home, "revoke", home.link(token))
    assert server.client(token).get("/api/me").status_code == 401
    assert not any(secret.encode() in everything_in(home) for secret in (key, token))


@pytest.mark.any_database
def test_limits_hold_for_each_credential_and_nothing_is_logged_of_it(copy_home, start_server, tmp_path):
    limits = {"WHYBOT_SUBJECT_RATE": "6/hour", "WHYBOT_DAILY_WHAT_IFS": "2"}
    with start_server(copy_home(), variables=limits, stderr=subprocess.PIPE) as server:
        tokens = [server.token("demo-loans", id_) for id_ in ("1042", "1017", "1051")]
        subject, same_person, other = map(server.client, tokens)

        def what_if(client, **about):
            return client.post("/api/chat", json={"text": "what if the income was 60k", **about}).json()

        assert ["score" in what_if(subject)["facts"] for _ in range(3)] == [True, True, False]
        refused = what_if(same_person)
        assert (refused["kind"], refused["facts"]) == ("what_if", {"daily": 2})
        assert "any more changes today" in refused["text"]
        assert "reasons" in same_person.post("/api/chat", json={"text": "why"}).json()["facts"]
        assert "score" in what_if(other)["facts"]
        staff = server.key("staff")
        assert all("score" in what_if(staff, decider="demo-loans", decision="1042")["facts"] for _ in range(7))

        responses = [subject.get("/api/me") for _ in range(4)]
        assert [one.status_code for one in responses] == [200, 200, 200, 429]
        assert 0 < int(responses[-1].headers["Retry-After"]) <= 3600
        assert other.get("/api/me").status_code == 200
        other.get(f"/api/decisions/{tokens[2]}/x", params={"token": tokens[2]})
        server.process.terminate()
        logged = "".join(server.process.communicate()) + server.home.path("rasa.log").read_text()
    assert "wb_" not in logged
