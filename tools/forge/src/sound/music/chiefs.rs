//! Music for minibosses, and for the bosses after the first: each its sector's tune, driven hard.

use super::branches::{DYNAMO_CHORUS, DYNAMO_LIFT, DYNAMO_THEME, DYNAMO_VERSE};
use super::notation::Line::{self, Figure, Filled, Rest, Tune, Under};
use super::songs::{COLD_CHORUS, COLD_THEME, FURNACE_CHORUS, FURNACE_THEME};
use super::stock::*;
use super::{Desk, Part, Song};
use crate::sound::instruments::*;

/// A fight's din covers what the codec leaves out.
const QUALITY: f32 = 0.0;

const HEAVY_BASS: Desk = Desk { loudness: -24.0, ..BASS };
const HEAVY_KICK: Desk = Desk { loudness: -25.0, ..KICK };
const HEAVY_SNARE: Desk = Desk { loudness: -28.0, ..SNARE };
const LOW_LEAD: Desk = Desk { octave: -1, ..LEAD };
const DOUBLING: Desk = Desk { loudness: -26.0, ..LEAD };

const DRIVE: Line = Filled(".... X... .... X..x", "X.xx X.xx XxXx XXXX");
const HALF_TIME: Line = Filled(".... .... X... ....", "xxxx XxXx XxXX XXXX");

/// A minor, a duel: the brass throws down the motif, and the robot answers it.
pub const MINIBOSS: Song = {
    const CHALLENGE: &str = "
        C5:3 E5:3 A5:4 G5:2 E5:4 | -:16 | D5:3 F5:3 Bb5:4 A5:2 F5:4 | -:16 |
        C5:3 F5:3 A5:4 G5:2 F5:4 | -:16 | F5:3 D5:3 Bb4:2 F5:4 D5:4 | E5:3 E5:3 G#5:6 -:4";
    const RETORT: &str = "
        -:16 | -:2 A5:2 C6:2 A5:1 G5:2 E5:1 G5:2 A5:4 | -:16 | -:2 E6:2 D6:2 C6:1 A5:2 G5:1 A5:6 |
        -:16 | -:2 B5:2 D6:2 B5:1 G5:2 A5:1 B5:2 D6:4 | -:16 | -:12 B5:2 G#5:2";
    const CLINCH: &str = "
        A5:3 A5:3 F5:2 D5:4 F5:4 | E5:3 E5:3 A5:2 C6:8 |
        D6:3 D6:3 Bb5:2 F5:4 Bb5:4 | C6:6 B5:2 A5:8 |
        A5:3 A5:3 C6:2 F6:4 C6:4 | D6:3 D6:3 B5:2 G5:8 |
        F5:4 Bb5:4 D6:4 F6:4 | E6:6 B5:2 G#5:4 E5:4";
    Song {
        name: "miniboss",
        tempo: 144.0,
        swing: 0.1,
        reverb_seconds: 1.3,
        quality: QUALITY,
        sections: &["Am Am Bb Am F G Bb E", "Dm Am Bb Am F G Bb E"],
        parts: &[
            Part(brass, LOW_LEAD, &[Tune(CHALLENGE), Under(CLINCH)]),
            Part(chip, Desk { loudness: -24.0, ..LEAD }, &[Tune(RETORT), Tune(CLINCH)]),
            Part(stab, CHORDS, &[Figure("c-.c -.c- .... ...."), Figure("..c. ..c. .c.. c-..")]),
            Part(pluck, ARPEGGIO, &[Rest, Figure("1434")]),
            Part(growl_bass, HEAVY_BASS, &[Figure("r-.r -.r- o.rr f.o."), Figure("r.ro")]),
            Part(kick, HEAVY_KICK, &[Figure("X..X ..X. X... ..X."), Figure(FOUR)]),
            Part(clap, HEAVY_SNARE, &[Figure(BACKBEAT), DRIVE]),
            Part(tom, TOMS, &[Filled(".... .... .3.3 2.1.", "4.43 .32. 2.21 .111"), Rest]),
            Part(hat, HATS, &[Figure("x.X."), Figure("xxX-")]),
            Part(crash, AIR, &[OPENING, OPENING]),
        ],
    }
};

