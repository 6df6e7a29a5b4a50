# The man page and the bash completion, written from the command table by src/cli/describe.

all: $(BUILD)/puzzledb.1 $(BUILD)/puzzledb.bash

$(BUILD)/describe: $(call objects_of,$(call sources_in,src/cli/describe)) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/puzzledb.1: $(BUILD)/describe
	$(EMULATOR) $< man >$@

$(BUILD)/puzzledb.bash: $(BUILD)/describe
	$(EMULATOR) $< completion >$@
