#include "toy_loader.h"

extern "C" int copy_seen_elsewhere()
{
    return toy_copy();
}
