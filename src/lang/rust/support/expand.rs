/// Adds what exists of `parts` under `base`. A `*` takes the highest version first.
fn expand(base: PathBuf, parts: &str, into: &mut Vec<PathBuf>) {
    let (part, rest) = parts.split_once('/').unwrap_or((parts, ""));
    if parts.is_empty() {
        into.push(base);
    } else if let Some((start, end)) = part.split_once('*') {
        let entries = fs::read_dir(&base).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| name.strip_prefix(start).is_some_and(|n| n.ends_with(end)))
            .collect();
        names.sort_by_cached_key(|name| {
            let runs = name.split(|c: char| !c.is_ascii_digit());
            let numbers: Vec<u64> = runs.filter_map(|run| run.parse().ok()).collect();
            (numbers, name.clone())
        });
        for name in names.iter().rev() {
            expand(base.join(name), rest, into);
        }
    } else {
        // With its slash, the first part of an absolute pattern is the root.
        expand(base.join(format!("{part}/")), rest, into);
    }
}
