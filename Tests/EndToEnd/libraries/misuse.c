// Misuses libpeekpop in every way that a C caller can. Each call must get a complaint, and none may crash.

#include <math.h>
#include <peekpop.h>

static int complaints;

static void count(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level, G_GNUC_UNUSED const char *text,
                  G_GNUC_UNUSED gpointer data) {
  complaints++;
}

#define REFUSED(call)                                                                                                  \
  do {                                                                                                                 \
    complaints = 0;                                                                                                    \
    call;                                                                                                              \
    if (!complaints) g_print("no complaint: %s\n", #call);                                                             \
    complaints = 0;                                                                                                    \
  } while (0)

static void pass_as_self(gpointer wrong) {
  REFUSED(peekpop_client_get_connected(wrong));
  REFUSED(peekpop_client_list_devices(wrong));
  REFUSED(peekpop_client_claim(wrong, &(PeekPopPress){0}, FALSE));
  REFUSED(peekpop_client_tick(wrong, &(PeekPopPress){0}));
  REFUSED(peekpop_client_get_fd(wrong));
  REFUSED(peekpop_client_dispatch(wrong));
  REFUSED(peekpop_controller_pointer_down(wrong, 0, 0));
  REFUSED(peekpop_controller_pointer_moved(wrong, 0, 0));
  REFUSED(peekpop_controller_pointer_up(wrong));
  REFUSED(peekpop_controller_pointer_cancelled(wrong));
  REFUSED(peekpop_controller_keyboard_peek(wrong, 0, 0));
  REFUSED(peekpop_controller_key_pressed(wrong, PEEKPOP_KEY_UP));
  REFUSED(peekpop_controller_choose_action(wrong, 0));
  REFUSED(peekpop_controller_cancel(wrong));
  REFUSED(peekpop_controller_is_peeking(wrong));
  REFUSED(peekpop_preview_set_content(wrong, NULL));
  REFUSED(peekpop_preview_set_size(wrong, 1, 1));
  REFUSED(peekpop_preview_set_source_rect(wrong, 0, 0, 1, 1));
  REFUSED(peekpop_preview_set_pan(wrong, PEEKPOP_PAN_MODE_VALUE, 0, 0));
  REFUSED(peekpop_preview_add_action(wrong, "a"));
  REFUSED(peekpop_preview_clear_actions(wrong));
  REFUSED(peekpop_preview_get_actions(wrong));
  REFUSED(peekpop_action_add_action(wrong, "a"));
  REFUSED(peekpop_action_get_actions(wrong));
  REFUSED(peekpop_action_get_title(wrong));
  REFUSED(peekpop_action_get_style(wrong));
  REFUSED(peekpop_action_set_style(wrong, PEEKPOP_ACTION_STYLE_DEFAULT));
  REFUSED(peekpop_feedback_set(wrong, PEEKPOP_STEP_POP, NULL, NULL, NULL));
  REFUSED(peekpop_feedback_unset(wrong, PEEKPOP_STEP_POP));
  REFUSED(peekpop_feedback_lookup(wrong, PEEKPOP_STEP_POP, PEEKPOP_FEEDBACK_KIND_SOUND, NULL));
  REFUSED(peekpop_quick_actions_set("a", (PeekPopQuickAction *[]){wrong}, 1, NULL));
  REFUSED(peekpop_quick_actions_run_finish(wrong, NULL));
}

static void pass_bad_values(void) {
  g_autoptr(PeekPopController) view = peekpop_controller_new(NULL);
  g_autoptr(PeekPopPreview) preview = peekpop_preview_new();
  PeekPopAction *action = peekpop_preview_add_action(preview, "a");
  const double numbers[] = {NAN, INFINITY, -INFINITY};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    REFUSED(peekpop_controller_pointer_down(view, numbers[i], 0));
    REFUSED(peekpop_controller_pointer_moved(view, 0, numbers[i]));
    REFUSED(peekpop_controller_keyboard_peek(view, numbers[i], 0));
    REFUSED(peekpop_preview_set_size(preview, numbers[i], 1));
    REFUSED(peekpop_preview_set_source_rect(preview, numbers[i], 0, 1, 1));
    REFUSED(g_object_set(view, "view-width", numbers[i], NULL));
    REFUSED(g_object_set(preview, "pan-margin", numbers[i], NULL));
  }
  const char *texts[] = {NULL, "\xff\xfe"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    REFUSED(peekpop_preview_add_action(preview, texts[i]));
    REFUSED(peekpop_action_add_action(action, texts[i]));
    REFUSED(peekpop_quick_action_new(texts[i], "a", NULL));
    REFUSED(peekpop_quick_actions_list(texts[i], NULL));
    REFUSED(peekpop_quick_actions_set(texts[i], NULL, 0, NULL));
    REFUSED(peekpop_quick_actions_run("a", texts[i], NULL, NULL));
    REFUSED(peekpop_quick_actions_run_async(texts[i], "a", NULL, NULL, NULL, NULL));
  }
  REFUSED(g_object_set(action, "title", texts[1], NULL));
  REFUSED(peekpop_feedback_set(peekpop_feedback_get_default(), PEEKPOP_STEP_POP, texts[1], NULL, NULL));
  REFUSED(peekpop_feedback_set(peekpop_feedback_get_default(), -1, NULL, NULL, NULL));
  REFUSED(peekpop_controller_key_pressed(view, -1));
  REFUSED(peekpop_controller_new((gpointer)preview));
  REFUSED(peekpop_preview_set_pan(preview, 99, 0, 0));
  REFUSED(peekpop_client_claim(peekpop_client_get_default(), NULL, FALSE));
  REFUSED(peekpop_press_copy(NULL));
  REFUSED(peekpop_quick_actions_set("a", NULL, 1, NULL));
  REFUSED(while (action) action = peekpop_action_add_action(action, "deeper"));
}

