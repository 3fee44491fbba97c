from tablelog.rules.registry import rule_set


def test_a_rule_sets_details_cannot_overwrite_a_key_of_the_state(friday, monkeypatch):
    monkeypatch.setattr(rule_set("kirkbuzzer"), "summary", lambda *_: {"scores": "mine", "mood": "calm"})
    state = friday.show("friday")
    assert (state.details, state.json()["scores"]["Ann"]) == ({"mood": "calm"}, 8)
    assert "scores" in {difference.what for difference in friday.diff("friday@0", "friday").differences}
