//! The songs of the sectors that the route may take in place of the Furnace and Cold Storage.

use super::notation::Line::{self, Figure, Filled, Rest, Tune, Under};
use super::stock::*;
use super::{Desk, Part, Song};
use crate::sound::instruments::*;

/// F major, in dub. A melodica calls down the pipes, a steel pan has the tune over an organ's
/// offbeats, and the drips are in tune.
pub const PUMP_HOUSE: Song = {
    const VERSE: &str = "Fmaj7 Am7 Bbmaj7 C Dm7 Am7 Gm7 C";
    const CALLS: &str = "
        A4:3 C5:3 F5:4 -:6 | -:10 E5:2 C5:4 | Bb4:3 D5:3 G5:4 -:6 | -:10 F5:2 D5:4 |
        D5:3 F5:3 A5:6 -:4 | -:6 G5:2 E5:4 C5:4 | D5:6 Bb4:2 G4:4 -:4 | -:8 G4:2 A4:2 Bb4:2 G4:2";
    const THEME: &str = "
        A4:3 C5:3 F5:4 E5:2 C5:4 | -:2 E5:2 -:1 E5:2 G5:3 E5:2 C5:4 |
        D5:3 F5:3 Bb5:4 A5:2 F5:4 | -:2 G5:2 -:1 G5:2 E5:3 D5:2 C5:4 |
        F5:3 A5:3 D6:4 C6:2 A5:4 | -:2 C6:2 -:1 A5:2 G5:3 E5:2 G5:4 |
        Bb5:3 A5:3 G5:2 D5:3 F5:3 A5:2 | G5:6 E5:2 C5:4 -:4";
    const CHORUS: &str = "
        -:2 D5:2 F5:2 A5:6 G5:2 F5:2 | G5:3 E5:3 C5:6 D5:2 E5:2 |
        -:2 C5:2 E5:2 G5:6 A5:2 C6:2 | A5:3 F5:3 D5:6 -:4 |
        -:2 D5:2 G5:2 Bb5:6 A5:2 G5:2 | A5:3 G5:3 E5:4 G5:2 C6:4 |
        D6:3 C6:3 A5:2 F5:3 A5:3 D6:2 | C6:12 -:4";
    const DRIPS: Line = Figure("...7 .... .9.. ..8. .... 6... ...9 .7..");
    const SKANK: Line = Figure("..c. ..c. ..c. ..cc");
    const FLOW: Line = Filled("r--. ..rr f-.. o-f.", "r--. ..rr o.f. r-..");
    const DEMBOW: Line = Filled("...X ..X. ...X ..X.", ROLL);
    Song {
        name: "pump-house",
        tempo: 112.5,
        swing: 0.16,
        reverb_seconds: 2.1,
        quality: 0.07,
        sections: &[
            "Dm7 Dm7 Gm7 Gm7 Bbmaj7 Am7 Gm7 C",
            VERSE,
            "Bbmaj7 C Am7 Dm7 Gm7 Am7 Bbmaj7 C",
            VERSE,
        ],
        parts: &[
            Part(pan, LEAD, &[Rest, Tune(THEME), Rest, Tune(THEME)]),
            Part(
                melodica,
                Desk { loudness: -24.0, echo: 0.5, ..LEAD },
                &[Tune(CALLS), Rest, Tune(CHORUS), Rest],
            ),
            Part(melodica, SECOND, &[Rest, Rest, Rest, Under(THEME)]),
            Part(
                pan,
                Desk { loudness: -30.0, ..ARPEGGIO },
                &[Rest, Rest, Figure("4..5 ..6. 4..6 ..5."), Rest],
            ),
            Part(
                drip,
                Desk { loudness: -31.0, octave: 1, reverb: 0.5, ..ARPEGGIO },
                &[DRIPS, Figure(".... .... .... .9.7"), Rest, DRIPS],
            ),
            Part(
                organ,
                Desk { echo: 0.3, ..CHORDS },
                &[Figure(".... c... .... c..."), SKANK, Figure(".cc. .cc."), SKANK],
            ),
            Part(pad, PAD, &[Rest, Rest, WHOLE_BARS, WHOLE_BARS]),
            Part(
                pipe_bass,
                Desk { loudness: -24.0, pump: 0.15, ..BASS },
                &[
                    Figure("r--- ..r. f-o- .... r--r ..f. r--- ...."),
                    FLOW,
                    Figure("r-.f -.o."),
                    FLOW,
                ],
            ),
            Part(
                kick,
                KICK,
                &[Figure("X... ...."), Figure("X... ...."), Figure(FOUR), Figure(FOUR)],
            ),
            Part(
                rim,
                Desk { loudness: -31.5, echo: 0.3, ..SNARE },
                &[Figure(".... .... X... ...."), DEMBOW, DEMBOW, DEMBOW],
            ),
            Part(
                piston,
                Desk { loudness: -33.0, spread: 0.5, ..SNARE },
                &[Figure(".... X... ..x. X..."), Figure(BACKBEAT), Rest, Figure(BACKBEAT)],
            ),
            Part(shaker, HATS, &[Figure("..Xx"), Figure("x.Xx"), Figure("xxXx"), Figure("xxXx")]),
            Part(tom, TOMS, &[TOM_FILL, Rest, Filled(".... ...4 .... ..32", "4.43 .32."), Rest]),
            Part(crash, AIR, &[Rest, Rest, OPENING, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest, Rest]),
        ],
    }
};

