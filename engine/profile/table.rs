//! Reports and comparisons as text.

use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};

use super::compare::flatten;
use super::report::WorstFrame;
use super::{Change, Comparison, Finding, Findings, Footprint, Memory, Pass, Report, Verdict};
use crate::terminal::escape;

const UNAVAILABLE: &str = "unavailable";
const LARGEST_RESOURCES: usize = 4;
const LINE: usize = 110;

pub(crate) fn milliseconds(ms: Option<f32>, decimals: usize) -> String {
    ms.map_or(UNAVAILABLE.to_owned(), |ms| format!("{ms:.decimals$}"))
}

pub(crate) fn bytes(bytes: Option<u64>) -> String {
    match bytes {
        Some(bytes @ ..100_000) => format!("{:.1} kB", bytes as f64 / 1e3),
        Some(bytes) => format!("{:.1} MB", bytes as f64 / 1e6),
        None => UNAVAILABLE.to_owned(),
    }
}

fn time(ms: Option<f32>) -> String {
    milliseconds(ms, 3)
}

fn row<Cell: Display>(
    out: &mut Formatter,
    name: &str,
    cells: impl IntoIterator<Item = Cell>,
) -> Result {
    write!(out, "{:<26}", escape(name))?;
    cells.into_iter().try_for_each(|cell| write!(out, "{cell:>12}"))?;
    writeln!(out)
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let [width, height] = self.size;
        writeln!(
            out,
            "{}, {width}x{height}, {} frames, on {}\n",
            escape(&self.scene),
            self.frames,
            escape(&self.adapter)
        )?;
        self.write_passes(out)?;
        self.write_frames(out)?;
        writeln!(out, "\nworst frames")?;
        self.worst_frames
            .iter()
            .try_for_each(|frame| writeln!(out, "{}", escape(&frame.to_string())))?;
        write!(out, "\n{}\n", self.memory)?;
        if !self.edited_shaders.is_empty() {
            let files: Vec<_> = self.edited_shaders.keys().map(|file| escape(file)).collect();
            writeln!(out, "edited shaders: {}\n", files.join(", "))?;
        }
        self.write_settings(out)?;
        self.techniques.iter().try_for_each(|findings| write!(out, "\n\n{findings}"))
    }
}

impl Report {
    fn write_passes(&self, out: &mut Formatter) -> Result {
        row(out, "pass", ["GPU ms", "CPU ms", "frames", "when run", "p99", "draws", "triangles"])?;
        for pass @ Pass {
            gpu_ms,
            cpu_ms,
            frames,
            gpu_ms_when_run,
            gpu_ms_p99,
            draws,
            triangles,
            ..
        } in &self.passes
        {
            let [gpu, cpu, usual, p99] =
                [*gpu_ms, Some(*cpu_ms), *gpu_ms_when_run, *gpu_ms_p99].map(time);
            row(
                out,
                &pass.label(),
                [&gpu as &dyn Display, &cpu, frames, &usual, &p99, draws, triangles],
            )?;
        }
        let passes = || self.passes.iter();
        row(
            out,
            "all passes",
            [passes().map(|pass| pass.gpu_ms).sum(), passes().map(|pass| Some(pass.cpu_ms)).sum()]
                .map(time),
        )
    }

    fn write_frames(&self, out: &mut Formatter) -> Result {
        writeln!(out)?;
        row(out, "ms", ["mean", "median", "p99", "max"])?;
        let awaited =
            [("GPU", &self.gpu_ms), ("CPU", &self.cpu_ms), ("frame, awaited", &self.frame_ms)];
        let pipelined =
            self.pipelined.iter().map(|pipelined| ("frame, pipelined", Some(&pipelined.frame_ms)));
        for (name, spread) in
            awaited.map(|(name, spread)| (name, spread.as_ref())).into_iter().chain(pipelined)
        {
            row(
                out,
                name,
                spread
                    .map_or([None; 4], |it| [it.mean, it.median, it.p99, it.max].map(Some))
                    .map(time),
            )?;
        }
        if let Some(pipelined) = &self.pipelined {
            row(out, "frames a second", [format!("{:.1}", pipelined.frames_per_second)])?;
        }
        let waits = [
            ("launch to first frame", self.launch_ms),
            ("load", self.load_ms),
            ("bake", self.bake_ms),
        ];
        for (name, ms) in waits {
            ms.iter().try_for_each(|ms| row(out, name, [format!("{ms:.0}")]))?;
        }
        Ok(())
    }

    fn write_settings(&self, out: &mut Formatter) -> Result {
        let mut settings = BTreeMap::new();
        let mut column = LINE;
        flatten("", &self.settings, &mut settings);
        write!(out, "settings")?;
        for setting in settings.iter().map(|(key, value)| escape(&format!("  {key}={value}"))) {
            if column + setting.len() > LINE {
                writeln!(out)?;
                column = 0;
            }
            column += setting.len();
            write!(out, "{setting}")?;
        }
        Ok(())
    }
}

