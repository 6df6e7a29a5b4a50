# make bench [ROWS="queens tour"] [N=15] [PEER="/path/to/program {}"]: see docs/performance.md.

.PHONY: bench
bench: $(BUILD)/puzzledb $(BUILD)/reference
	@python3 -B tests/bench/bench.py $(BUILD) $(ROWS) $(if $(N),--queens $(N)) $(if $(PEER),--peer '$(PEER)')

$(BUILD)/reference: $(call objects_of,tests/bench/reference.c) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)
