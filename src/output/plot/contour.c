#include "plot/contour.h"

enum { HALVINGS = 6 };

typedef struct {
  BpRect bounds;
  int side;
  BpClassifier classify;
  gpointer data;
  int *class_at;   /* by point of the grid */
  guint8 *crossed; /* likewise: a bit for each direction in which an outline has passed it */
} Grid;

/* A point of a region, facing a neighbour that is not. The outline passes between the two. */
typedef struct {
  int column, row, direction;
} Border;

/* Each direction is a quarter turn anticlockwise from the last. */
static Border moved(Border border, int direction) {
  static const int across[] = {1, 0, -1, 0};
  static const int up[] = {0, 1, 0, -1};
  return (Border){border.column + across[direction % 4], border.row + up[direction % 4],
                  border.direction};
}

static int class_of(const Grid *grid, Border at) {
  gboolean inside = at.column >= 0 && at.column < grid->side && at.row >= 0 && at.row < grid->side;
  return inside ? grid->class_at[at.row * grid->side + at.column] : -1;
}

static BpPoint point_of(const Grid *grid, Border at) {
  return (BpPoint){grid->bounds.x + grid->bounds.width * at.column / (grid->side - 1),
                   grid->bounds.y + grid->bounds.height * at.row / (grid->side - 1)};
}

static BpPoint crossing(const Grid *grid, Border border) {
  Border beyond = moved(border, border.direction);
  BpPoint in = point_of(grid, border);
  BpPoint out = point_of(grid, beyond);
  if (class_of(grid, beyond) < 0)
    return in;
  for (int k = 0;; k++) {
    BpPoint middle = {(in.x + out.x) / 2, (in.y + out.y) / 2};
    if (k == HALVINGS)
      return middle;
    *(grid->classify(middle, grid->data) == class_of(grid, border) ? &in : &out) = middle;
  }
}

/* Keeps the region on the left: round a corner, straight on, or into a bay. */
static Border next_border(const Grid *grid, Border border) {
  int own = class_of(grid, border);
  Border ahead = moved(border, border.direction + 1);
  Border diagonal = moved(ahead, border.direction);
  if (class_of(grid, ahead) != own)
    return (Border){border.column, border.row, (border.direction + 1) % 4};
  if (class_of(grid, diagonal) != own)
    return ahead;
  return (Border){diagonal.column, diagonal.row, (border.direction + 3) % 4};
}

/* Marks the border, and returns whether it was new. */
static gboolean cross(const Grid *grid, Border border) {
  guint8 *crossed = &grid->crossed[border.row * grid->side + border.column];
  gboolean fresh = !(*crossed >> border.direction & 1);
  *crossed |= 1 << border.direction;
  return fresh;
}

/* Along the rectangle's sides, only the ends of a straight run are kept. */
static void add_point(GArray *points, BpPoint next) {
  const BpPoint *last = points->len >= 2 ? &g_array_index(points, BpPoint, points->len - 1) : NULL;
  if (last && ((last[-1].x == last->x && last->x == next.x) ||
               (last[-1].y == last->y && last->y == next.y)))
    g_array_set_size(points, points->len - 1);
  g_array_append_val(points, next);
}

/* The area of a hole comes out negative. */
static BpRegion trace_outline(BpPool *pool, const Grid *grid, Border border) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BpPoint));
  for (; cross(grid, border); border = next_border(grid, border))
    add_point(points, crossing(grid, border));
  BpRegion region = {class_of(grid, border), .count = (int)points->len,
                     .point = bp_pool_copy(pool, points->data, sizeof(BpPoint) * points->len)};
  for (int k = 0; k < region.count; k++) {
    BpPoint from = region.point[k];
    BpPoint to = region.point[(k + 1) % region.count];
    region.area += ((from.x + to.x) / 2 - grid->bounds.x) * (to.y - from.y);
  }
  return region;
}

static int larger_first(gconstpointer first, gconstpointer second) {
  double difference = ((const BpRegion *)second)->area - ((const BpRegion *)first)->area;
  return (difference > 0) - (difference < 0);
}

GArray *bp_find_regions(BpPool *pool, BpRect bounds, int side, BpClassifier classify,
                        gpointer data) {
  g_autofree int *class_at = g_new0(int, (guint)(side * side));
  g_autofree guint8 *crossed = g_new0(guint8, (guint)(side * side));
  Grid grid = {bounds, side, classify, data, class_at, crossed};
  GArray *regions = g_array_new(FALSE, FALSE, sizeof(BpRegion));
  for (int k = 0; k < side * side; k++)
    class_at[k] = classify(point_of(&grid, (Border){k % side, k / side}), data);
  for (int k = 0; k < side * side; k++) {
    Border border = {k % side, k / side, 0}; /* every outline faces this way somewhere */
    if (crossed[k] & 1 || class_of(&grid, moved(border, 0)) == class_at[k])
      continue;
    BpRegion region = trace_outline(pool, &grid, border);
    if (region.area > 0)
      g_array_append_val(regions, region);
  }
  g_array_sort(regions, larger_first);
  return regions;
}
