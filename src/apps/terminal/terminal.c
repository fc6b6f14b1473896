#include "terminal/terminal.h"

#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 50, WAKE_MILLISECONDS = 250 };

/* endwin() is not safe in a signal handler, so what it would do is made ready beforehand. */
static struct termios shell_modes;
static char farewell[256];
static size_t farewell_length;

static void restore_and_die(int signal_number) {
  G_GNUC_UNUSED ssize_t written = write(STDOUT_FILENO, farewell, farewell_length);
  (void)tcsetattr(STDIN_FILENO, TCSAFLUSH, &shell_modes);
  (void)signal(signal_number, SIG_DFL);
  (void)raise(signal_number);
}

static void restore_on_signals(void) {
  static const char *const undoings[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
  static const int fatal[] = {SIGINT,  SIGQUIT, SIGTERM, SIGHUP,  SIGPIPE,
                              SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT,
                              SIGTRAP, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
  for (gsize k = 0; k < G_N_ELEMENTS(undoings); k++) {
    const char *sequence = tigetstr(undoings[k]);
    if (sequence && !strstr(sequence, "$<")) /* only tputs() can make a pause */
      g_strlcat(farewell, sequence, sizeof farewell);
  }
  farewell_length = strlen(farewell);
  for (gsize k = 0; k < G_N_ELEMENTS(fatal); k++)
    if (signal(fatal[k], restore_and_die) == SIG_IGN)
      (void)signal(fatal[k], SIG_IGN);
}

/* Every style can be told without its colour. */
static const struct {
  attr_t attributes;
  short colour;
} looks[BP_STYLE_END] = {
    [BP_STYLE_BAR] = {A_REVERSE},
    [BP_STYLE_HEADING] = {A_BOLD},
    [BP_STYLE_QUIET] = {A_DIM},
    [BP_STYLE_ACTIVE] = {A_REVERSE | A_BOLD, COLOR_MAGENTA},
    [BP_STYLE_OPERAND] = {A_BOLD, COLOR_CYAN},
    [BP_STYLE_CHOSEN] = {A_BOLD | A_UNDERLINE, COLOR_CYAN},
    [BP_STYLE_GOOD] = {A_NORMAL, COLOR_GREEN},
    [BP_STYLE_BAD] = {A_NORMAL, COLOR_RED},
};

static gboolean start_colours(void) {
  if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
    return FALSE;
  for (short colour = COLOR_RED; colour <= COLOR_CYAN; colour++)
    init_pair(colour, colour, -1);
  return TRUE;
}

static void paint_line(const char *line, gboolean colour) {
  attrset(A_NORMAL);
  while (*line) {
    int length = 0;
    while (line[length] && !bp_is_style(line[length]))
      length++;
    addnstr(line, length);
    line += length;
    if (*line) {
      int style = (guchar)*line++;
      attr_set(looks[style].attributes, colour ? looks[style].colour : 0, NULL);
    }
  }
}

static void paint(const BpStepper *stepper, gboolean colour) {
  g_auto(GStrv) screen = bp_stepper_screen(stepper, COLS, LINES);
  erase();
  for (int row = 0; row < LINES; row++) {
    move(row, 0);
    paint_line(screen[row], colour);
  }
  refresh();
}

/* Returns 0 for what only calls for a new screen, such as a resize. */
static gunichar translate(int kind, wint_t key) {
  static const struct {
    int kind;
    wint_t key;
    gunichar meaning;
  } keys[] = {
      {KEY_CODE_YES, KEY_RIGHT, BP_KEY_NEXT},
      {KEY_CODE_YES, KEY_DOWN, BP_KEY_NEXT},
      {KEY_CODE_YES, KEY_LEFT, BP_KEY_PREVIOUS},
      {KEY_CODE_YES, KEY_UP, BP_KEY_PREVIOUS},
      {KEY_CODE_YES, KEY_NPAGE, BP_KEY_PAGE_DOWN},
      {KEY_CODE_YES, KEY_PPAGE, BP_KEY_PAGE_UP},
      {KEY_CODE_YES, KEY_HOME, BP_KEY_HOME},
      {KEY_CODE_YES, KEY_END, BP_KEY_END},
      {KEY_CODE_YES, KEY_BTAB, BP_KEY_BACK_TAB},
      {KEY_CODE_YES, KEY_BACKSPACE, BP_KEY_BACKSPACE},
      {KEY_CODE_YES, KEY_ENTER, BP_KEY_ENTER},
      {OK, '\b', BP_KEY_BACKSPACE},
      {OK, 0x7F, BP_KEY_BACKSPACE},
  };
  for (gsize k = 0; k < G_N_ELEMENTS(keys); k++)
    if (keys[k].kind == kind && keys[k].key == key)
      return keys[k].meaning;
  return kind == OK ? key : 0;
}

/* ncurses sleeps through a resize that came while it was painting, so it is woken now and then.
 * A terminal that has gone counts as the end of input. */
static gunichar read_key(void) {
  for (;;) {
    wint_t pressed = 0;
    errno = 0;
    int kind = get_wch(&pressed);
    if (kind != ERR)
      return translate(kind, pressed);
    if (errno == EIO || !isatty(STDIN_FILENO))
      return CTRL('D');
  }
}

static void converse(BpStepper *stepper, gboolean colour) {
  cbreak();
  noecho();
  keypad(stdscr, TRUE);
  set_escdelay(ESCAPE_MILLISECONDS);
  timeout(WAKE_MILLISECONDS);
  curs_set(0);
  for (;;) {
    paint(stepper, colour);
    gunichar key = read_key();
    if (key == CTRL('D') || (key && !bp_stepper_press(stepper, key)))
      return;
    if (key == CTRL('L'))
      clearok(curscr, TRUE);
  }
}

static gboolean has_full_screen(void) {
  int status = 0;
  if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &shell_modes) != 0 ||
      setupterm(NULL, STDOUT_FILENO, &status) != OK)
    return FALSE;
  gboolean moves_cursor = tigetstr("cup") != NULL;
  del_curterm(cur_term);
  return moves_cursor;
}

gboolean bp_terminal_run(BpStepper *stepper, gboolean colour) {
  (void)setlocale(LC_CTYPE, "C.UTF-8"); /* all of bpstep's text is UTF-8, whatever the locale */
  SCREEN *screen = has_full_screen() ? newterm(NULL, stdout, stdin) : NULL;
  if (!screen)
    return FALSE;
  restore_on_signals();
  converse(stepper, colour && start_colours());
  endwin();
  farewell_length = 0;
  delscreen(screen);
  return TRUE;
}
