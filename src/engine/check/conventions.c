/* Other honest ways to run the same network: another book's settings, and a program's noise. */
#include "check/walk.h"

#include "net/net.h"

#include <math.h>

typedef struct {
  const char *setting;
  BpLesson lesson; /* shares all but its network with the checker's */
  BpChecker *checker;
} Alternative;

static void free_alternative(gpointer data) {
  Alternative *alternative = data;
  bp_checker_free(alternative->checker);
  bp_net_free(alternative->lesson.net);
  g_free(alternative);
}

static BpSettings *add_alternative(BpChecker *checker, const char *setting) {
  Alternative *alternative = g_new(Alternative, 1);
  *alternative = (Alternative){setting, *checker->lesson, NULL};
  alternative->lesson.net = bp_net_copy(checker->lesson->net);
  alternative->checker = bp_checker_new(&alternative->lesson, checker->options);
  g_ptr_array_add(checker->alternatives, alternative);
  return &alternative->lesson.net->settings;
}

static void add_alternatives(BpChecker *checker) {
  const BpNet *net = checker->lesson->net;
  BpSettings own = net->settings;
  BpActivation output = bp_net_output(net)->activation;
  if (own.loss != BP_HALF_SQUARED)
    add_alternative(checker, "loss=half-squared")->loss = BP_HALF_SQUARED;
  if (own.loss != BP_SQUARED)
    add_alternative(checker, "loss=squared")->loss = BP_SQUARED;
  if (own.loss != BP_CROSS_ENTROPY && output == BP_SOFTMAX)
    add_alternative(checker, "loss=cross-entropy")->loss = BP_CROSS_ENTROPY;
  if (own.loss != BP_BINARY_CROSS_ENTROPY && (output == BP_SIGMOID || output == BP_SOFTMAX))
    add_alternative(checker, "loss=binary-cross-entropy")->loss = BP_BINARY_CROSS_ENTROPY;
  if (checker->lesson->schedule.batch > 1 && own.reduction == BP_MEAN)
    add_alternative(checker, "reduction=sum")->reduction = BP_SUM;
  if (checker->lesson->schedule.batch > 1 && own.reduction == BP_SUM)
    add_alternative(checker, "reduction=mean")->reduction = BP_MEAN;
  if (own.bias_update != BP_BIAS_EACH)
    add_alternative(checker, "bias-update=each")->bias_update = BP_BIAS_EACH;
  if (own.bias_update != BP_BIAS_FROZEN)
    add_alternative(checker, "bias-update=frozen")->bias_update = BP_BIAS_FROZEN;
  if (own.momentum != 0)
    add_alternative(checker, "momentum=0")->momentum = 0;
  if (own.l2 != 0)
    add_alternative(checker, "l2=0")->l2 = 0;
}

BpChecker *bp_checker_alternative(BpChecker *checker, guint index, const char **setting) {
  if (!checker->alternatives) {
    checker->alternatives = g_ptr_array_new_with_free_func(free_alternative);
    add_alternatives(checker);
  }
  if (index >= checker->alternatives->len)
    return NULL;
  const Alternative *alternative = checker->alternatives->pdata[index];
  *setting = alternative->setting;
  return alternative->checker;
}

/* Training can magnify noise a great deal, so it is measured: the twin runs with its
 * weights kept as floats, or moved by a double's last bit. Another program's luck may be worse. */
double bp_drift_at(BpRun *twin, const BpStep *step, gboolean floats) {
  enum { WORSE_LUCK = 30 };
  double *w = bp_run_net(twin)->w;
  while (bp_run_steps_done(twin) < step->number - 1) {
    for (int k = 0; k < step->net->weights; k++)
      w[k] = floats ? (float)w[k] : nextafter(w[k], 0);
    if (!bp_run_advance(twin, 1, NULL))
      return 0;
  }
  const double *truth = bp_step_array(step, BP_OLD_W, BP_NONE);
  double furthest = 0;
  for (int k = 0; k < step->net->weights; k++)
    furthest = fmax(furthest, fabs(w[k] - truth[k]));
  return WORSE_LUCK * furthest;
}
