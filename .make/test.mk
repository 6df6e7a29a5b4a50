# Every <name>_test.c under tests/unit is a cmocka program; other C files there are helpers.

UNIT_SOURCES := $(filter %_test.c,$(call sources_in,tests/unit))
UNIT_HELPERS := $(filter-out $(UNIT_SOURCES),$(call sources_in,tests/unit))
UNIT_TESTS   := $(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES))
CORE_TESTS   := $(filter $(BUILD)/tests/unit/solvers/%,$(UNIT_TESTS))
HELPERS      := $(call objects_of,$(UNIT_HELPERS))

# EMULATOR runs programs built for another machine; ONLY picks end-to-end tests by name.
.PHONY: test test-unit test-core test-threads test-cli
test: test-unit test-cli

test-unit: $(UNIT_TESTS:=.run)
test-core: $(CORE_TESTS:=.run)
test-threads: $(filter $(BUILD)/tests/unit/sched/%,$(UNIT_TESTS:=.run))
test-cli: all
	PUZZLEDB_BUILD=$(abspath $(BUILD)) python3 -B tests/cli/run.py $(ONLY)

# Each program's run is a target, so that `make -j` runs several at a time.
.PHONY: $(UNIT_TESTS:=.run)
$(UNIT_TESTS:=.run): %.run: %
	@echo $<; $(EMULATOR) $<

$(BUILD)/obj/tests/%.o: LANGUAGE += -Itests
$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra
.SECONDARY: $(call objects_of,$(UNIT_SOURCES))

# An archive, so that a test links only what it reaches.
$(BUILD)/internal.a: $(OBJECTS) $(HELPERS)
	@rm -f $@
	$(AR) qcs $@ $^

# The solvers' tests need no library but GMP, so they can be built for another machine.
$(CORE_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE_OBJECTS) $(filter $(BUILD)/obj/tests/unit/solvers/%,$(HELPERS))
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(CORE_LIBS)

$(filter-out $(CORE_TESTS),$(UNIT_TESTS)): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBS)
