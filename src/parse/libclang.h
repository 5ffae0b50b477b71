// libclang's functions, loaded at run time so that one binary works with every version and the
// commands that parse nothing start at once. `clang.getCursorType` is `clang_getCursorType`.
#pragma once

#include "base/list.h"

#include <clang-c/Index.h>

// All of these exist in libclang 14, the oldest that is supported.
#define LIBCLANG_FUNCTIONS(X)                                                                      \
    X(CXXConstructor_isConvertingConstructor)                                                      \
    X(CXXConstructor_isDefaultConstructor)                                                         \
    X(Cursor_isDynamicCall)                                                                        \
    X(EnumDecl_isScoped)                                                                           \
    X(getCursor)                                                                                   \
    X(getExceptionSpecificationType)                                                               \
    X(getFile)                                                                                     \
    X(getInclusions)                                                                               \
    X(getNumOverloadedDecls)                                                                       \
    X(getOverloadedDecl)                                                                           \
    X(isInvalidDeclaration)                                                                        \
    X(Location_isFromMainFile)                                                                     \
    X(reparseTranslationUnit)                                                                      \
    X(Type_getCXXRefQualifier)                                                                     \
    X(createIndex)                                                                                 \
    X(Cursor_Evaluate)                                                                             \
    X(Cursor_getArgument)                                                                          \
    X(Cursor_getMangling)                                                                          \
    X(Cursor_getNumTemplateArguments)                                                              \
    X(Cursor_getTemplateArgumentType)                                                              \
    X(Cursor_getNumArguments)                                                                      \
    X(Cursor_getOffsetOfField)                                                                     \
    X(Cursor_getRawCommentText)                                                                    \
    X(Cursor_getStorageClass)                                                                      \
    X(Cursor_getTranslationUnit)                                                                   \
    X(Cursor_isAnonymousRecordDecl)                                                                \
    X(Type_getOffsetOf)                                                                            \
    X(Cursor_getVarDeclInitializer)                                                                \
    X(Cursor_hasAttrs)                                                                             \
    X(Cursor_isBitField)                                                                           \
    X(Cursor_isFunctionInlined)                                                                    \
    X(Cursor_isNull)                                                                               \
    X(Cursor_isInlineNamespace)                                                                    \
    X(CXXConstructor_isCopyConstructor)                                                            \
    X(CXXConstructor_isMoveConstructor)                                                            \
    X(Cursor_getCXXManglings)                                                                      \
    X(CXXMethod_isConst)                                                                           \
    X(CXXMethod_isPureVirtual)                                                                     \
    X(CXXMethod_isStatic)                                                                          \
    X(CXXRecord_isAbstract)                                                                        \
    X(disposeOverriddenCursors)                                                                    \
    X(disposeStringSet)                                                                            \
    X(getOverriddenCursors)                                                                        \
    X(getSpecializedCursorTemplate)                                                                \
    X(isDeclaration)                                                                               \
    X(isVirtualBase)                                                                               \
    X(Type_getTemplateArgumentAsType)                                                              \
    X(CXXMethod_isDefaulted)                                                                       \
    X(CXXMethod_isVirtual)                                                                         \
    X(disposeString)                                                                               \
    X(disposeTokens)                                                                               \
    X(disposeTranslationUnit)                                                                      \
    X(equalLocations)                                                                              \
    X(equalTypes)                                                                                  \
    X(EvalResult_dispose)                                                                          \
    X(EvalResult_getAsDouble)                                                                      \
    X(EvalResult_getAsLongLong)                                                                    \
    X(EvalResult_getAsUnsigned)                                                                    \
    X(EvalResult_getKind)                                                                          \
    X(EvalResult_isUnsignedInt)                                                                    \
    X(getAddressSpace)                                                                             \
    X(getArgType)                                                                                  \
    X(getCanonicalCursor)                                                                          \
    X(getCanonicalType)                                                                            \
    X(getChildDiagnostics)                                                                         \
    X(getClangVersion)                                                                             \
    X(getCString)                                                                                  \
    X(getCursorAvailability)                                                                       \
    X(getCursorDefinition)                                                                         \
    X(getCursorExtent)                                                                             \
    X(getCursorLinkage)                                                                            \
    X(getCursorLocation)                                                                           \
    X(getCursorPlatformAvailability)                                                               \
    X(getCursorPrettyPrinted)                                                                      \
    X(getCursorPrintingPolicy)                                                                     \
    X(getCursorReferenced)                                                                         \
    X(getCursorSemanticParent)                                                                     \
    X(getCursorSpelling)                                                                           \
    X(getCursorTLSKind)                                                                            \
    X(getCursorVisibility)                                                                         \
    X(getCursorType)                                                                               \
    X(getCXXAccessSpecifier)                                                                       \
    X(getDiagnostic)                                                                               \
    X(getDiagnosticInSet)                                                                          \
    X(getDiagnosticLocation)                                                                       \
    X(getDiagnosticSeverity)                                                                       \
    X(getDiagnosticSpelling)                                                                       \
    X(getElementType)                                                                              \
    X(getEnumConstantDeclUnsignedValue)                                                            \
    X(getEnumConstantDeclValue)                                                                    \
    X(getEnumDeclIntegerType)                                                                      \
    X(getExpansionLocation)                                                                        \
    X(getFieldDeclBitWidth)                                                                        \
    X(getFileContents)                                                                             \
    X(getIncludedFile)                                                                             \
    X(getLocationForOffset)                                                                        \
    X(Location_isInSystemHeader)                                                                   \
    X(getFileName)                                                                                 \
    X(getFunctionTypeCallingConv)                                                                  \
    X(getNullCursor)                                                                               \
    X(getNumArgTypes)                                                                              \
    X(getNumDiagnostics)                                                                           \
    X(getNumDiagnosticsInSet)                                                                      \
    X(getNumElements)                                                                              \
    X(getPointeeType)                                                                              \
    X(getRange)                                                                                    \
    X(getRangeEnd)                                                                                 \
    X(getRangeStart)                                                                               \
    X(getTemplateCursorKind)                                                                       \
    X(getResultType)                                                                               \
    X(getTokenSpelling)                                                                            \
    X(getTranslationUnitCursor)                                                                    \
    X(getTranslationUnitTargetInfo)                                                                \
    X(getTypeDeclaration)                                                                          \
    X(getTypedefDeclUnderlyingType)                                                                \
    X(getTypeSpelling)                                                                             \
    X(IndexAction_create)                                                                          \
    X(indexSourceFile)                                                                             \
    X(isConstQualifiedType)                                                                        \
    X(isCursorDefinition)                                                                          \
    X(isExpression)                                                                                \
    X(isFunctionTypeVariadic)                                                                      \
    X(isPODType)                                                                                   \
    X(isVolatileQualifiedType)                                                                     \
    X(parseTranslationUnit2)                                                                       \
    X(PrintingPolicy_dispose)                                                                      \
    X(PrintingPolicy_setProperty)                                                                  \
    X(TargetInfo_dispose)                                                                          \
    X(TargetInfo_getPointerWidth)                                                                  \
    X(TargetInfo_getTriple)                                                                        \
    X(tokenize)                                                                                    \
    X(Type_getAlignOf)                                                                             \
    X(Type_getNamedType)                                                                           \
    X(Type_getNumTemplateArguments)                                                                \
    X(Type_getSizeOf)                                                                              \
    X(Type_getValueType)                                                                           \
    X(Type_visitFields)                                                                            \
    X(visitChildren)

