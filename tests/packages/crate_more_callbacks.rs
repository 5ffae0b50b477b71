// Run by test_crate_api.py, beside input.h.
use sdkbind::callbacks::*;
use sdkbind::{BindgenError, CodegenConfig};

#[derive(Debug)]
struct Mine;

impl ParseCallbacks for Mine {
    fn modify_macro(&self, name: &str, tokens: &mut Vec<Token>) {
        if name == "CAST" {
            tokens.retain(|it| matches!(it.kind, TokenKind::Identifier | TokenKind::Literal));
        }
    }

    fn item_name(&self, item: ItemInfo<'_>) -> Option<String> {
        item.name.strip_prefix('_').map(String::from)
    }

    fn wrap_as_variadic_fn(&self, name: &str) -> Option<String> {
        name.strip_prefix('v').map(String::from)
    }

    fn new_item_found(
        &self,
        _: DiscoveredItemId,
        item: DiscoveredItem,
        at: Option<&SourceLocation>,
    ) {
        if let DiscoveredItem::Struct {
            original_name,
            final_name,
        } = item
        {
            let at = at.unwrap();
            println!(
                "{} {final_name} {} {}",
                original_name.unwrap(),
                at.line,
                at.byte_offset
            );
        }
    }
}

fn main() {
    let mut kinds = CodegenConfig::all();
    kinds &= !CodegenConfig::METHODS;
    kinds -= CodegenConfig::DESTRUCTORS;
    assert!(kinds.functions() && kinds.intersects(CodegenConfig::TYPES) && !kinds.methods());
    assert_eq!(CodegenConfig::from_bits(kinds.bits()), Some(kinds));

    let missing = sdkbind::builder().header("missing.h").generate();
    assert_eq!(
        missing.unwrap_err(),
        BindgenError::NotExist("missing.h".into())
    );

    let on_path = sdkbind::builder().header("stdio.h").clang_arg("-DFILE=;");
    let error = on_path.generate().unwrap_err();
    assert!(matches!(error, BindgenError::ClangDiagnostic(_)), "{error}");

    let builder = sdkbind::builder()
        .header("input.h")
        .with_codegen_config(kinds)
        .allowlist_item("CAST|AFTER|list|vsum|lost.*")
        .blocklist_type("*")
        .wrap_static_fns(true)
        .wrap_static_fns_path("wrappers")
        .parse_callbacks(Box::new(Mine));
    builder.dump_preprocessed_input().unwrap();
    builder
        .generate()
        .unwrap()
        .write_to_file("bindings.rs")
        .unwrap();
}
