/* The questions of a page's practice, as JSON. */
#pragma once

#include "formula/line.h"

typedef struct BpQuestions BpQuestions;

BpQuestions *bp_questions_new(void);
void bp_questions_free(BpQuestions *questions);

/* An array for one worked value, which names its sentences by their place. */
void bp_questions_append(BpQuestions *questions, GString *out, const BpView *view,
                         BpAddress address);

/* The items of an array of all the sentences so far. */
const char *bp_questions_sentences(const BpQuestions *questions);
