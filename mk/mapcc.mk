# The tests of the program run it.
$(BUILD)/tests/test_mapcc_program: | $(BUILD)/mapcc

# Tries each limit in docs/limits.md at full size, under a cap on memory and time. It needs a few
# minutes, 8 GB of memory and 1 GB of disk.
.PHONY: limits
limits: $(BUILD)/mapcc
	sh tests/limits.sh $(BUILD)/mapcc $(BUILD)/limits
