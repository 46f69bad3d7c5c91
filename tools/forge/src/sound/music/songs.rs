//! The score. Every song opens its tune with the same motif, the robot's: up through the third,
//! fifth and octave, and a sigh back through the seventh, in a 3 + 3 + 4 + 2 + 4 rhythm.
//! Every key holds C, D, E, G and A, which are the notes that the chimes among the effects keep to.

use super::notation::Line::{self, Figure, Filled, Rest, Tune, Under};
use super::stock::*;
use super::{Desk, Part, Song, branches, chiefs};
use crate::sound::instruments::*;

pub const ALL: [Song; 12] = [
    TITLE,
    BOARD,
    FURNACE,
    COLD_STORAGE,
    BOSS,
    branches::PUMP_HOUSE,
    branches::DYNAMO,
    chiefs::MINIBOSS,
    chiefs::FURNACE,
    chiefs::PUMP_HOUSE,
    chiefs::COLD_STORAGE,
    chiefs::DYNAMO,
];

/// C major, unhurried. A music box has the tune, the robot takes it up, and the bridge comes home
/// by A flat and B flat.
const TITLE: Song = {
    const VERSE: &str = "Cmaj7 Em7 Fmaj7 G Am7 Em7 Fmaj7 G";
    const THEME: &str = "
        E5:3 G5:3 C6:4 B5:2 G5:4 | B5:6 A5:2 G5:4 E5:4 |
        F5:3 A5:3 E6:4 C6:2 A5:4 | D6:6 C6:2 B5:4 G5:4 |
        E5:3 G5:3 C6:4 B5:2 A5:4 | G5:6 E5:2 D5:4 E5:4 | F5:3 E5:3 F5:2 A5:4 C6:4 | B5:6 A5:2 G5:8";
    const BRIDGE: &str = "
        A5:6 F5:2 A5:4 C6:4 | B5:6 G5:2 B5:4 D6:4 | E6:6 D6:2 B5:4 G5:4 | C6:12 -:4 |
        A5:3 C6:3 E6:6 C6:4 | G5:3 B5:3 D6:6 B5:4 |
        C6:3 Eb6:3 C6:2 G5:4 Ab5:4 | Bb5:4 D6:4 F6:4 D6:4";
    const WALK: Line = Figure("r--- --r- ..f- o-f-");
    const BEAT: Line = Figure("X... ..X. ..X. ....");
    Song {
        name: "title",
        tempo: 100.0,
        swing: 0.08,
        reverb_seconds: 2.4,
        quality: 0.4,
        sections: &[VERSE, VERSE, "Dm7 G Em7 Am7 Fmaj7 Em7 Abmaj7 Bb"],
        parts: &[
            Part(music_box, Desk { loudness: -24.0, ..LEAD }, &[Tune(THEME), Rest, Tune(BRIDGE)]),
            Part(
                chip,
                Desk { octave: -1, loudness: -24.0, ..LEAD },
                &[Rest, Tune(THEME), Tune(BRIDGE)],
            ),
            Part(
                music_box,
                Desk { loudness: -31.0, ..SECOND },
                &[Rest, Figure(".... 7... .... 8.9."), Rest],
            ),
            Part(
                marimba,
                ARPEGGIO,
                &[Figure("1.2. 3.4. 5.4. 3.2."), Figure("1.34 .35. 1.34 .53."), Figure("1345")],
            ),
            Part(
                keys,
                CHORDS,
                &[Rest, Figure("c--- --c- ---- ...."), Figure("c--c --c- --.. c-..")],
            ),
            Part(pad, Desk { pump: 0.0, ..PAD }, &[WHOLE_BARS, WHOLE_BARS, WHOLE_BARS]),
            Part(
                round_bass,
                Desk { pump: 0.0, ..BASS },
                &[Figure("r--- ---- ---- --.."), WALK, WALK],
            ),
            Part(kick, Desk { loudness: -28.0, ..KICK }, &[Rest, BEAT, BEAT]),
            Part(
                rim,
                Desk { loudness: -33.0, ..SNARE },
                &[Rest, Filled(BACKBEAT, ROLL), Figure(BACKBEAT)],
            ),
            Part(
                shaker,
                Desk { loudness: -38.0, ..HATS },
                &[Figure("..x."), Figure("x.Xx"), Figure("xxXx")],
            ),
            Part(riser, AIR, &[LEAD_IN, Rest, Rest]),
        ],
    }
};

