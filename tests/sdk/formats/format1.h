#include <toy.h>
#ifdef SDKBIND_LIB_MORE
#include <more.h>
#endif
