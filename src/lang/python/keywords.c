// The names that nothing from a header may have.
#include "lang/python/emitter.h"

#define RESERVED_WORDS                                                                             \
    "False None True and as assert async await break class continue def del elif else except "     \
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "  \
    "with yield "

bool python_is_reserved_word(const char *name)
{
    size_t length = strlen(name);
    for (const char *word = RESERVED_WORDS; *word; word = strchr(word, ' ') + 1)
        if (strncmp(word, name, length) == 0 && word[length] == ' ')
            return true;
    return false;
}

const char python_keywords[] = RESERVED_WORDS
    // The attributes of modules.
    "__all__ __annotations__ __builtins__ __cached__ __class__ __debug__ __dict__ __dir__ __doc__ "
    "__file__ __getattr__ __init__ __loader__ __module__ __name__ __new__ __package__ __path__ "
    "__setattr__ __slots__ __spec__ "
    // The attributes of records, both ctypes' and ours, and the variables of a checked call.
    "from_address from_buffer from_buffer_copy from_param in_dll _align_ _anonymous_ "
    "_as_parameter_ _b_base_ _b_needsfree_ _check_retval_ _fields_ _layout_ _objects _pack_ "
    "_accessors_ _allocates_ _c_align_ _c_names_ _call_ _convert_ _converters_ _declared_ "
    "_default_ _enumerators_ _is_handle_ _is_opaque_ _is_signed_ _is_stream_ _members_ _merged_ "
    "_more_ _record_ _self_ _size_ _type_ _write_ "
    // The attributes of function tables, and the variables of their loading.
    "_count_ _describer_ _filled_ _holding_ _name_ _names_ _place_ _resolved_ _returned_ _slots_ "
    // The global names of idiomatic functions.
    "_byte_length _Closure _decoded _GIVEN_USES _Idiom _idiomatic _idiomatic_name _IDIOMS "
    "_is_address_table _KernelArguments _MOST_ASKINGS _NumPyScalar _Part _plain_name _Raw _Status "
    "_kept_closures _signature_of _UNKNOWN_LENGTH _UntypedAddress "
    // The global names in support/.
    "_abc _accessor _Address _address_in _ADDRESS_LIMIT _address_of _align_of _aligned_copy "
    "_AlignedPointer _allocate _ANY_POINTER _Array _array _arrays _arriving _as_array _assign _b "
    "_being_defined _bit_conversions _bit_field _Box _box _boxes _buffer_memory _builtins "
    "_BY_ADDRESS _BY_BUFFER _BY_CONTENTS _by_file_name _by_release _ByRef _Bytes _c _Callback "
    "_callback _callback_count _CData _CDECL _CFuncPtr _Chars _chars_field _check _check_platform "
    "_checked_address _CheckedArray _choose_variant _Code _compiled_sources _complete _complex "
    "_CONSTANTS _Converted _ctypes _Data _define _defined _definition _derive _DeviceArray _dl "
    "_dl_functions _dlpack_memory _DLTensor _DLVersioned _Elements _engine _engine_suffixes "
    "_entry_point _Enum _enum _enum_of _Enumerator _ENUMERATORS _Enumerators _enumerators "
    "_EnumStorage _EnumType _expand _expect_callbacks_for_good _Field _field _file_at _file_of "
    "_fill_array _fits _fitting_kinds _flexible_field _float16 _forward_to_int _from_bytes "
    "_Function _function _FunctionPointer _Handle _handle _has_function _has_library "
    "_HasArrayInterface _HasDeviceInterface _HasDLPack _HasStream _Held _held _HOMES _import_homes "
    "_imported _incomplete _index _inner_field _installed_variant _int128 _Integer "
    "_interface_memory _interposed _is_current_folder _is_integer _is_number _is_own "
    "_is_pointer_status _is_readable _is_row_major _is_signed _is_this_platform _kept_callbacks "
    "_kept_texts _kind_of _KINDS _leaving _LIBRARIES _Library _library_of _link_map _LinkMap "
    "_load_engine _load_library _loaded_files _LoadError _lock _lookup _m _Machine _machine _make "
    "_member_converter _Memory _memory_of _missing_texts _mmap _Module _MOST_KNOWN_TYPES "
    "_MOST_NESTED_SCRIPTS _named _NamedString _Names _native _native_parameter _native_result "
    "_NoBytes _NotAnEnum _Opaque _open_any_version _open_ended_text_at _open_files _operator _os "
    "_own_definition _OWN_ORDER _padded_bytes _Parameter _parameter _Path _plain_prototype "
    "_PlainInteger _pointee _Pointer _pointer_value _POINTERS _preloaded_files _promoted "
    "_prototype _prototypes _python_function _python_functions _raw_bytes _Read _read_only_address "
    "_Real _realigned _received _Record _record _RecordPointer _Reference _refuse_to_write "
    "_repeated_attributes _report _RLock _same_handle _SAVES_ERRORS _script_files _SEARCH_FOLDERS "
    "_search_folders _SEARCH_ROOTS _SEARCH_VARIABLES _set_module_class _set_on_pointer _Signature "
    "_Slots _SMALLEST_PAGE _start _start_pointer _status_text _StatusError _STATUSES _Statuses "
    "_statuses_of _stem _storage _stored _stored_text _Stream _stream_address _String _struct "
    "_subclass _Symbol _SYMBOLS _sys _t _Table _table _TableMember _taking_words _TARGET _te _Text "
    "_text_at _text_class _Texts _translated _Translation _try_to_open _TYPES _unaligned "
    "_Unchecking _unfinished _UNLISTED _unmarked _value _Variable _variable _Variadic _VARIANT "
    "_Variant _WideString _WideText _with_handles _WORD_TYPES _wrapper _wrappers _Written "
    "_WrongType";
