// What is different in C++ headers. Only their C part is bound: extern "C" functions, plain
// records, enums and constants. Anything else gets a problem, which is reported.
#pragma once

#include "parse/reader.h"

// Whether the index should pass over it. The standard library and the members of templates are read
// only where they are used, and a static member that is not public never is.
bool cpp_is_passed_over(CXCursor cursor);

// Records the scopes of a declaration, and makes an identifier of its qualified name:
// `ns::vector<int>` becomes `ns_vector_int`.
void cpp_read_scopes(Reader *reader, Entry *entry);
// The identifier of an enumerator, which starts with its scopes if its enum has no name.
const char *cpp_enumerator_name(Reader *reader, CXCursor enumerator, const char *name);

// Whether the typedef is a member of a class, and so is known only by what it stands for.
bool cpp_is_member_typedef(CXType type);

// Why a record cannot be treated as C's, if there is a reason.
Problem cpp_record_problem(Reader *reader, CXCursor definition);

// Why a function that has been read cannot be called from C, if there is a reason.
Problem cpp_function_problem(const Decl *function);
