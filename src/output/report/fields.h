/* A row of CSV, or an object of JSON on one line, written field by field. */
#pragma once

#include "graph/graph.h"

typedef struct {
  GString *out;
  gboolean json;
  const char *closing;
  gboolean started;
} BpFields;

BpFields bp_fields_open(GString *out, gboolean json);
void bp_fields_close(const BpFields *row);

/* A field that holds fields with the key NULL, and is closed in its turn. CSV has them in line. */
BpFields bp_fields_list(BpFields *row, const char *key);

/* Starts a field, whose value the caller appends. */
GString *bp_fields_key(BpFields *row, const char *key);

/* NULL, or a number that is not finite, is null in JSON and empty in CSV. No digit is lost. */
void bp_fields_text(BpFields *row, const char *key, const char *text);
void bp_fields_number(BpFields *row, const char *key, double number);

/* The fields step, sample, quantity, from and node. */
void bp_fields_address(BpFields *row, const BpStep *step, BpAddress address);
