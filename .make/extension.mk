# build/puzzledb.so, the SQLite extension. It links no SQLite of its own (see src/sqlext/sqlext.h),
# takes from the lower layers only the objects that it reaches, and exports only its entry point.

LOADABLE_OBJECTS := $(patsubst %.c,$(BUILD)/obj/loadable/%.o,$(call sources_in,src/sqlext))

all: $(BUILD)/puzzledb.so

$(BUILD)/puzzledb.so: $(LOADABLE_OBJECTS) $(BUILD)/obj/loadable/below.a
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL -Wl,--as-needed -o $@ $^ \
	    $(filter-out -lsqlite3,$(LIBS))

$(BUILD)/obj/loadable/below.a: $(filter $(addprefix $(BUILD)/obj/src/,puzzles/% sched/% table/% io/%),$(OBJECTS)) \
                               $(CORE_OBJECTS)
	@mkdir -p $(@D) && rm -f $@
	$(AR) qcs $@ $^

$(LOADABLE_OBJECTS): $(BUILD)/obj/loadable/%.o: %.c Makefile | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -DPZ_LOADABLE $(WARNINGS) $(CODEGEN) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
