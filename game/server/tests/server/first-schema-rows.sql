-- An account that has been paid for one run, has bought a gun, and holds a seed.
INSERT INTO accounts VALUES (1, 'TOKEN_HASH', 'Ada', '{"credits": 30,
    "owned": {"scatter-gun": 120}, "nodes": {}, "skins": {}, "loadout": {"gun": "scatter-gun"},
    "records": {"runs": 1, "wins": 0, "kills": 0, "most_rooms": 0, "credits_earned": 150}}',
    30, 2, 0);
INSERT INTO ledger VALUES (1, 1, 0, 'run', 'paid', 150, 150), (1, 2, 0, 'buy', 'scatter-gun', -120, 30);
INSERT INTO answers VALUES (1, 'gun', '{"buy":"scatter-gun"}', 200, '{"credits": 30}', 0);
INSERT INTO runs VALUES ('held', 1, 'key held', 5, 'earlier rules', '{}', NULL, NULL);
