# libpuzzledb, the solvers as a library. Both kinds export only what include/puzzledb marks PZ_API.

SONAME         := libpuzzledb.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := $(BUILD)/libpuzzledb.so.$(VERSION)
STATIC_LIBRARY := $(BUILD)/libpuzzledb.a
OBJCOPY        ?= objcopy

all: $(SHARED_LIBRARY) $(STATIC_LIBRARY)

$(SHARED_LIBRARY): $(CORE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $^ $(CORE_LIBS)

# Visibility means nothing to an archive, so the objects are joined into one whose hidden symbols
# can be made local. With -flto, gcc must be told to give machine code here; clang does anyway.
LTO_FLAGS = $(if $(filter -flto%,$(CFLAGS)),-flto \
              $(shell $(CC) -flinker-output=nolto-rel -E - </dev/null >/dev/null 2>&1 && \
                      echo -flinker-output=nolto-rel))

$(STATIC_LIBRARY): $(CORE_OBJECTS)
	$(CC) $(LTO_FLAGS) -r -nostdlib -o $(BUILD)/obj/puzzledb.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/obj/puzzledb.o
	@rm -f $@
	$(AR) rcs $@ $(BUILD)/obj/puzzledb.o
