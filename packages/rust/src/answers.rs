//! Turns the program's questions into calls of the callbacks. The protocol is described in
//! src/lang/rust/bindgen/callbacks.h.

use crate::callbacks::*;
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    /// The type and the method whose default body ran last.
    static LAST_DEFAULT: Cell<(&'static str, &'static str)> = const { Cell::new(("", "")) };
}

pub(crate) fn not_overridden(implementor: &'static str, method: &'static str) {
    LAST_DEFAULT.with(|last| last.set((implementor, method)));
}

/// The values of a question's line. The first is the question's name.
pub(crate) fn decode(line: &str) -> Vec<String> {
    let mut values = Vec::new();
    for value in line.split('\t') {
        let mut parts = Vec::new();
        for part in value.split("\\\\") {
            let part = part.replace("\\t", "\t").replace("\\n", "\n");
            parts.push(part.replace("\\r", "\r"));
        }
        values.push(parts.join("\\"));
    }
    values
}

/// The line that answers a question, for all of the callbacks together.
pub(crate) fn answer(all: &[Rc<dyn ParseCallbacks>], question: &[String]) -> String {
    let name = question[0].as_str();
    let collects = matches!(name, "add_derives" | "add_attributes" | "field_attributes");
    let mut question = question.to_vec();
    let mut values = Vec::new();
    let mut is_wanted = false;
    for callbacks in all {
        not_overridden("", "");
        let own = ask(callbacks.as_ref(), name, &question[1..]);
        is_wanted |= LAST_DEFAULT.with(Cell::get) != (callbacks.implementor(), name);
        // Each of the callbacks sees a macro as the one before has left it.
        if name == "modify_macro" && !own.is_empty() {
            question.splice(2.., own.clone());
        }
        if !collects && !own.is_empty() {
            values.clear();
        }
        values.extend(own);
    }
    if name == "modify_macro" && !values.is_empty() {
        values = vec![values.join(" ")];
    }
    let mut line = String::from(if is_wanted { "" } else { "never" });
    for value in values {
        let value = value.replace('\\', "\\\\").replace('\t', "\\t");
        line += "\t";
        line += &value.replace('\n', "\\n").replace('\r', "\\r");
    }
    line + "\n"
}

fn ask(callbacks: &dyn ParseCallbacks, question: &str, values: &[String]) -> Vec<String> {
    let value = |at: usize| values.get(at).map_or("", String::as_str);
    let optional = |at: usize| Some(value(at)).filter(|text| !text.is_empty());
    let name = value(0);
    let item = ItemInfo {
        name,
        kind: item_kind(value(1)),
    };
    let of_type = DeriveInfo {
        name,
        kind: type_kind(value(1)),
    };
    let field = FieldInfo {
        type_name: name,
        field_name: value(1),
        field_type_name: optional(2),
    };
    let variant = variant_value(value(2), value(3));
    let answer = match question {
        "add_derives" => return callbacks.add_derives(&of_type),
        "add_attributes" => return callbacks.add_attributes(&of_type),
        "field_attributes" => {
            return callbacks.field_attributes(&FieldAttributeInfo {
                type_name: name,
                type_kind: type_kind(value(3)),
                field_name: field.field_name,
                field_type_name: field.field_type_name,
            })
        }
        "int_macro" => {
            let kind = callbacks.int_macro(name, value(1).parse().unwrap_or_default());
            return kind.map_or(Vec::new(), integer_answer);
        }
        "modify_macro" => return modified_body(callbacks, values),
        "wrap_as_variadic_fn" => callbacks.wrap_as_variadic_fn(name),
        "will_parse_macro" => match callbacks.will_parse_macro(name) {
            MacroParsingBehavior::Ignore => Some("ignore".into()),
            MacroParsingBehavior::Default => None,
        },
        "generated_name_override" => callbacks.generated_name_override(item),
        "generated_link_name_override" => callbacks.generated_link_name_override(item),
        "item_name" => callbacks.item_name(item),
        "enum_variant_name" => callbacks.enum_variant_name(optional(0), value(1), variant),
        "enum_variant_behavior" => callbacks
            .enum_variant_behavior(optional(0), value(1), variant)
            .map(|behavior| lowercase(&behavior)),
        "field_name" => callbacks.field_name(field),
        "field_visibility" => callbacks.field_visibility(field).map(|it| it.to_string()),
        "blocklisted_type_implements_trait" => callbacks
            .blocklisted_type_implements_trait(name, derive_trait(value(1)))
            .map(|verdict| lowercase(&verdict)),
        "process_comment" => callbacks.process_comment(name),
        _ => {
            tell(callbacks, question, name, values.get(1..).unwrap_or(&[]));
            None
        }
    };
    Vec::from_iter(answer)
}

