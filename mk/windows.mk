.PHONY: portability test-windows

MINGW = x86_64-w64-mingw32-gcc
# Its own isnan() and signbit() set off this warning.
MINGW_FLAGS = -Wno-float-conversion
WINDOWS_DEPS = $(CURDIR)/.deps/windows
# The libraries' headers are the same on every system, so the host's serve where nothing is linked.
MINGW_CHECK = $(MINGW) -idirafter /usr/include

portability: | $(AFTER_SETUP) ## compile the sources with clang and with mingw-w64, with no warning
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS="-O0 -Werror"
	$(MAKE) BUILD=$(BUILD)/mingw CC="$(MINGW_CHECK)" CFLAGS="-O0 -Werror $(MINGW_FLAGS)" objects

test-windows: | $(AFTER_SETUP) ## build sdkbind.exe, and test it under Wine
	PKG_CONFIG_LIBDIR="$(WINDOWS_DEPS)/lib/pkgconfig" $(MAKE) all BUILD=$(BUILD)/windows CC=$(MINGW) \
	    CFLAGS="-O1 $(MINGW_FLAGS)" CPPFLAGS="-DPCRE2_STATIC -DCJSON_HIDE_SYMBOLS" SYSTEM_LIBRARIES=-static
	$(MAKE) all
	SDKBIND="$(abspath $(BUILD)/sdkbind)" PYTHONPATH=tests/e2e pytest tests/windows
