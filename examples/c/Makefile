# Only cuda_loader.h needs CUDA's headers. Commit it, and the program builds anywhere.
SDKBIND ?= sdkbind
CFLAGS ?= -O2 -Wall -Wextra

square: square.c cuda_loader.h
	$(CC) $(CFLAGS) -o $@ $< -ldl

cuda_loader.h:
	$(SDKBIND) --sdk cuda --libs driver,nvrtc -o $@
