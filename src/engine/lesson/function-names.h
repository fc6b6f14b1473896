/* Choosing a function by its name here, or in another framework. */
#pragma once

#include "lesson/yaml.h"

/* As bp_yaml_choice(). A loss that averages over the outputs is one of `names` only if `outputs` is
 * 1. */
gboolean bp_function_read(const BpYaml *yaml, const char *const *names, int outputs, int *result,
                          GError **error);
