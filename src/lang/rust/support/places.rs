/// Where to look after the system's loader: each folder, under each variable and each root.
pub struct Places {
    pub variables: &'static [&'static str],
    pub roots: &'static [&'static str],
    pub folders: &'static [&'static str],
}

impl Places {
    /// The variables that are set, with the roots that they name.
    fn named_roots(&self) -> Vec<(&'static str, PathBuf)> {
        let values = (self.variables.iter()).filter_map(|name| Some((*name, env::var_os(name)?)));
        let values = values.filter(|(_, value)| !value.is_empty());
        values.map(|(name, value)| (name, value.into())).collect()
    }

    fn all_roots(&self) -> Vec<PathBuf> {
        let named = self.named_roots().into_iter().map(|(_, root)| root);
        named.chain(under(&[PathBuf::new()], self.roots)).collect()
    }

    fn folders_to_search(&self) -> Vec<PathBuf> {
        let path = env::var_os("PATH").filter(|_| cfg!(windows));
        let mut found: Vec<PathBuf> = path.iter().flat_map(env::split_paths).collect();
        found.extend(under(&self.all_roots(), self.folders));
        found.retain(|folder| folder.is_absolute());
        found
    }
}

/// Each of the patterns, under each of the roots.
fn under(roots: &[PathBuf], patterns: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for root in roots {
        for pattern in patterns {
            expand(root.clone(), pattern, &mut found);
        }
    }
    found
}

/// The files that exist, of each name in each folder.
fn files_in(folders: &[PathBuf], names: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let files = (folders.iter()).flat_map(|folder| names.iter().map(|name| folder.join(name)));
    files.filter(|file| file.exists()).collect()
}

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