typedef struct {
#define X(name) __typeof__(clang_##name) *(name);
    LIBCLANG_FUNCTIONS(X)
#undef X
} Libclang;

// Global because a loaded library is. libclang_load() fills it.
extern Libclang clang;

typedef LIST(CXCursor) Cursors;

// Copies the string and disposes of it. NULL becomes "".
const char *clang_text(Arena *arena, CXString string);
// NULL if the cursor has no name.
const char *cursor_name(Arena *arena, CXCursor cursor);
Cursors cursor_children(Arena *arena, CXCursor cursor);
// Those that the header writes. Clang does not show the ones that it adds itself.
Cursors cursor_attributes(Arena *arena, CXCursor cursor);
bool cursor_has_attribute(CXCursor cursor, enum CXCursorKind kind);
// A null cursor if there is none.
CXCursor cursor_last_child(CXCursor cursor, unsigned *child_count);
// The declaration as clang prints it, with macros expanded and without a function's body.
const char *cursor_printed(Arena *arena, CXCursor cursor);
// The message, which may be empty. NULL if it is not deprecated.
const char *cursor_deprecation(Arena *arena, CXCursor cursor);
// Unlike a record's children, these are there for an instance of a template too.
Cursors fields_of(Arena *arena, CXType record);
// The canonical type, without any array dimensions.
CXType innermost_element(CXType type);
CXType cursor_canonical_type(CXCursor cursor);
