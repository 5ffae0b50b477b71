#pragma once

typedef int drv_status;
#define DRV_NOT_FOUND (-9)

drv_status drv_describe(drv_status status, const char **text);
drv_status drv_start(void);
