.PHONY: demo
demo: all
	@.make/demo $(BUILD)
