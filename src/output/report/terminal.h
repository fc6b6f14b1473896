/* The parts of the plain-text writer. */
#pragma once

#include "report/writer.h"

enum { BP_INDENT = 2 };

typedef struct {
  GString *out;
  BpPool *pool;
  const BpPage *page;
} BpTerminal;

/* `style` is an ANSI parameter such as "1" for bold, or NULL. */
void bp_terminal_put(const BpTerminal *terminal, const char *text, const char *style);
void bp_terminal_pad(const BpTerminal *terminal, int columns);
void bp_terminal_end_line(const BpTerminal *terminal);

/* Wraps to the page, from column `indent`, where the cursor already is. Ends the line. */
void bp_terminal_wrap(const BpTerminal *terminal, const char *text, int indent, const char *style);

void bp_terminal_working(const BpTerminal *terminal, const BpBlock *working);
void bp_terminal_equation(const BpTerminal *terminal, const BpLine *line);
