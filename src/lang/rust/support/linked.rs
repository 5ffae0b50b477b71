/// The same questions, for a program that may have linked some of the libraries.
pub mod linked {
    use super::{io, Library, Path, IS_LINKED};

    fn is_linked(libraries: &[&Library], name: &str) -> bool {
        let mut pairs = libraries.iter().zip(IS_LINKED);
        pairs.any(|(library, is_linked)| *is_linked && library.name == name)
    }

    pub fn has_library(libraries: &[&Library], name: &str) -> bool {
        is_linked(libraries, name) || super::has_library(libraries, name)
    }

    /// A program that uses a function which a linked library lacks does not link.
    pub fn has_function(libraries: &[&Library], symbols: &[&str], name: &str) -> bool {
        let linked = symbols.iter().zip(IS_LINKED).filter(|pair| *pair.1);
        let mut words = linked.flat_map(|(words, _)| words.split_whitespace());
        words.any(|word| word.split('=').next() == Some(name))
            || super::has_function(libraries, symbols, name)
    }

    pub fn load_library(libraries: &[&Library], name: &str, path: Option<&Path>) -> io::Result<()> {
        match (is_linked(libraries, name), path) {
            (false, _) => super::load_library(libraries, name, path),
            (true, None) => Ok(()),
            (true, Some(_)) => Err(io::Error::other(format!(
                "the library '{name}' is linked into the program"
            ))),
        }
    }
}
