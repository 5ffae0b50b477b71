/* The MUSA headers. sdkbind defines SDKBIND_LIB_NAME for each library in --libs. */
#ifdef SDKBIND_LIB_RUNTIME
#include <musa_runtime_api.h>
#endif

#ifdef SDKBIND_LIB_DRIVER
#include <musa.h>
#endif

#ifdef SDKBIND_LIB_MUBLAS
#include <mublas.h>
#endif

#ifdef SDKBIND_LIB_MUDNN
#if __has_include(<mudnncxx/mudnn.h>)
#include <mudnncxx/mudnn.h>
#else
#include <mudnn.h>
#endif
#endif
