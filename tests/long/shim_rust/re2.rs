include!(concat!(env!("BINDINGS"), "/api.rs"));

use re2::{StringPiece, RE2};

unsafe fn run() -> Result<(), CppError> {
    let address = RE2::new_string(r"(?P<user>\w+)@(?P<host>\w+)")?;
    assert_eq!(
        address.NamedCapturingGroups()?,
        [("host".into(), 2), ("user".into(), 1)]
    );

    let (text, mut found) = (
        StringPiece::new_string("write to ann@home")?,
        StringPiece::new()?,
    );
    assert!(address.Match(&text, 0, text.size()?, RE2::UNANCHORED, Some(&mut found), 1)?);
    assert_eq!(found.ToString()?, b"ann@home");

    let (mut both, rewrite) = (
        b"a@b c@d".to_vec(),
        StringPiece::new_const_char_ptr(cr"\2:\1")?,
    );
    assert_eq!(RE2::GlobalReplace(Some(&mut both), &address, &rewrite)?, 2);
    assert_eq!(both, b"b:a d:c");
    assert_eq!(RE2::new_string("(")?.error_code()?, RE2::ErrorMissingParen);
    Ok(())
}

fn main() -> Result<(), CppError> {
    unsafe { run() }
}