/// G Mixolydian, on a bouncing four to the floor: groove, tune, chorus, a breath, and the tune in
/// two voices.
const BOARD: Song = {
    const VERSE: &str = "G F C G Em7 F Am7 D";
    const LIFT: &str = "Cmaj7 D Bm7 Em7 Am7 Bm7 Cmaj7 D";
    const THEME: &str = "
        B4:3 D5:3 G5:4 F5:2 D5:4 | C5:3 F5:3 A5:4 G5:2 F5:2 E5:2 |
        E5:3 G5:3 C6:4 B5:2 G5:4 | A5:2 B5:4 G5:2 D5:4 -:4 |
        G4:3 B4:3 E5:4 D5:2 B4:4 | A4:3 C5:3 F5:4 G5:2 A5:4 |
        C6:3 B5:3 A5:2 G5:3 E5:3 G5:2 | F#5:3 G5:3 A5:6 -:4";
    const CHORUS: &str = "
        G5:2 G5:2 -:2 E5:2 G5:3 B5:5 |
        A5:2 A5:2 -:2 F#5:2 A5:3 D6:5 | D6:3 B5:3 A5:2 F#5:3 A5:3 B5:2 |
        G5:6 F#5:2 E5:4 -:4 | E5:2 E5:2 -:2 C5:2 E5:3 A5:5 | F#5:2 F#5:2 -:2 D5:2 F#5:3 B5:5 |
        C6:3 B5:3 G5:2 E5:3 G5:3 B5:2 | A5:8 D6:4 -:4";
    const BREATH: &str = "
        E5:3 G5:3 B5:10 | -:8 A5:4 F#5:4 | D5:3 F#5:3 A5:10 | -:8 G5:4 E5:4 |
        C5:3 E5:3 G5:10 | -:8 F#5:4 D5:4 | E5:3 G5:3 C6:4 B5:2 G5:4 | A5:16";
    const BOUNCE: Line = Filled("r-.r ..o. r-.r .fo.", "r-.r ..o. r.f. o.f.");
    const OCTAVES: Line = Figure("r.o. r.oo");
    const TRACE: Line = Figure("4.56 .54. 6.45 .76.");
    const OFFBEATS: Line = Figure("..c. ..c. ..c. .c..");
    const TICKS: Line = Figure("x.X. x.Xx");
    const OPEN: Line = Figure("xxX-");
    const CLAPS: Line = Filled(BACKBEAT, ROLL);
    Song {
        name: "board",
        tempo: 128.0,
        swing: 0.06,
        reverb_seconds: 1.6,
        quality: 0.4,
        sections: &[VERSE, VERSE, LIFT, LIFT, VERSE],
        parts: &[
            Part(chip, LEAD, &[Rest, Tune(THEME), Tune(CHORUS), Rest, Tune(THEME)]),
            Part(chip, SECOND, &[Rest, Rest, Under(CHORUS), Rest, Under(THEME)]),
            Part(
                music_box,
                Desk { loudness: -25.0, ..LEAD },
                &[Rest, Rest, Rest, Tune(BREATH), Rest],
            ),
            Part(
                pluck,
                ARPEGGIO,
                &[
                    TRACE,
                    Figure("1... ..3. .... 2..."),
                    Figure("4564 5676"),
                    Figure("1.3. 4.3."),
                    TRACE,
                ],
            ),
            Part(keys, CHORDS, &[OFFBEATS, OFFBEATS, Rest, Rest, OFFBEATS]),
            Part(pad, PAD, &[Rest, Rest, WHOLE_BARS, WHOLE_BARS, WHOLE_BARS]),
            Part(
                round_bass,
                BASS,
                &[BOUNCE, BOUNCE, OCTAVES, Figure("r--- ---- --.. r-.."), BOUNCE],
            ),
            Part(
                kick,
                KICK,
                &[
                    Figure(FOUR),
                    Figure(FOUR),
                    Figure(FOUR),
                    Filled("X... ....", FOUR),
                    Figure(FOUR),
                ],
            ),
            Part(
                clap,
                SNARE,
                &[Figure(BACKBEAT), CLAPS, Figure(BACKBEAT), Filled(".", ROLL), CLAPS],
            ),
            Part(hat, HATS, &[Figure("..X."), TICKS, OPEN, Figure("..x."), OPEN]),
            Part(tom, TOMS, &[TOM_FILL, Rest, TOM_FILL, Rest, Rest]),
            Part(crash, AIR, &[Rest, OPENING, OPENING, Rest, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest, LEAD_IN, Rest]),
        ],
    }
};

