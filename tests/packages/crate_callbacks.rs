//! Uses every callback, as a build script does. test_crate.py compiles it and checks the result.

use sdkbind::callbacks::*;
use sdkbind::FieldVisibilityKind;

#[derive(Debug)]
struct Every;

impl ParseCallbacks for Every {
    fn will_parse_macro(&self, name: &str) -> MacroParsingBehavior {
        match name {
            "IGNORED" => MacroParsingBehavior::Ignore,
            _ => MacroParsingBehavior::Default,
        }
    }

    fn int_macro(&self, name: &str, _: i64) -> Option<IntKind> {
        let size = IntKind::Custom {
            name: "usize",
            is_signed: false,
        };
        match name {
            "SIZE" => Some(size),
            "ON" => Some(IntKind::Bool),
            _ => Some(IntKind::Short),
        }
    }

    fn str_macro(&self, name: &str, value: &[u8]) {
        println!("string {name} {value:?}");
    }

    fn func_macro(&self, name: &str, value: &[&[u8]]) {
        println!("{name} {}", String::from_utf8_lossy(&value.join(&b'|')));
    }

    fn generated_name_override(&self, item: ItemInfo<'_>) -> Option<String> {
        item.name.strip_prefix("lib_").map(String::from)
    }

    fn generated_link_name_override(&self, item: ItemInfo<'_>) -> Option<String> {
        (item.kind == ItemKind::Var).then(|| format!("{}_v2", item.name))
    }

    fn item_name(&self, item: ItemInfo<'_>) -> Option<String> {
        (item.name == "point").then(|| "Point".into())
    }

    fn enum_variant_behavior(
        &self,
        _: Option<&str>,
        name: &str,
        _: EnumVariantValue,
    ) -> Option<EnumVariantCustomBehavior> {
        match name {
            "COLOR_FIRST" => Some(EnumVariantCustomBehavior::Constify),
            "COLOR_COUNT" => Some(EnumVariantCustomBehavior::Hide),
            _ => None,
        }
    }

    fn enum_variant_name(
        &self,
        owner: Option<&str>,
        name: &str,
        value: EnumVariantValue,
    ) -> Option<String> {
        println!("{owner:?} {name} {value:?}");
        name.strip_prefix("COLOR_").map(String::from)
    }

    fn field_name(&self, field: FieldInfo<'_>) -> Option<String> {
        (field.field_name == "xPos").then(|| "x".into())
    }

    fn field_visibility(&self, field: FieldInfo<'_>) -> Option<FieldVisibilityKind> {
        (field.field_type_name == Some("mine")).then_some(FieldVisibilityKind::PublicCrate)
    }

    fn field_attributes(&self, field: &FieldAttributeInfo<'_>) -> Vec<String> {
        vec![format!("doc(alias = \"c_{}\")", field.field_name)]
    }

    fn add_derives(&self, item: &DeriveInfo<'_>) -> Vec<String> {
        Vec::from_iter((item.kind == TypeKind::Struct).then(|| "PartialEq".into()))
    }

    fn add_attributes(&self, item: &AttributeInfo<'_>) -> Vec<String> {
        vec![format!("#[doc(alias = \"c_{}\")]", item.name)]
    }

    fn blocklisted_type_implements_trait(
        &self,
        _: &str,
        _: DeriveTrait,
    ) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }

    fn process_comment(&self, comment: &str) -> Option<String> {
        Some(comment.to_uppercase() + "\t\\n")
    }

    fn include_file(&self, path: &str) {
        println!("include {path}");
    }
}

#[derive(Debug)]
struct Indifferent;

impl ParseCallbacks for Indifferent {}

/// Mostly has the default's opinion, and must go on being asked all the same.
#[derive(Debug)]
struct Delegating(Indifferent);

impl ParseCallbacks for Delegating {
    fn int_macro(&self, name: &str, value: i64) -> Option<IntKind> {
        let own = (name == "LATE").then_some(IntKind::U8);
        own.or(self.0.int_macro(name, value))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let builder = sdkbind::builder()
        .header_contents("first.h", "#include \"mine.h\"")
        .header("input.h")
        .allowlist_function("shift")
        .allowlist_var("count|[A-Z]+")
        .allowlist_type("color")
        .blocklist_type("mine")
        .raw_line("#[allow(nonstandard_style)] pub type mine = u32;")
        .rustified_enum("color")
        .layout_tests(false)
        .layout_tests(true);
    let delegating = Box::new(Delegating(Indifferent));
    let alone = builder.clone().parse_callbacks(delegating).generate()?;
    assert!(alone.to_string().contains("LATE: u8 = 7"));

    let all = builder.parse_callbacks(Box::new(Every));
    let all = all.parse_callbacks(Box::new(Delegating(Indifferent)));
    Ok(all.generate()?.write_to_file("bindings.rs")?)
}
