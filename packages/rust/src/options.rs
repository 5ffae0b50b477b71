//! The builder's methods that each stand for one option of the program, whose `--help` explains it.

use crate::*;

/// Methods that take a regex or a text. Of an option that holds only one, the last counts.
macro_rules! lists {
    ($bound:ident<$text:ty>::$convert:ident: $($method:ident => $option:literal,)*) => {$(
        #[doc = concat!("Passes `--", $option, "`.")]
        pub fn $method<T: $bound<$text>>(self, value: T) -> Self {
            let text: &str = &value.$convert();
            self.add($option, text.as_ref())
        }
    )*};
}

macro_rules! choices {
    ($($method:ident($type:ty) => $option:literal,)*) => {$(
        #[doc = concat!("Sets `--", $option, "`.")]
        pub fn $method(self, choice: $type) -> Self {
            self.set($option, choice.to_string().as_ref())
        }
    )*};
}

/// Methods whose option is passed when their argument is `$when`.
macro_rules! toggles {
    ($when:literal: $($method:ident => $option:literal,)*) => {$(
        #[doc = concat!("With `", $when, "`, passes `--", $option, "`.")]
        pub fn $method(self, is_on: bool) -> Self {
            self.switch($option, is_on == $when)
        }
    )*};
}

macro_rules! switches {
    ($($method:ident => $option:literal,)*) => {$(
        #[doc = concat!("Passes `--", $option, "`.")]
        pub fn $method(self) -> Self {
            self.switch($option, true)
        }
    )*};
}

impl Builder {
    lists! { AsRef<str>::as_ref:
        role => "role",
        instantiate => "instantiate",
        safe_function => "safe-function",
        allowlist_function => "allowlist-function",
        allowlist_type => "allowlist-type",
        allowlist_var => "allowlist-var",
        allowlist_item => "allowlist-item",
        allowlist_file => "allowlist-file",
        macro_prototype => "macro",
        blocklist_function => "blocklist-function",
        blocklist_type => "blocklist-type",
        blocklist_var => "blocklist-var",
        blocklist_item => "blocklist-item",
        blocklist_file => "blocklist-file",
        opaque_type => "opaque-type",
        constified_enum => "constified-enum",
        constified_enum_module => "constified-enum-module",
        newtype_enum => "newtype-enum",
        newtype_global_enum => "newtype-global-enum",
        bitfield_enum => "bitfield-enum",
        rustified_enum => "rustified-enum",
        rustified_non_exhaustive_enum => "rustified-non-exhaustive-enum",
        type_alias => "normal-alias",
        new_type_alias => "new-type-alias",
        new_type_alias_deref => "new-type-alias-deref",
        bindgen_wrapper_union => "bindgen-wrapper-union",
        manually_drop_union => "manually-drop-union",
        wrap_static_fns_suffix => "wrap-static-fns-suffix",
    }

    lists! { Into<String>::into:
        no_copy => "no-copy",
        no_debug => "no-debug",
        no_default => "no-default",
        no_hash => "no-hash",
        no_partialeq => "no-partialeq",
        must_use_type => "must-use-type",
        raw_line => "raw-line",
        extern_block_attrs => "extern-block-attrs",
        ctypes_prefix => "ctypes-prefix",
        anon_fields_prefix => "anon-fields-prefix",
        wasm_import_module_name => "wasm-import-module-name",
        dynamic_library_name => "dynamic-loading",
        emit_ir_graphviz => "emit-ir-graphviz",
    }

    choices! {
        default_enum_style(EnumVariation) => "default-enum-style",
        default_alias_style(AliasVariation) => "default-alias-style",
        default_macro_constant_type(MacroTypeVariation) => "default-macro-constant-type",
        default_non_copy_union_style(NonCopyUnionStyle) => "default-non-copy-union-style",
        default_visibility(FieldVisibilityKind) => "default-visibility",
        rust_target(RustTarget) => "rust-target",
        rust_edition(RustEdition) => "rust-edition",
        formatter(Formatter) => "formatter",
    }

    toggles! { true:
        derive_hash => "with-derive-hash",
        impl_debug => "impl-debug",
        impl_partialeq => "impl-partialeq",
        generate_cstr => "generate-cstr",
        generate_inline_functions => "generate-inline-functions",
        fit_macro_constants => "fit-macro-constant-types",
        array_pointers_in_arguments => "use-array-pointers-in-arguments",
        translate_enum_integer_types => "translate-enum-integer-types",
        c_naming => "c-naming",
        explicit_padding => "explicit-padding",
        flexarray_dst => "flexarray-dst",
        wrap_static_fns => "wrap-static-fns",
        dynamic_link_require_all => "dynamic-link-require-all",
        sort_semantically => "sort-semantically",
        merge_extern_blocks => "merge-extern-blocks",
        wrap_unsafe_ops => "wrap-unsafe-ops",
        time_phases => "time-phases",
        generate_block => "generate-block",
        block_extern_crate => "block-extern-crate",
        objc_extern_crate => "objc-extern-crate",
        generate_cxx_nonnull_references => "nonnull-references",
        respect_cxx_access_specs => "respect-cxx-access-specs",
        represent_cxx_operators => "represent-cxx-operators",
        use_distinct_char16_t => "use-distinct-char16-t",
        use_specific_virtual_function_receiver => "use-specific-virtual-function-receiver",
        vtable_generation => "vtable-generation",
        generate_deleted_functions => "generate-deleted-functions",
        generate_pure_virtual_functions => "generate-pure-virtual-functions",
        generate_private_functions => "generate-private-functions",
    }

    toggles! { false:
        layout_tests => "no-layout-tests",
        generate_comments => "no-doc-comments",
        derive_copy => "no-derive-copy",
        derive_debug => "no-derive-debug",
        allowlist_recursively => "no-recursive-allowlist",
        prepend_enum_name => "no-prepend-enum-name",
        size_t_is_usize => "no-size_t-is-usize",
        trust_clang_mangling => "distrust-clang-mangling",
        detect_include_paths => "no-include-path-detection",
        record_matches => "no-record-matches",
    }

    switches! {
        use_core => "use-core",
        no_convert_floats => "no-convert-floats",
        ignore_functions => "ignore-functions",
        ignore_methods => "ignore-methods",
        disable_header_comment => "disable-header-comment",
        disable_nested_struct_naming => "disable-nested-struct-naming",
        disable_untagged_union => "disable-untagged-union",
        enable_function_attribute_detection => "enable-function-attribute-detection",
        clang_macro_fallback => "clang-macro-fallback",
        emit_builtins => "builtins",
        emit_diagnostics => "emit-diagnostics",
        emit_clang_ast => "emit-clang-ast",
        emit_ir => "emit-ir",
        enable_cxx_namespaces => "enable-cxx-namespaces",
        disable_name_namespacing => "disable-name-namespacing",
        conservative_inline_namespaces => "conservative-inline-namespaces",
    }
}
