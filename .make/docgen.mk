# The man page and the bash completion, written from the command table by src/cli/docgen.

all: $(BUILD)/puzzledb.1 $(BUILD)/puzzledb.bash

$(BUILD)/docgen: $(call objects_of,$(call sources_in,src/cli/docgen)) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/puzzledb.1: $(BUILD)/docgen
	$(EMULATOR) $< man >$@

$(BUILD)/puzzledb.bash: $(BUILD)/docgen
	$(EMULATOR) $< completion >$@
