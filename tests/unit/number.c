/* Numbers as people write and read them, and the random ones that Java would draw. */
#include "base/number.h"
#include "net/random.h"

#include <math.h>

static void test_fixed(void) {
  static const struct {
    double value;
    int decimals;
    const char *text;
  } cases[] = {
      {0.3925, 3, "0.393"},     {-0.3925, 3, "-0.393"},     {0.8 - 0.7875, 3, "0.013"},
      {2.675, 2, "2.68"},       {0.39249, 3, "0.392"},      {-0.0, 4, "0.0000"},
      {0.000438, 4, "0.00044"}, {-0.00004, 4, "-0.000040"}, {0.0004, 4, "0.0004"},
      {4.38e-9, 4, "4.4e-9"},   {0.99996, 4, "1.0000"},     {2.5, 0, "3"},
      {1.5e300, 2, "1.50e300"}, {5e-324, 4, "4.9e-324"},    {0.0087, 4, "0.0087"},
  };
  for (gsize k = 0; k < G_N_ELEMENTS(cases); k++) {
    BpDigits digits = bp_number_fixed(cases[k].value, cases[k].decimals);
    g_assert_cmpstr(digits.text, ==, cases[k].text);
  }
}

static void test_given(void) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {{0.35, "0.35"},       {-1, "-1"},     {0.123456, "0.123456"}, {1.0 / 3, "0.3333"},
               {0.00001, "0.00001"}, {1e-9, "1e-9"}, {-2.5e-5, "-0.000025"}, {1e10, "10000000000"}};
  for (gsize k = 0; k < G_N_ELEMENTS(cases); k++) {
    BpDigits digits = bp_number_given(cases[k].value, 4);
    g_assert_cmpstr(digits.text, ==, cases[k].text);
  }
}

/* Products of short decimals are rounded here in integers, where there is no binary noise. */
static void test_ties_of_products(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int k = 0; k < 100000; k++) {
    int a = g_rand_int_range(rand, -999, 1000);
    int b = g_rand_int_range(rand, -99, 100);
    int c = g_rand_int_range(rand, -999, 1000);
    int exact = a * b + c * 100; /* in units of 1e-5 */
    int rounded = (abs(exact) + 5) / 10 * (exact < 0 ? -1 : 1);
    g_assert_cmpfloat(bp_number_round(a / 1000.0 * (b / 100.0) + c / 1000.0, 4), ==, rounded / 1e4);
  }
}

static void test_exact_reads_back(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (int k = 0; k < 20000; k++) {
    double value = ldexp(g_rand_double_range(rand, -1, 1), g_rand_int_range(rand, -1070, 1023));
    g_assert_cmpfloat(g_ascii_strtod(bp_number_exact(value).text, NULL), ==, value);
  }
  BpDigits tenth = bp_number_exact(0.1);
  g_assert_cmpstr(tenth.text, ==, "0.1");
}

static void expect_printf_digits(double value) {
  char wanted[G_ASCII_DTOSTR_BUF_SIZE];
  for (int precision = 15; precision <= 17; precision++) {
    g_snprintf(wanted, sizeof wanted, "%.*g", precision, value);
    if (g_ascii_strtod(wanted, NULL) == value)
      break;
  }
  BpDigits digits = bp_number_exact(value);
  g_assert_cmpstr(digits.text, ==, wanted);
}

/* Short decimals, exact ties, and the neighbours of powers of 2 and 10 are the hard cases. */
static void test_exact_is_printf(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  for (int k = 0; k < (g_test_slow() ? 5000000 : 20000); k++) {
    int power = g_rand_int_range(rand, -60, 60);
    expect_printf_digits(ldexp(g_rand_double_range(rand, -1, 1), power));
    expect_printf_digits(g_rand_int_range(rand, 0, 100000) / pow(10, abs(power) % 21));
    expect_printf_digits(ldexp(g_rand_int_range(rand, 1, 1 << 20), power));
  }
  for (int power = -70; power <= 70; power++) {
    for (int base = 2; base <= 10; base += 8) {
      expect_printf_digits(pow(base, power));
      expect_printf_digits(nextafter(pow(base, power), 0));
      expect_printf_digits(nextafter(pow(base, power), INFINITY));
    }
  }
}

static void test_reading(void) {
  static const struct {
    const char *text;
    double value;
    int decimals;
  } cases[] = {{"0.50", 0.5, 2},
               {".5", 0.5, 1},
               {"5e-1", 0.5, 1},
               {"−0.5", -0.5, 1},
               {"－０．５", -0.5, 1},
               {"0,125", 0.125, 3},
               {"+3.", 3, 0},
               {"3.81×10⁻²", 0.0381, 4},
               {"3.81 x 10^(-2)", 0.0381, 4},
               {"-8,7E-03", -0.0087, 4},
               {"1/2", 0.5, BP_MAX_DECIMALS}};
  for (gsize k = 0; k < G_N_ELEMENTS(cases); k++) {
    BpTypedNumber number;
    g_assert_cmpint(bp_number_read(cases[k].text, &number), ==, BP_NUMBER_OK);
    g_assert_cmpfloat(number.value, ==, cases[k].value);
    g_assert_cmpint(number.decimals, ==, cases[k].decimals);
  }
}

static void test_refusals(void) {
  static const char *const words[] = {"",     "-",  "0.5²", "nan", "inf",   "0x10", "1 2",
                                      "1..2", "1e", "1/0",  "1/",  "0.1,2", "--1",  "1_000"};
  BpTypedNumber number;
  for (gsize k = 0; k < G_N_ELEMENTS(words); k++)
    g_assert_cmpint(bp_number_read(words[k], &number), ==, BP_NUMBER_NOT_A_NUMBER);
  g_assert_cmpint(bp_number_read("1,234", &number), ==, BP_NUMBER_AMBIGUOUS);
  g_assert_cmpint(bp_number_read("1e999", &number), ==, BP_NUMBER_TOO_LARGE);
}

/* The expected values were printed by OpenJDK 17. */
static void test_java_random(void) {
  BpRandom random = bp_random_new(7);
  g_assert_cmpfloat(bp_random_between(&random, 0, 1), ==, 0.7306990420600421);
  g_assert_cmpfloat(bp_random_between(&random, 0, 1), ==, 0.7491696031336331);

  int items[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  const int shuffled[] = {9, 4, 8, 1, 6, 7, 2, 0, 3, 5};
  random = bp_random_new(-42);
  bp_random_shuffle(&random, items, G_N_ELEMENTS(items));
  g_assert_cmpmem(items, sizeof items, shuffled, sizeof shuffled);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/fixed", test_fixed);
  g_test_add_func("/number/given", test_given);
  g_test_add_func("/number/ties-of-products", test_ties_of_products);
  g_test_add_func("/number/exact-reads-back", test_exact_reads_back);
  g_test_add_func("/number/reading", test_reading);
  g_test_add_func("/number/refusals", test_refusals);
  g_test_add_func("/random/java", test_java_random);
  g_test_add_func("/number/exact-digits-match-printf", test_exact_is_printf);
  return g_test_run();
}
