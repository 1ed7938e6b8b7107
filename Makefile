BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Werror
LLVM_CONFIG ?= $(lastword $(shell ls -v /usr/bin/llvm-config-* 2>/dev/null))
COMPILE = $(CC) -std=gnu11 -D_GNU_SOURCE -I. -I$(BUILD) $(WARNINGS) $(CFLAGS) -MMD -MP

SOURCES = $(shell find support frontend ir lower driver -name '*.c')
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)

all: $(OBJECTS)

$(BUILD)/lower/%.o: COMPILE += -isystem $(shell $(LLVM_CONFIG) --includedir)
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

-include $(OBJECTS:.o=.d)