pub const DYNAMO_VERSE: &str = "Bm Bm C Bm Em G Am C";
pub const DYNAMO_THEME: &str = "
    D5:3 F#5:3 B5:4 A5:2 F#5:4 | B4:1 -:1 B4:1 D5:2 F#5:1 E5:2 D5:2 C5:2 B4:4 |
    E5:3 G5:3 C6:4 B5:2 G5:4 | F#5:6 D5:2 B4:4 -:4 |
    G5:3 B5:3 E6:4 D6:2 B5:4 | G5:1 -:1 G5:1 B5:2 D6:1 C6:2 B5:2 A5:2 G5:4 |
    A5:3 E5:3 A5:2 C6:3 B5:3 A5:2 | G5:4 E5:4 C5:4 -:4";
pub const DYNAMO_LIFT: &str = "Gmaj7 D Em7 Bm7 Cmaj7 G Am7 C";
pub const DYNAMO_CHORUS: &str = "
    B5:6 A5:2 B5:4 D6:4 | A5:6 F#5:2 D5:8 | G5:6 F#5:2 G5:4 B5:4 | F#5:6 D5:2 B4:8 |
    E5:4 G5:4 B5:4 C6:4 | D6:6 B5:2 G5:4 B5:4 | C6:6 B5:2 A5:4 E6:4 | E6:8 C6:4 -:4";

/// B Phrygian, in electro. An acid bass turns over without a rest, sparks keep time, and the power
/// fails for a section before the tune comes back in two voices.
pub const DYNAMO: Song = {
    const BROWNOUT: &str = "
        G4:6 B4:6 E5:4 | -:4 D5:4 B4:8 | D5:6 F#5:6 B5:4 | -:4 A5:4 F#5:8 |
        C5:6 E5:6 A5:4 | -:4 G5:4 E5:8 | E5:3 G5:3 C6:4 B5:2 G5:4 | C6:4 B5:4 G5:4 E5:4";
    const ROTOR: Line = Filled("rro- rrfr o-rr o-fr", "rro- rrfr o-o- f-f-");
    const WINDING: Line = Figure("4745 7457 4745 7654");
    const BREAK: Line = Figure("X... ..X. ..X. .... X... ..X. ..X. .X..");
    const SPARKS: Line = Figure("..X. ...x .X.. ..xx");
    const SNARES: Line = Filled(BACKBEAT, ROLL);
    const CONTACTS: Line = Figure("c..c .... ..c. ....");
    Song {
        name: "dynamo",
        tempo: 144.0,
        swing: 0.0,
        reverb_seconds: 1.2,
        quality: 0.07,
        sections: &[DYNAMO_VERSE, DYNAMO_VERSE, DYNAMO_LIFT, "Em Em Bm Bm Am Am C C", DYNAMO_VERSE],
        parts: &[
            Part(
                coil,
                Desk { loudness: -23.5, ..LEAD },
                &[Rest, Tune(DYNAMO_THEME), Tune(DYNAMO_CHORUS), Rest, Tune(DYNAMO_THEME)],
            ),
            Part(coil, SECOND, &[Rest, Rest, Under(DYNAMO_CHORUS), Rest, Under(DYNAMO_THEME)]),
            Part(
                wire,
                Desk { loudness: -24.5, echo: 0.5, ..LEAD },
                &[Rest, Rest, Rest, Tune(BROWNOUT), Rest],
            ),
            Part(
                wire,
                ARPEGGIO,
                &[WINDING, Figure("..4. .5.. 4..6 ..5."), Figure("1245 7542"), Rest, WINDING],
            ),
            Part(stab, CHORDS, &[Rest, CONTACTS, Figure("..c-"), Rest, CONTACTS]),
            Part(pad, Desk { pump: 0.8, ..PAD }, &[Rest, Rest, WHOLE_BARS, WHOLE_BARS, WHOLE_BARS]),
            Part(
                acid_bass,
                Desk { loudness: -24.0, ..BASS },
                &[ROTOR, ROTOR, Figure(".ro- .rfr"), Figure("r--- ---- ..r- o-r."), ROTOR],
            ),
            Part(
                kick,
                KICK,
                &[BREAK, BREAK, Figure(FOUR), Filled("X... .... .... ....", FOUR), Figure(FOUR)],
            ),
            Part(snare, SNARE, &[Figure(BACKBEAT), SNARES, SNARES, Filled(".", "xxXx"), SNARES]),
            Part(
                spark,
                Desk { loudness: -34.0, spread: 0.7, echo: 0.3, ..SNARE },
                &[SPARKS, SPARKS, Rest, Figure(".... .... X... ...x"), SPARKS],
            ),
            Part(
                hat,
                HATS,
                &[Figure("X.xx"), Figure("Xxxx"), Figure("x.X-"), Rest, Figure("xxX-")],
            ),
            Part(crash, AIR, &[Rest, OPENING, OPENING, Rest, OPENING]),
            Part(riser, AIR, &[LEAD_IN, LEAD_IN, Rest, LEAD_IN, Rest]),
        ],
    }
};
