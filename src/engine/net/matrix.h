/* The products of matrices and vectors, where training spends its time. Each gives the same bits
 * as plain loops over its formula. A result may not overlap an operand. */
#pragma once

#include <glib.h>

typedef struct {
  double *at;        /* m_ij is at[i · columns + j] */
  int rows, columns; /* after these rows comes one more, the biases b_j */
} Matrix;

static inline Matrix bp_rows_from(Matrix m, int first) {
  return (Matrix){m.at + (gssize)first * m.columns, m.rows - first, m.columns};
}

/* y_j = b_j + Σ_i x_i · m_ij */
void bp_vector_times_matrix(double *y, const double *x, Matrix m);

/* x_i += Σ_j m_ij · y_j */
void bp_add_matrix_times_vector(double *x, Matrix m, const double *y);

/* m_ij −= x_i · y_j */
void bp_subtract_outer_product(Matrix m, const double *x, const double *y);

/* m_j = (m_j + scale · y_j) / n, for a matrix of one row */
void bp_add_and_divide(Matrix m, double scale, const double *y, double n);

/* dm_ij = mu · dm_ij + eta · x_i · y_j, and then m_ij += dm_ij, where dm is laid out like m.
 * If `biases`, their row moves too, with 1 for its x. */
void bp_move_by_outer_product(Matrix m, double *dm, double mu, double eta, const double *x,
                              const double *y, gboolean biases);
