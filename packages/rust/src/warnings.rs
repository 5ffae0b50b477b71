//! Passes the program's warnings on to Cargo, which shows every line that it is given.

use crate::cargo;

/// Up to this many lines are shown as they are, and any more are summed up.
const MOST_LINES: usize = 8;
const MOST_REASONS: usize = 3;

pub(crate) fn show(messages: &str) {
    let mut lines = Vec::new();
    let mut is_warning = false;
    for line in messages.lines() {
        eprintln!("{line}");
        // A message's hints are indented under it.
        if !line.starts_with(' ') {
            is_warning = line.contains(": warning: ");
        }
        if is_warning {
            lines.push(line);
        }
    }
    if lines.len() > MOST_LINES {
        sum_up(&lines);
        return;
    }
    for line in lines {
        cargo::warn(&line.replacen(": warning: ", ": ", 1));
    }
}

/// Warnings that differ only in what they quote have one reason.
fn sum_up(lines: &[&str]) {
    let mut reasons: Vec<(String, &str, usize)> = Vec::new();
    for (_, text) in lines.iter().filter_map(|it| it.split_once(": warning: ")) {
        let reason: String = text.split('\'').step_by(2).collect();
        match reasons.iter_mut().find(|it| it.0 == reason) {
            Some(known) => known.2 += 1,
            None => reasons.push((reason, text, 1)),
        }
    }
    reasons.sort_by_key(|it| std::cmp::Reverse(it.2));
    for (_, first, count) in reasons.iter().take(MOST_REASONS) {
        match count - 1 {
            0 => cargo::warn(first),
            more => cargo::warn(&format!("{first} (and {more} more like it)")),
        }
    }
    let total: usize = reasons.iter().map(|it| it.2).sum();
    cargo::warn(&format!(
        "sdkbind gave {total} warnings; `cargo build -vv` shows them all when this script runs"
    ));
}