pub const FURNACE_THEME: &str = "
    F4:3 A4:3 D5:4 C5:2 A4:4 | -:2 A4:2 C5:2 A4:2 G4:2 F4:2 D4:4 | F4:3 Bb4:3 D5:4 F5:2 D5:4 |
    E5:3 D5:3 C5:2 G4:4 -:4 | F4:3 A4:3 D5:4 C5:2 A4:4 | -:2 A4:2 C5:2 F5:2 A5:3 G5:3 F5:2 |
    G5:3 F5:3 D5:2 Bb4:3 D5:3 F5:2 | E5:6 C#5:2 A4:4 -:4";
pub const FURNACE_CHORUS: &str = "
    D5:4 F5:4 A5:6 F5:2 | G5:6 E5:2 C5:4 E5:4 | E5:4 G5:4 C6:6 A5:2 | A5:6 F5:2 D5:4 -:4 |
    Bb4:4 D5:4 G5:6 F5:2 | E5:4 G5:4 C6:6 Bb5:2 |
    A5:3 F5:3 D5:2 F5:4 A5:4 | A5:4 G5:2 E5:2 C#5:4 E5:4";

/// D minor, a swung stomp with an anvil.
/// The motif drops into the brass, and a marimba works while the brass rests.
const FURNACE: Song = {
    const VERSE: &str = "Dm Dm7 Bbmaj7 C Dm F Gm7 A";
    const WORK: &str = "
        D5:2 D5:1 F5:2 D5:1 A5:2 -:2 G5:2 F5:2 D5:2 | B4:2 B4:1 D5:2 B4:1 G5:2 -:8 |
        D5:2 D5:1 F5:2 D5:1 A5:2 -:2 C6:2 A5:2 F5:2 | G5:3 B5:3 D6:2 -:8 |
        D5:2 D5:1 F5:2 D5:1 A5:2 -:2 G5:2 F5:2 D5:2 | E5:2 E5:1 G5:2 E5:1 C6:2 -:8 |
        D6:3 Bb5:3 G5:2 F5:3 G5:3 Bb5:2 | A5:3 E5:3 C#5:2 A4:4 -:4";
    const RIFF: Line = Filled("r-.r .ro. r-.f -.or", "r-.r .ro. o.f. r---");
    const STOMP: Line = Figure("X... ..X. X..X ....");
    const HITS: Line = Figure("...c ..c. .... .... ...c ..c. ..c- ....");
    const SHUFFLE: Line = Figure("X.xx X.x. X.xx x.X-");
    const FORGE: Line = Figure(".... X... ..x. X..x");
    const SNARES: Line = Filled(".... X..x .x.. X...", ROLL);
    Song {
        name: "furnace",
        tempo: 120.0,
        swing: 0.2,
        reverb_seconds: 1.4,
        quality: 0.4,
        sections: &[VERSE, VERSE, "Bbmaj7 C Am7 Dm7 Gm7 C Bbmaj7 A", "Dm7 G Dm7 G Bbmaj7 C Gm7 A"],
        parts: &[
            Part(brass, LEAD, &[Rest, Tune(FURNACE_THEME), Tune(FURNACE_CHORUS), Rest]),
            Part(brass, SECOND, &[Rest, Rest, Under(FURNACE_CHORUS), Rest]),
            Part(marimba, Desk { loudness: -24.5, ..LEAD }, &[Rest, Rest, Rest, Tune(WORK)]),
            Part(
                pluck,
                ARPEGGIO,
                &[Figure("4..4 ..5. .4.. 6.54"), Rest, Figure("1434 5434"), Rest],
            ),
            Part(
                stab,
                CHORDS,
                &[HITS, HITS, Rest, Figure(".... .... .... .... .... .... ..c. c-.c")],
            ),
            Part(pad, PAD, &[Rest, WHOLE_BARS, WHOLE_BARS, Rest]),
            Part(
                growl_bass,
                Desk { loudness: -24.0, ..BASS },
                &[RIFF, RIFF, Figure("r-ro .ro."), RIFF],
            ),
            Part(kick, KICK, &[STOMP, STOMP, Figure(FOUR), Figure("X... .... X..X ....")]),
            Part(snare, SNARE, &[Figure(BACKBEAT), SNARES, SNARES, Rest]),
            Part(
                anvil,
                Desk { loudness: -33.0, spread: 0.4, ..SNARE },
                &[FORGE, Rest, Figure(".... .... .... X..."), FORGE],
            ),
            Part(hat, HATS, &[Figure("x.X."), SHUFFLE, Figure("xxX-"), Figure("..x.")]),
            Part(
                tom,
                TOMS,
                &[TOM_FILL, Rest, Rest, Filled(".... ..1. .... ..21", "4.43 .32. 2.21 .111")],
            ),
            Part(crash, AIR, &[OPENING, Rest, OPENING, Rest]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest, Rest]),
        ],
    }
};

