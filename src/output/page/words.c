/* The texts of web/stage.html and of the script, which fills in {1} and {2}. */
#include "page/data.h"

#include "base/text.h"

static const struct {
  const char *key, *text;
} words[] = {
    {"stage", N_("One value at a time")},
    {"diagram", N_("The network, with the values worked so far. The tables give the same values.")},
    {"parts", N_("Step and sample")},
    {"previous", N_("Previous value")},
    {"next", N_("Next value")},
    {"play", N_("Play or pause")},
    {"slider", N_("Place in the working")},
    {"link", N_("Copy a link to this moment")},
    {"copied", N_("A link to this moment has been copied.")},
    {"uncopied", N_("The browser's address bar holds a link to this moment.")},
    {"plots", N_("Plots")},
    {"theme", N_("Light or dark")},
    {"print", N_("Print")},
    {"help", N_("How to use this page")},
    {"close", N_("Close")},

    {"operands", N_("Comes from")},
    {"users", N_("Used in")},
    {"trail", N_("Back to")},
    {"hint", N_("Click any number to see where it came from.")},
    {"given", N_("The lesson gives this value.")},
    {"omitted", N_("The line that works this value is not on this page.")},
    {"carried", N_("This was worked in step {1}, on a line that is not on this page.")},

    {"practice", N_("Practice")},
    {"typed", N_("Your answer")},
    {"check", N_("Check")},
    {"reveal", N_("Show answer")},
    {"score", N_("{1} of {2} answered")},
    {"right", N_("That is right.")},
    {"rounding", N_("That is right, allowing for rounding.")},
    {"coarse", N_("That agrees, but in too few digits to tell.")},
    {"unread", N_("Type one number, such as -0.25, 1/4 or 2.5e-3.")},
    {"unexplained", N_("No known mistake gives this number.")},
    {"wrong", N_("Not right. {1}")},
    {"or", N_(" Or: ")},

    {"about-numbers", N_("Click any number or symbol to see its formula, and follow its operands "
                         "back to the inputs. On a touch screen, swipe the formula to move on.")},
    {"about-practice", N_("Practice hides the results. Type each one, and learn whether it is "
                          "right or which known mistake would give it.")},
    {"key-value", N_("Previous or next value")},
    {"key-table", N_("Previous or next table")},
    {"key-part", N_("Previous or next step or sample")},
    {"key-ends", N_("First or last value")},
    {"key-operand", N_("Follow an operand")},
    {"key-back", N_("Come back from an operand")},
};

void bp_page_append_words(GString *out) {
  for (gsize k = 0; k < G_N_ELEMENTS(words); k++) {
    g_string_append_printf(out, "%s\"%s\":", k ? ",\n" : "", words[k].key);
    bp_text_append_json(out, _(words[k].text));
  }
}
