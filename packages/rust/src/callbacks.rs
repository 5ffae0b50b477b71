//! Lets a build script decide about single items while bindings are generated.

use crate::answers::not_overridden;
use crate::FieldVisibilityKind;
use std::any::type_name;
use std::fmt;

/// Defines each method with a body that has no opinion, and records that it was not overridden.
macro_rules! optional {
    ($($(#[$doc:meta])* fn $method:ident($($name:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        #[allow(unused_variables)]
        fn $method(&self, $($name: $type),*) $(-> $result)? {
            not_overridden(type_name::<Self>(), stringify!($method));
            Default::default()
        }
    )*};
}

/// The callbacks of bindgen's trait of this name. Implement only those that you need.
pub trait ParseCallbacks: fmt::Debug {
    optional! {
        /// Whether to bind a macro.
        fn will_parse_macro(name: &str) -> MacroParsingBehavior;
        /// Changes a macro before it is evaluated. The first token is its name.
        fn modify_macro(name: &str, tokens: &mut Vec<Token>);
        /// The type of a macro that is an integer with no cast.
        fn int_macro(name: &str, value: i64) -> Option<IntKind>;
        /// Shows each macro that is a string, without its terminator.
        fn str_macro(name: &str, value: &[u8]);
        /// Shows each function-like macro: its name with its parameters, and its body's tokens.
        fn func_macro(name: &str, value: &[&[u8]]);
        /// Another name for a function or variable. Allowlists see the new one.
        fn generated_name_override(item: ItemInfo<'_>) -> Option<String>;
        /// Another symbol for a function or variable, exactly as the linker knows it.
        fn generated_link_name_override(item: ItemInfo<'_>) -> Option<String>;
        /// Another name for any item. Allowlists see the old one.
        fn item_name(item: ItemInfo<'_>) -> Option<String>;
        /// Whether to hide an enumerator, or keep it from being a Rust enum's variant.
        fn enum_variant_behavior(enum_name: Option<&str>, name: &str, value: EnumVariantValue)
            -> Option<EnumVariantCustomBehavior>;
        /// Another name for an enumerator.
        fn enum_variant_name(enum_name: Option<&str>, name: &str, value: EnumVariantValue)
            -> Option<String>;
        /// Another name for a field.
        fn field_name(field: FieldInfo<'_>) -> Option<String>;
        /// Who sees a field.
        fn field_visibility(field: FieldInfo<'_>) -> Option<FieldVisibilityKind>;
        /// More attributes for a field.
        fn field_attributes(field: &FieldAttributeInfo<'_>) -> Vec<String>;
        /// More traits for a type to derive.
        fn add_derives(item: &DeriveInfo<'_>) -> Vec<String>;
        /// More attributes for a type.
        fn add_attributes(item: &AttributeInfo<'_>) -> Vec<String>;
        /// Whether a type that you supply has a trait, so that those that hold it can derive it.
        fn blocklisted_type_implements_trait(name: &str, wanted: DeriveTrait)
            -> Option<ImplementsTrait>;
        /// The Markdown for a comment's text, in place of sdkbind's own conversion.
        fn process_comment(comment: &str) -> Option<String>;
        /// A name for a variadic wrapper of a static function whose last parameter is a `va_list`.
        fn wrap_as_variadic_fn(name: &str) -> Option<String>;
        /// Shows each item that is bound.
        fn new_item_found(id: DiscoveredItemId, item: DiscoveredItem,
            location: Option<&SourceLocation>);
        /// Shows each header that was given to the builder.
        fn header_file(path: &str);
        /// Shows each other file that was read.
        fn include_file(path: &str);
        /// Shows each environment variable that can change the bindings.
        fn read_env_var(name: &str);
    }

    #[doc(hidden)]
    fn implementor(&self) -> &'static str {
        type_name::<Self>()
    }
}

#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum MacroParsingBehavior {
    Ignore,
    #[default]
    Default,
}

/// One of C's integers, one of Rust's, or a type of your own.
#[derive(Debug, Copy, Clone, PartialEq, Eq, Hash)]
pub enum IntKind {
    Bool,
    Char { is_signed: bool },
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    I128,
    U128,
    Custom { name: &'static str, is_signed: bool },
}

#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EnumVariantValue {
    Boolean(bool),
    Signed(i64),
    Unsigned(u64),
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum EnumVariantCustomBehavior {
    /// Changes nothing, as in bindgen.
    ModuleConstify,
    Constify,
    Hide,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq, Hash)]
pub enum DeriveTrait {
    Copy,
    Debug,
    Default,
    Hash,
    PartialEqOrPartialOrd,
}

#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImplementsTrait {
    #[default]
    Yes,
    /// What holds the type gets `PartialEq` only under `impl_partialeq`, and derives nothing else.
    Manually,
    No,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum TypeKind {
    Struct,
    Enum,
    Union,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    Module,
    Type,
    Function,
    Var,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemInfo<'a> {
    pub name: &'a str,
    pub kind: ItemKind,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeriveInfo<'a> {
    pub name: &'a str,
    pub kind: TypeKind,
}

pub type AttributeInfo<'a> = DeriveInfo<'a>;

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldInfo<'a> {
    pub type_name: &'a str,
    pub field_name: &'a str,
    pub field_type_name: Option<&'a str>,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldAttributeInfo<'a> {
    pub type_name: &'a str,
    pub type_kind: TypeKind,
    /// `"0"` for the field of a typedef's newtype.
    pub field_name: &'a str,
    pub field_type_name: Option<&'a str>,
}

#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum TokenKind {
    Punctuation,
    Keyword,
    Identifier,
    Literal,
    Comment,
}

/// One token of a macro.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub raw: Box<[u8]>,
}

impl From<(TokenKind, &[u8])> for Token {
    fn from((kind, raw): (TokenKind, &[u8])) -> Self {
        let raw = raw.into();
        Self { kind, raw }
    }
}

/// Tells one item from the others of the same run.
#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DiscoveredItemId(usize);

impl DiscoveredItemId {
    pub fn new(number: usize) -> Self {
        Self(number)
    }
}

/// An item that is bound. `final_name` is its name in Rust.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DiscoveredItem {
    Struct {
        original_name: Option<String>,
        final_name: String,
    },
    Union {
        original_name: Option<String>,
        final_name: String,
    },
    Alias {
        alias_name: String,
        alias_for: DiscoveredItemId,
    },
    Enum {
        final_name: String,
    },
    Function {
        final_name: String,
    },
    Method {
        final_name: String,
        parent: DiscoveredItemId,
    },
    Constant {
        final_name: String,
    },
    Variable {
        final_name: String,
    },
}

/// Where the header declares an item. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLocation {
    pub line: usize,
    pub col: usize,
    pub byte_offset: usize,
    pub file_name: Option<String>,
}