fn tell(callbacks: &dyn ParseCallbacks, question: &str, name: &str, rest: &[String]) {
    match (question, rest) {
        ("include_file", _) => callbacks.include_file(name),
        ("read_env_var", _) => callbacks.read_env_var(name),
        ("str_macro", [hex]) => {
            let mut bytes = Vec::new();
            for at in 0..hex.len() / 2 {
                bytes.extend(u8::from_str_radix(&hex[at * 2..][..2], 16));
            }
            callbacks.str_macro(name, &bytes);
        }
        ("func_macro", tokens) => {
            let tokens: Vec<_> = tokens.iter().map(String::as_bytes).collect();
            callbacks.func_macro(name, &tokens);
        }
        ("new_item_found", [kind, id, related, original, file, line, column]) => {
            let id_of = |text: &str| DiscoveredItemId::new(text.parse().unwrap_or_default());
            let item = discovered(kind, name.into(), original, id_of(related));
            callbacks.new_item_found(id_of(id), item, locate(file, line, column).as_ref());
        }
        _ => {}
    }
}

fn token(text: &str) -> Token {
    const KEYWORDS: &str = "_Alignof _Bool char const double enum float int long short signed \
                            sizeof struct union unsigned void volatile";
    let is_number = text.trim_start_matches('.').starts_with(char::is_numeric);
    let kind = if is_number || text.ends_with(['"', '\'']) {
        TokenKind::Literal
    } else if KEYWORDS.split(' ').any(|keyword| keyword == text) {
        TokenKind::Keyword
    } else if text.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)) {
        TokenKind::Identifier
    } else {
        TokenKind::Punctuation
    };
    (kind, text.as_bytes()).into()
}

/// The tokens after the macro's name, or none if the callback leaves them as they are.
fn modified_body(callbacks: &dyn ParseCallbacks, texts: &[String]) -> Vec<String> {
    let original = Vec::from_iter(texts.iter().map(|text| token(text)));
    let mut tokens = original.clone();
    callbacks.modify_macro(&texts[0], &mut tokens);
    if tokens == original {
        return Vec::new();
    }
    tokens.resize(tokens.len().max(2), token("")); // an empty body is still an answer
    let body = tokens[1..]
        .iter()
        .map(|it| String::from_utf8_lossy(&it.raw));
    body.map(Into::into).collect()
}

fn discovered(
    kind: &str,
    final_name: String,
    original: &str,
    related: DiscoveredItemId,
) -> DiscoveredItem {
    use DiscoveredItem::*;
    let original_name = Some(original.to_owned()).filter(|name| !name.is_empty());
    match kind {
        "struct" => Struct {
            original_name,
            final_name,
        },
        "union" => Union {
            original_name,
            final_name,
        },
        "typedef" => Alias {
            alias_name: final_name,
            alias_for: related,
        },
        "enum" => Enum { final_name },
        "function" => Function { final_name },
        "method" => Method {
            final_name,
            parent: related,
        },
        "constant" => Constant { final_name },
        _ => Variable { final_name },
    }
}

fn locate(file: &str, line: &str, column: &str) -> Option<SourceLocation> {
    let (line, col): (usize, usize) = (line.parse().ok()?, column.parse().ok()?);
    let text = std::fs::read(file).ok()?;
    let above = text
        .split_inclusive(|byte| *byte == b'\n')
        .take(line.checked_sub(1)?);
    Some(SourceLocation {
        line,
        col,
        byte_offset: above.map(<[u8]>::len).sum::<usize>() + col.checked_sub(1)?,
        file_name: Some(file.into()),
    })
}

fn lowercase(variant: &dyn std::fmt::Debug) -> String {
    format!("{variant:?}").to_ascii_lowercase()
}

fn item_kind(text: &str) -> ItemKind {
    match text {
        "module" => ItemKind::Module,
        "type" => ItemKind::Type,
        "function" => ItemKind::Function,
        _ => ItemKind::Var,
    }
}

fn type_kind(text: &str) -> TypeKind {
    match text {
        "enum" => TypeKind::Enum,
        "union" => TypeKind::Union,
        _ => TypeKind::Struct,
    }
}

fn derive_trait(text: &str) -> DeriveTrait {
    match text {
        "Copy" => DeriveTrait::Copy,
        "Debug" => DeriveTrait::Debug,
        "Default" => DeriveTrait::Default,
        "Hash" => DeriveTrait::Hash,
        _ => DeriveTrait::PartialEqOrPartialOrd,
    }
}

fn variant_value(kind: &str, number: &str) -> EnumVariantValue {
    match kind {
        "bool" => EnumVariantValue::Boolean(number != "0"),
        "signed" => EnumVariantValue::Signed(number.parse().unwrap_or_default()),
        _ => EnumVariantValue::Unsigned(number.parse().unwrap_or_default()),
    }
}

/// The type's name in Rust, and its sign.
fn integer_answer(kind: IntKind) -> Vec<String> {
    use IntKind::*;
    let (name, is_signed) = match kind {
        Custom { name, is_signed } => (name.into(), is_signed),
        Char { is_signed } => ("c_char".into(), is_signed),
        SChar | Short | Int | Long | LongLong => (format!("c_{}", lowercase(&kind)), true),
        UChar | UShort | UInt | ULong | ULongLong => (format!("c_{}", lowercase(&kind)), false),
        I8 | I16 | I32 | I64 | I128 => (lowercase(&kind), true),
        U8 | U16 | U32 | U64 | U128 | Bool => (lowercase(&kind), false),
    };
    vec![name, if is_signed { "signed" } else { "unsigned" }.into()]
}
