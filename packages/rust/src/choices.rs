//! The values that options take. Each displays and parses as the command line spells it.

use std::io::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// Implements `Display` and `FromStr` from one list.
macro_rules! spellings {
    ($type:ident: $($text:literal => $variant:ident $({ $($fields:tt)* })?,)*) => {
        impl fmt::Display for $type {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(match self {
                    $(Self::$variant $({ $($fields)* })? => $text,)*
                })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match text {
                    $($text => Ok(Self::$variant $({ $($fields)* })?),)*
                    _ => Err(not_one_of(text, &[$($text),*])),
                }
            }
        }
    };
}

fn not_one_of(text: &str, choices: &[&str]) -> Error {
    let message = format!("'{text}' is not one of: {}", choices.join(", "));
    Error::new(ErrorKind::InvalidInput, message)
}

/// How an enum is bound.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum EnumVariation {
    /// A Rust enum. A value that the header does not list is undefined behaviour.
    Rust { non_exhaustive: bool },
    /// A struct around the integer. A bit-field has `|` and `&`. A global one's constants are
    /// beside it, not inside it.
    NewType { is_bitfield: bool, is_global: bool },
    /// An alias of the integer, and constants.
    #[default]
    Consts,
    /// The same, in a module.
    ModuleConsts,
}

spellings! { EnumVariation:
    "rust" => Rust { non_exhaustive: false },
    "rust_non_exhaustive" => Rust { non_exhaustive: true },
    "newtype" => NewType { is_bitfield: false, is_global: false },
    "newtype_global" => NewType { is_bitfield: false, is_global: true },
    "bitfield" => NewType { is_bitfield: true, is_global: false },
    "bitfield_global" => NewType { is_bitfield: true, is_global: true },
    "consts" => Consts,
    "moduleconsts" => ModuleConsts,
}

/// How a typedef is bound.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum AliasVariation {
    #[default]
    TypeAlias,
    NewType,
    NewTypeDeref,
}

spellings! { AliasVariation:
    "type_alias" => TypeAlias, "new_type" => NewType, "new_type_deref" => NewTypeDeref,
}

/// The type of a macro whose number is not negative.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum MacroTypeVariation {
    Signed,
    #[default]
    Unsigned,
}

spellings! { MacroTypeVariation: "signed" => Signed, "unsigned" => Unsigned, }

/// How a union is bound if one of its members is not `Copy`.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum NonCopyUnionStyle {
    #[default]
    BindgenWrapper,
    ManuallyDrop,
}

spellings! { NonCopyUnionStyle:
    "bindgen_wrapper" => BindgenWrapper, "manually_drop" => ManuallyDrop,
}

/// Who sees a field.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldVisibilityKind {
    Private,
    PublicCrate,
    #[default]
    Public,
}

spellings! { FieldVisibilityKind:
    "private" => Private, "crate" => PublicCrate, "public" => Public,
}

/// What formats the bindings. Only `Rustfmt` changes them: sdkbind's own output is formatted.
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub enum Formatter {
    None,
    #[default]
    Rustfmt,
    Prettyplease,
}

spellings! { Formatter: "none" => None, "rustfmt" => Rustfmt, "prettyplease" => Prettyplease, }

/// A calling convention.
#[derive(Debug, Copy, Clone, PartialEq, Eq, Hash)]
pub enum Abi {
    C,
    CUnwind,
    System,
    Stdcall,
    Fastcall,
    ThisCall,
    Vectorcall,
    Aapcs,
    Win64,
    EfiApi,
}

spellings! { Abi:
    "C" => C, "C-unwind" => CUnwind, "system" => System, "stdcall" => Stdcall,
    "fastcall" => Fastcall, "thiscall" => ThisCall, "vectorcall" => Vectorcall, "aapcs" => Aapcs,
    "win64" => Win64, "efiapi" => EfiApi,
}

/// The edition of the crate that includes the bindings.
#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RustEdition {
    Edition2018,
    Edition2021,
    Edition2024,
}

spellings! { RustEdition: "2018" => Edition2018, "2021" => Edition2021, "2024" => Edition2024, }

impl RustEdition {
    pub(crate) fn first_target(self) -> RustTarget {
        RustTarget::minor(match self {
            Self::Edition2018 => 31,
            Self::Edition2021 => 56,
            Self::Edition2024 => 85,
        })
    }
}

/// The oldest Rust that must compile the bindings. By default it is the one that Cargo is using.
#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RustTarget {
    minor: u64,
    patch: u64,
}

/// The version is older than any that bindings can be made for.
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub enum InvalidRustTarget {
    TooEarly,
}

/// From this version on, the bindings are the same.
pub const LATEST_STABLE_RUST: RustTarget = RustTarget::minor(83);

#[allow(non_upper_case_globals)]
impl RustTarget {
    // Scripts for older versions of bindgen name these, and get the oldest that is supported.
    pub const Stable_1_28: Self = Self::Stable_1_51;
    pub const Stable_1_33: Self = Self::Stable_1_51;
    pub const Stable_1_36: Self = Self::Stable_1_51;
    pub const Stable_1_40: Self = Self::Stable_1_51;
    pub const Stable_1_47: Self = Self::Stable_1_51;
    pub const Stable_1_51: Self = Self::minor(51);
    pub const Stable_1_59: Self = Self::minor(59);
    pub const Stable_1_64: Self = Self::minor(64);
    pub const Stable_1_68: Self = Self::minor(68);
    pub const Stable_1_71: Self = Self::minor(71);
    pub const Stable_1_73: Self = Self::minor(73);
    pub const Stable_1_77: Self = Self::minor(77);
    pub const Stable_1_82: Self = Self::minor(82);
    pub const Nightly: Self = Self::minor(u64::MAX);

    const fn minor(minor: u64) -> Self {
        Self { minor, patch: 0 }
    }

    /// Rust 1.`minor`.`patch`. Those from 1.33, which older scripts ask for, count as 1.51.
    pub fn stable(minor: u64, patch: u64) -> Result<Self, InvalidRustTarget> {
        if minor < 33 {
            return Err(InvalidRustTarget::TooEarly);
        }
        Ok(Self { minor, patch }.max(Self::Stable_1_51))
    }

    pub const fn nightly() -> Self {
        Self::Nightly
    }
}

impl Default for RustTarget {
    fn default() -> Self {
        crate::cargo::rustc_version().unwrap_or(LATEST_STABLE_RUST)
    }
}

impl fmt::Display for RustTarget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::Nightly {
            return out.write_str("nightly");
        }
        write!(out, "1.{}.{}", self.minor, self.patch)
    }
}

impl FromStr for RustTarget {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text == "nightly" {
            return Ok(Self::Nightly);
        }
        let (version, channel) = text.split_once('-').unwrap_or((text, ""));
        let numbers = version.strip_prefix("1.").unwrap_or("");
        let (minor, patch) = numbers.split_once('.').unwrap_or((numbers, "0"));
        match (minor.parse::<u64>(), patch.parse()) {
            // A nightly build may lack what its version has once it is released.
            (Ok(minor), Ok(patch)) => {
                Self::stable(minor.saturating_sub((channel == "nightly").into()), patch)
                    .map_err(|error| Error::new(ErrorKind::InvalidInput, error))
            }
            _ => Err(not_one_of(text, &["1.MINOR", "1.MINOR.PATCH", "nightly"])),
        }
    }
}

impl fmt::Display for InvalidRustTarget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the oldest Rust target is {}", RustTarget::Stable_1_51)
    }
}

impl std::error::Error for InvalidRustTarget {}