impl Display for Findings {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let heading = ["GPU ms", "noise", "removes", "error with", "without"];
        row(out, &format!("{:<35}", "technique"), heading)?;
        self.rows.iter().try_for_each(|finding| write!(out, "{finding}"))?;
        writeln!(out)?;
        row(out, "error", [format!("{:.4}", self.error)])?;
        row(out, "frame, GPU ms", [time(self.gpu_ms)])?;
        for (name, ms) in [("bake, ms", self.bake_ms), ("reference, ms", Some(self.reference_ms))] {
            ms.iter().try_for_each(|ms| row(out, name, [format!("{ms:.0}")]))?;
        }
        writeln!(out, "\n{}", self.method().join("\n"))?;
        writeln!(out, "A cost marked ~ may be only noise.")
    }
}

impl Display for Finding {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let name = format!("{:<32}{:<3}", self.name, if self.on { "on" } else { "off" });
        if let Some(lack) = &self.skipped {
            return row(out, &name, [format!("      nothing to do: {}", escape(lack))]);
        }
        let mark = if self.cost_ms.is_some() && !self.is_clear_of_noise() { "~" } else { "" };
        let or_dash = |cell: Option<String>| cell.unwrap_or("-".to_owned());
        let error = |error: Option<f32>| or_dash(error.map(|error| format!("{error:.4}")));
        let cells = [
            format!("{mark}{}", time(self.cost_ms)),
            or_dash(self.noise_ms.map(|ms| format!("±{ms:.3}"))),
            or_dash(self.error_removed.map(|error| format!("{error:+.4}"))),
            error(self.error_with),
            error(self.error_without),
        ];
        row(out, &name, cells)
    }
}

impl Display for WorstFrame {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Self { frame, frame_ms, cpu_ms, allocations, note, .. } = self;
        write!(
            out,
            "{frame:>7}{frame_ms:>10.2} ms: CPU {cpu_ms:.2}, GPU {}",
            milliseconds(self.gpu_ms, 2)
        )?;
        self.culprit.iter().try_for_each(|(pass, ms)| write!(out, "; {pass} +{ms:.2}"))?;
        if *allocations > 0 {
            write!(out, "; new GPU resources: {allocations}")?;
        }
        if note.is_empty() { Ok(()) } else { write!(out, "; {note}") }
    }
}

impl Display for Memory {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let last = self.course.len().saturating_sub(1).max(1);
        let steps = (0..self.course.len()).map(|step| format!("at {}%", step * 100 / last));
        row(out, "memory", ["peak".to_owned()].into_iter().chain(steps))?;
        let mut line = |name, part: fn(&Footprint) -> Option<u64>| {
            row(out, name, [&self.peak].into_iter().chain(&self.course).map(part).map(bytes))
        };
        line("RAM", |it| it.ram)?;
        line("GPU, in use", |it| it.gpu)?;
        line("GPU, reserved", |it| it.gpu_reserved)?;
        let mut largest = self.resources.iter().take(LARGEST_RESOURCES);
        largest.try_for_each(|(name, size)| row(out, &format!("  {name}"), [bytes(Some(*size))]))
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.differences
            .iter()
            .try_for_each(|difference| writeln!(out, "{}", escape(difference)))?;
        for (heading, changes) in [("pass, GPU ms", &self.passes), ("mean ms", &self.totals)] {
            writeln!(out)?;
            row(out, heading, ["before", "after", "change", "", "noise", "verdict"])?;
            changes.iter().try_for_each(|change| row(out, &change.name, change.cells()))?;
        }
        let count = |verdict| self.passes.iter().filter(|change| change.verdict == verdict).count();
        if count(Verdict::Faster).max(count(Verdict::Slower)) * 4 > self.passes.len() * 3
            && self.differences.is_empty()
        {
            writeln!(
                out,
                "\nNearly every pass moved the same way: suspect the machine's clocks or load."
            )?;
        }
        Ok(())
    }
}

impl Change {
    fn cells(&self) -> [String; 6] {
        let or_blank = |cell: Option<String>| cell.unwrap_or_default();
        let side = |ms, absent| if self.verdict == absent { "-".to_owned() } else { time(ms) };
        let share = self
            .difference_ms()
            .zip(self.before_ms.filter(|&ms| ms > 0.0))
            .map(|(change, ms)| change / ms);
        [
            side(self.before_ms, Verdict::Added),
            side(self.after_ms, Verdict::Removed),
            or_blank(self.difference_ms().map(|ms| format!("{ms:+.3}"))),
            or_blank(share.map(|share| format!("{:+.0}%", share * 100.0))),
            or_blank(self.noise_ms.map(|ms| format!("±{ms:.3}"))),
            format!("{:?}", self.verdict).to_lowercase(),
        ]
    }
}
