#pragma once

#define SDKBIND_VERSION "0.2.0"
