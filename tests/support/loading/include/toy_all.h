#include <toy.h>
#include <toy_driver.h>