/// The stomp loses its swing. Between tune and chorus, the anvil beats out the motif over E flat.
pub const FURNACE: Song = {
    const POUR: &str = "
        F4:6 A4:6 D5:4 | Eb5:8 Bb4:4 G4:4 | F4:6 A4:6 D5:4 | G5:8 Eb5:4 Bb4:4 |
        Bb4:6 D5:6 G5:4 | F5:8 D5:8 | Eb5:6 G5:6 Bb5:4 | A5:8 E5:4 C#5:4";
    const CHUG: Line = Filled("rr.r r.or r.rr o.fo", "rr.r r.or oofo ffrr");
    const HAMMERS: Line = Figure("X..X ..X. ..x. X...");
    Song {
        name: "boss-furnace",
        tempo: 150.0,
        swing: 0.0,
        reverb_seconds: 1.4,
        quality: QUALITY,
        sections: &["Dm Dm Bb C Dm F Gm A", "Dm Eb Dm Eb Gm Bb Eb A", "Bb C Am Dm Gm C Bb A"],
        parts: &[
            Part(brass, LEAD, &[Tune(FURNACE_THEME), Tune(POUR), Tune(FURNACE_CHORUS)]),
            Part(
                brass,
                Desk { octave: -1, ..DOUBLING },
                &[Tune(FURNACE_THEME), Under(POUR), Under(FURNACE_CHORUS)],
            ),
            Part(marimba, ARPEGGIO, &[Figure("4454 6454"), Rest, Figure("7654 6543")]),
            Part(stab, CHORDS, &[Figure("c..c ..c. .... ...."), Rest, Figure("..c.")]),
            Part(pad, PAD, &[Rest, WHOLE_BARS, WHOLE_BARS]),
            Part(growl_bass, HEAVY_BASS, &[CHUG, Figure("r--r --r- --r- o---"), CHUG]),
            Part(kick, HEAVY_KICK, &[Figure("X.xx"), HAMMERS, Figure(FOUR)]),
            Part(snare, HEAVY_SNARE, &[DRIVE, HALF_TIME, DRIVE]),
            Part(
                anvil,
                Desk { loudness: -31.0, spread: 0.4, ..SNARE },
                &[Figure(".... .... .... X..."), HAMMERS, Figure(BACKBEAT)],
            ),
            Part(hat, HATS, &[Figure("X.x."), Rest, Figure("xxX-")]),
            Part(crash, AIR, &[OPENING, OPENING, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest]),
        ],
    }
};

/// The pan's tune and the melodica's chorus, in G minor at the speed of ska, around a whirlpool.
pub const PUMP_HOUSE: Song = {
    const THEME: &str = "
        Bb4:3 D5:3 G5:4 F5:2 D5:4 | -:2 F5:2 -:1 F5:2 A5:3 F5:2 D5:4 |
        Eb5:3 G5:3 C6:4 Bb5:2 G5:4 | -:2 A5:2 -:1 A5:2 F#5:3 E5:2 D5:4 |
        G5:3 Bb5:3 Eb6:4 D6:2 Bb5:4 | -:2 D6:2 -:1 Bb5:2 A5:3 F5:2 Bb5:4 |
        C6:3 Bb5:3 G5:2 Eb5:3 G5:3 Bb5:2 | A5:6 F#5:2 D5:4 -:4";
    const CHORUS: &str = "
        -:2 Eb5:2 G5:2 Bb5:6 A5:2 G5:2 | A5:3 F5:3 C5:6 Eb5:2 F5:2 |
        -:2 D5:2 F5:2 A5:6 Bb5:2 D6:2 | Bb5:3 G5:3 D5:6 -:4 |
        -:2 Eb5:2 G5:2 C6:6 Bb5:2 G5:2 | Bb5:3 A5:3 G5:4 Bb5:2 D6:4 |
        Eb6:3 D6:3 Bb5:2 G5:3 Bb5:3 Eb6:2 | D6:8 A5:4 F#5:4";
    const WALK: Line = Figure("r-o- f-o- r-rf o-f-");
    Song {
        name: "boss-pump-house",
        tempo: 160.0,
        swing: 0.08,
        reverb_seconds: 1.7,
        quality: QUALITY,
        sections: &["Gm Dm Cm D Eb Bb Cm D", "Gm Ab Gm Ab Cm Cm Eb D", "Eb F Dm Gm Cm Gm Eb D"],
        parts: &[
            Part(pan, LEAD, &[Tune(THEME), Figure("9876 5487 6543 7654"), Under(CHORUS)]),
            Part(
                brass,
                Desk { octave: -1, ..DOUBLING },
                &[Tune(THEME), Figure("4--- --5- ---- 6---"), Tune(CHORUS)],
            ),
            Part(melodica, LEAD, &[Rest, Rest, Tune(CHORUS)]),
            Part(
                organ,
                Desk { loudness: -27.5, ..CHORDS },
                &[Figure("..c."), WHOLE_BARS, Figure("..cc")],
            ),
            Part(pipe_bass, HEAVY_BASS, &[WALK, Figure("r--r --r-"), WALK]),
            Part(kick, HEAVY_KICK, &[Figure(FOUR), Figure("X..X ..X. .... ...."), Figure(FOUR)]),
            Part(snare, HEAVY_SNARE, &[Filled("...X ..X.", ROLL), HALF_TIME, DRIVE]),
            Part(
                piston,
                Desk { loudness: -32.0, spread: 0.5, ..SNARE },
                &[Figure(BACKBEAT), Figure("..X."), Rest],
            ),
            Part(shaker, HATS, &[Figure("xxXx"), Rest, Figure("xxXx")]),
            Part(tom, TOMS, &[TOM_FILL, Figure(".... .... ..43 .21."), TOM_FILL]),
            Part(crash, AIR, &[OPENING, OPENING, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest]),
        ],
    }
};

