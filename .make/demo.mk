.PHONY: demo
demo: $(BUILD)/puzzledb
	@.make/demo $(BUILD)