pub const COLD_THEME: &str = "
    C5:3 E5:3 A5:4 G5:2 E5:4 | B5:12 -:4 | C5:3 E5:3 A5:4 G5:2 E5:4 | C6:6 B5:2 A5:8 |
    F5:3 A5:3 D6:4 C6:2 A5:4 | B5:6 G5:2 E5:8 | A5:3 C6:3 E6:6 C6:4 | D6:6 B5:2 G5:8";
pub const COLD_CHORUS: &str = "
    E5:8 C5:4 A4:4 | B4:6 D5:2 G5:8 | E5:6 G5:2 A5:4 C6:4 | B5:8 G5:8 |
    A5:8 F5:4 D5:4 | E5:6 C5:2 E5:4 G5:4 | F5:6 A5:2 D6:8 | B5:8 G#5:4 E5:4";

/// A minor, in a long hall. Glass falls in threes across a skipping beat, and a flute answers it.
const COLD_STORAGE: Song = {
    const VERSE: &str = "Am7 Em7 Fmaj7 Am7 Dm7 Em7 Fmaj7 G";
    const ANSWER: &str = "
        -:16 | -:4 G4:2 B4:2 D5:4 E5:4 | C5:8 A4:8 | -:4 E5:2 D5:2 C5:4 E5:4 |
        D5:8 F5:8 | -:4 D5:2 B4:2 G4:4 B4:4 | C5:8 E5:8 | D5:8 B4:8";
    const SNOW: Line = Figure("9..7 ..5. .8.. 6.4.");
    const DRIFT: Line = Figure("6546 5465 4654 6543");
    const SUB: Line = Figure("r--- --.r ..r- -.f-");
    const SKIP: Line = Figure("X... .... ..X. .... X... ...x ..X. ....");
    const TAPS: Line = Filled(".... X... .... X..x", ROLL);
    Song {
        name: "cold-storage",
        tempo: 125.0,
        swing: 0.12,
        reverb_seconds: 3.2,
        quality: 0.4,
        sections: &[VERSE, VERSE, "Fmaj7 G Am7 Cmaj7 Dm7 Am7 Bbmaj7 E", VERSE],
        parts: &[
            Part(
                glass,
                Desk { loudness: -24.0, reverb: 0.45, ..LEAD },
                &[Rest, Tune(COLD_THEME), Rest, Tune(COLD_THEME)],
            ),
            Part(
                flute,
                Desk { loudness: -25.0, reverb: 0.45, ..LEAD },
                &[Rest, Rest, Tune(COLD_CHORUS), Tune(ANSWER)],
            ),
            Part(
                glass,
                Desk { reverb: 0.5, loudness: -28.0, ..ARPEGGIO },
                &[SNOW, Rest, SNOW, Rest],
            ),
            Part(
                pluck,
                Desk { loudness: -31.0, ..ARPEGGIO },
                &[Figure("1.1. 3.1."), DRIFT, Figure("1.1. 3.1."), DRIFT],
            ),
            Part(
                pad,
                Desk { loudness: -28.0, pump: 0.25, ..PAD },
                &[WHOLE_BARS, WHOLE_BARS, WHOLE_BARS, WHOLE_BARS],
            ),
            Part(round_bass, Desk { pump: 0.0, ..BASS }, &[SUB, SUB, Figure("r-.r -.r-"), SUB]),
            Part(kick, Desk { loudness: -27.0, ..KICK }, &[SKIP, SKIP, Figure(FOUR), SKIP]),
            Part(
                rim,
                Desk { echo: 0.35, loudness: -32.0, ..SNARE },
                &[Figure(BACKBEAT), TAPS, Rest, TAPS],
            ),
            Part(
                clap,
                Desk { reverb: 0.6, ..SNARE },
                &[Rest, Rest, Filled(BACKBEAT, ROLL), Figure(BACKBEAT)],
            ),
            Part(
                shaker,
                HATS,
                &[Figure("..X. ..Xx"), Figure("x.Xx .xX."), Figure("xxXx"), Figure("x.Xx .xX.")],
            ),
            Part(crash, AIR, &[Rest, Rest, OPENING, OPENING]),
            Part(riser, AIR, &[LEAD_IN, LEAD_IN, Rest, Rest]),
        ],
    }
};