/// The snow becomes a blizzard, with a cathedral's organ under the glass.
pub const COLD_STORAGE: Song = {
    const KNELL: &str = "
        A5:8 E5:8 | Bb5:8 F5:8 | C6:8 A5:8 | D6:6 Bb5:6 F5:4 |
        F5:3 A5:3 D6:10 | A5:3 C6:3 F6:10 | E6:8 B5:8 | G#5:4 B5:4 D6:4 E6:4";
    const BLIZZARD: Line = Figure("9768 5746 9768 5764");
    const RUSH: Line = Figure("X... ..X. ..X. ....");
    Song {
        name: "boss-cold-storage",
        tempo: 160.0,
        swing: 0.0,
        reverb_seconds: 2.6,
        quality: QUALITY,
        sections: &["Am Em F Am Dm Em F G", "Am Bb Am Bb Dm F E E", "F G Am C Dm Am Bb E"],
        parts: &[
            Part(glass, LEAD, &[Tune(COLD_THEME), Tune(KNELL), Rest]),
            Part(flute, LEAD, &[Rest, Rest, Tune(COLD_CHORUS)]),
            Part(
                organ,
                Desk { octave: -1, reverb: 0.5, ..DOUBLING },
                &[Tune(COLD_THEME), Figure("4-6- 7-6- 5-7- 8-7-"), Tune(COLD_CHORUS)],
            ),
            Part(glass, Desk { loudness: -30.0, ..ARPEGGIO }, &[Rest, Rest, BLIZZARD]),
            Part(pluck, ARPEGGIO, &[BLIZZARD, Figure("4.44"), Rest]),
            Part(pad, PAD, &[WHOLE_BARS, WHOLE_BARS, WHOLE_BARS]),
            Part(
                growl_bass,
                HEAVY_BASS,
                &[Figure("r-rr -ro-"), Figure("r--- ---- r--- r-o-"), Figure("r.rr")],
            ),
            Part(kick, HEAVY_KICK, &[RUSH, Figure("X... .... .... ..X."), Figure(FOUR)]),
            Part(clap, Desk { reverb: 0.6, ..HEAVY_SNARE }, &[DRIVE, HALF_TIME, DRIVE]),
            Part(shaker, HATS, &[Figure("XxXx"), Figure("..X."), Figure("xxXx")]),
            Part(tom, TOMS, &[TOM_FILL, Figure("1... 1... .... .2.1"), TOM_FILL]),
            Part(crash, AIR, &[OPENING, OPENING, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest]),
        ],
    }
};

/// Overspeed: drum and bass, with a siren where the power failed.
pub const DYNAMO: Song = {
    const SIREN: &str = "
        B5:4 F#5:4 B5:4 F#5:4 | C6:4 G5:4 C6:4 G5:4 | B5:4 F#5:4 D6:4 B5:4 | C6:4 G5:4 E6:4 C6:4 |
        B5:3 G5:3 E6:10 | C6:3 A5:3 F6:10 | E6:4 C6:4 A5:4 C6:4 | D6:4 A5:4 F#5:4 A5:4";
    const TWO_STEP: Line = Figure("X... .... ..X. .... X.X. .... ..X. ....");
    const GHOSTS: Line = Filled(".... X..x .x.. X..x", "X.xx X.xx XxXx XXXX");
    Song {
        name: "boss-dynamo",
        tempo: 180.0,
        swing: 0.0,
        reverb_seconds: 1.2,
        quality: QUALITY,
        sections: &[DYNAMO_VERSE, "Bm C Bm C Em F Am D", DYNAMO_LIFT],
        parts: &[
            Part(coil, LEAD, &[Tune(DYNAMO_THEME), Tune(SIREN), Tune(DYNAMO_CHORUS)]),
            Part(
                brass,
                Desk { octave: -1, ..DOUBLING },
                &[Tune(DYNAMO_THEME), Rest, Under(DYNAMO_CHORUS)],
            ),
            Part(wire, ARPEGGIO, &[Figure("4.74 .745"), Figure("1141"), Figure("1245 7542")]),
            Part(pad, Desk { pump: 0.8, ..PAD }, &[Rest, WHOLE_BARS, WHOLE_BARS]),
            Part(
                acid_bass,
                HEAVY_BASS,
                &[Figure("r--r --o- r-r- o-f-"), Figure("r--- --r- --o- ----"), Figure("r-o-")],
            ),
            Part(kick, HEAVY_KICK, &[TWO_STEP, Figure("X... ..X. .... ...."), TWO_STEP]),
            Part(snare, HEAVY_SNARE, &[GHOSTS, HALF_TIME, GHOSTS]),
            Part(
                spark,
                Desk { loudness: -33.0, spread: 0.7, ..SNARE },
                &[Figure(".... ..X. .... .xX."), Figure("..Xx"), Rest],
            ),
            Part(hat, HATS, &[Figure("X.x."), Rest, Figure("X.xx")]),
            Part(crash, AIR, &[OPENING, OPENING, OPENING]),
            Part(riser, AIR, &[Rest, LEAD_IN, Rest]),
        ],
    }
};
