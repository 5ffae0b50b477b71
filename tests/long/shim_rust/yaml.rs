include!(concat!(env!("BINDINGS"), "/api.rs"));

unsafe fn run() -> Result<(), CppError> {
    let documents = YAML::LoadAll_string("port: 8080\n---\n[1, 2, 3]")?;
    assert_eq!(YAML::Dump(&documents[1])?, b"[1, 2, 3]");
    assert_eq!(YAML::Load_string("8080")?.as_int()?, 8080);
    assert!(documents[1]
        .as_int()
        .unwrap_err()
        .what()
        .contains("bad conversion"));
    assert!(YAML::Load_string("[1,")
        .unwrap_err()
        .what()
        .contains("end of sequence flow not found"));
    Ok(())
}

fn main() -> Result<(), CppError> {
    unsafe { run() }
}