/// E minor at a gallop, with an F major chord for menace.
/// It starts on the motif, falls to half time, and climbs back.
const BOSS: Song = {
    const VERSE: &str = "Em Em C D Em Em F B";
    const THEME: &str = "
        G4:3 B4:3 E5:4 D5:2 B4:4 |
        E5:2 E5:2 -:2 G5:2 F#5:2 E5:2 D5:2 B4:2 | G4:3 C5:3 E5:4 G5:2 E5:4 |
        F#5:3 E5:3 D5:2 A4:4 D5:4 |
        G5:3 B5:3 E6:4 D6:2 B5:4 | B5:2 B5:2 -:2 A5:2 G5:2 F#5:2 G5:2 E5:2 |
        F5:3 A5:3 C6:4 A5:2 F5:4 | F#5:3 B5:3 D#6:6 -:4";
    const CHORUS: &str = "
        A5:6 C6:6 E6:4 | D#6:6 B5:6 F#5:4 | G5:6 B5:6 E6:4 | E6:4 D6:2 C6:2 G5:8 |
        A5:6 E5:6 C6:4 | A5:6 F#5:6 D6:4 |
        E6:3 D6:3 C6:2 G5:3 C6:3 E6:2 | D#6:4 B5:2 A5:2 F#5:4 D#5:4";
    const TOLL: &str = "
        E5:6 G5:6 B5:4 | C6:12 A5:4 | E5:6 G5:6 B5:4 | A5:12 F5:4 |
        E5:8 A5:8 | G5:8 C6:8 | A5:8 D6:8 | D#6:16";
    const GALLOP: Line = Filled("r.rr o.rr r.rr o.fo", "r.rr o.rr oofo ffrr");
    const ALARM: Line = Figure("7464 5464");
    const HITS: Line = Figure("c-.c -.c- .... .... c-.c -.c- ..c. c-..");
    const SNARES: Line = Filled(".... X... .x.. X..x", "X.xx X.xx XxXx XXXX");
    Song {
        name: "boss",
        tempo: 150.0,
        swing: 0.0,
        reverb_seconds: 1.5,
        quality: 0.4,
        sections: &[VERSE, "Am7 B Em C Am7 D C B", "Em F Em F Am C D B", VERSE],
        parts: &[
            Part(
                brass,
                Desk { octave: -1, ..LEAD },
                &[Tune(THEME), Tune(CHORUS), Rest, Under(THEME)],
            ),
            Part(chip, Desk { loudness: -24.5, ..LEAD }, &[Rest, Tune(CHORUS), Rest, Tune(THEME)]),
            Part(glass, Desk { loudness: -25.0, ..LEAD }, &[Rest, Rest, Tune(TOLL), Rest]),
            Part(pluck, ARPEGGIO, &[ALARM, Figure("1234 5654"), Figure("4.44"), ALARM]),
            Part(stab, CHORDS, &[HITS, Rest, Figure("c--- .... ..c. ...."), HITS]),
            Part(pad, PAD, &[Rest, WHOLE_BARS, WHOLE_BARS, Rest]),
            Part(
                growl_bass,
                Desk { loudness: -24.0, ..BASS },
                &[GALLOP, Figure("r.or"), Figure("r--- --r- --r- r.o."), GALLOP],
            ),
            Part(
                kick,
                Desk { loudness: -25.0, ..KICK },
                &[Figure(FOUR), Figure(FOUR), Figure("X... ..X. .... ...."), Figure(FOUR)],
            ),
            Part(
                snare,
                Desk { loudness: -28.0, ..SNARE },
                &[
                    SNARES,
                    Figure(BACKBEAT),
                    Filled(".... .... X... ....", "xxxx XxXx XxXX XXXX"),
                    SNARES,
                ],
            ),
            Part(hat, HATS, &[Figure("xxXx"), Figure("x.X-"), Figure("X.x."), Figure("xxX-")]),
            Part(tom, TOMS, &[Rest, TOM_FILL, Filled(".... .... ...3 .21.", "."), Rest]),
            Part(crash, AIR, &[OPENING, OPENING, OPENING, OPENING]),
            Part(riser, AIR, &[LEAD_IN, Rest, LEAD_IN, Rest]),
        ],
    }
};