// What follows is allowed, however odd.

typedef enum { DROP, DISPOSE, DISPOSE_CLIENT, DISPOSE_PREVIEW, CANCEL, REENTER, CHANGE, DEEDS } Deed;

static Deed deed;
static PeekPopClient *client;
static PeekPopController *view;
static PeekPopPreview *preview;
static int calls;

static void work_keys(void) {
  const PeekPopKey keys[] = {PEEKPOP_KEY_RIGHT, PEEKPOP_KEY_DOWN, PEEKPOP_KEY_OPEN};
  for (gsize i = 0; view && i < G_N_ELEMENTS(keys); i++) peekpop_controller_key_pressed(view, keys[i]);
}

static gpointer interfere(void) {
  if (calls++ > 3 || !view) return NULL;
  if (deed == DROP) g_clear_object(&view);
  if (deed == DISPOSE) g_object_run_dispose(G_OBJECT(view));
  if (deed == DISPOSE_CLIENT) g_object_run_dispose(G_OBJECT(client));
  if (deed == DISPOSE_PREVIEW) g_object_run_dispose(G_OBJECT(preview));
  if (deed == CANCEL) peekpop_controller_cancel(view);
  if (deed == REENTER) {
    peekpop_client_dispatch(client);
    peekpop_controller_keyboard_peek(view, 1, 1);
    peekpop_controller_choose_action(view, G_MAXUINT);
    work_keys();
  }
  if (deed == CHANGE) {
    peekpop_preview_clear_actions(preview);
    peekpop_preview_add_action(preview, "new");
    peekpop_preview_set_size(preview, G_MAXFLOAT, 0);
    peekpop_preview_set_source_rect(preview, -G_MAXFLOAT, calls, G_MAXFLOAT, 1);
    peekpop_preview_set_pan(preview, PEEKPOP_PAN_MODE_SCRUB, 0, G_MAXUINT);
    g_object_set(view, "view-width", (double)G_MAXFLOAT, "long-press-time", G_MAXUINT, NULL);
  }
  return NULL;
}

static PeekPopPreview *prepare(void) { return g_object_ref(preview); }

static void interfere_in(const char *signal, gboolean of_preview) {
  client = peekpop_client_new();
  view = peekpop_controller_new(client);
  preview = peekpop_preview_new();
  peekpop_preview_set_pan(preview, PEEKPOP_PAN_MODE_NEIGHBOURS, G_MAXUINT, 0);
  peekpop_preview_add_action(preview, "a");
  g_signal_connect(of_preview ? (gpointer)preview : view, signal, G_CALLBACK(interfere), NULL);
  g_signal_connect(view, "prepare", G_CALLBACK(prepare), NULL);
  calls = 0;
  peekpop_controller_keyboard_peek(view, G_MAXDOUBLE, -G_MAXDOUBLE);
  work_keys();
  if (!calls || complaints) g_print("%s, deed %d: %d calls, %d complaints\n", signal, deed, calls, complaints);
  complaints = 0;
  g_clear_object(&view);
  g_clear_object(&client);
  g_object_add_weak_pointer(G_OBJECT(preview), (gpointer *)&preview);
  g_object_unref(preview);
  if (preview) g_print("%s, deed %d: the preview was not freed\n", signal, deed);
}

int main(void) {
  g_log_set_default_handler(count, NULL);
  g_autoptr(GObject) other = g_object_new(G_TYPE_OBJECT, NULL);
  pass_as_self(NULL);
  pass_as_self(other);
  pass_bad_values();
  const char *of_view[] = {"prepare", "take-over", "play-feedback", "show", "show-actions", "highlight", "dismiss"};
  const char *of_preview[] = {"show", "pan-begin", "pan-update", "pan-index-changed", "pan-end", "dismiss"};
  for (deed = 0; deed < DEEDS; deed++) {
    for (gsize i = 0; i < G_N_ELEMENTS(of_view); i++) interfere_in(of_view[i], FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(of_preview); i++) interfere_in(of_preview[i], TRUE);
  }
  g_print("done\n");
  return 0;
}
