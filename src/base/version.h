#pragma once

#define SDKBIND_VERSION "0.1.0"
