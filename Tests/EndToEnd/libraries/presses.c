// presses COUNT GREETING... -- EVENT...: plays both the daemon and an app without a GLib main loop, and prints how much
// more memory is in use after the presses. In an event, @ stands for the press's id.

#include <malloc.h>
#include <peekpop.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int pops, actions, claims, listener, stream;
static PeekPopClient *client;

static void count(int *counter) { ++*counter; }

static PeekPopPreview *prepare(void) {
  PeekPopPreview *preview = peekpop_preview_new();
  peekpop_preview_set_pan(preview, PEEKPOP_PAN_MODE_NEIGHBOURS, 100, 50);
  g_signal_connect_swapped(preview, "open", G_CALLBACK(count), &pops);
  g_signal_connect_swapped(peekpop_preview_add_action(preview, "An action"), "activate", G_CALLBACK(count), &actions);
  peekpop_action_add_action(peekpop_preview_add_action(preview, "A group of actions"), "An action in the group");
  return preview;
}

static void serve(void) {
  poll(&(struct pollfd){.fd = peekpop_client_get_fd(client), .events = POLLIN}, 1, -1);
  peekpop_client_dispatch(client);
}

static void send_event(const char *template, int press) {
  g_autofree char *id = g_strdup_printf("%d", press);
  g_autoptr(GString) event = g_string_new(template);
  g_string_replace(event, "@", id, 0);
  g_assert_true(write(stream, event->str, event->len + 1) > 0);
  serve();
  for (int call; (call = accept(listener, NULL, NULL)) >= 0; close(call)) claims++;
}

static void play_press(char **events, int press) {
  g_autoptr(PeekPopController) view = peekpop_controller_new(client);
  g_object_set(view, "view-width", 400.0, NULL);
  g_signal_connect(view, "prepare", G_CALLBACK(prepare), NULL);
  peekpop_controller_pointer_down(view, 200, 200);
  for (char **event = events; *event; event++) {
    send_event(*event, press);
    // Every other press ends in an action instead of a pop.
    if (press % 2 && peekpop_controller_is_peeking(view)) {
      peekpop_controller_key_pressed(view, PEEKPOP_KEY_RIGHT);
      peekpop_controller_key_pressed(view, PEEKPOP_KEY_DOWN);
      peekpop_controller_choose_action(view, 0);
    }
  }
  peekpop_controller_pointer_up(view);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  g_strlcpy(address.sun_path, g_getenv("PEEKPOP_SOCKET"), sizeof address.sun_path);
  listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
  g_assert_true(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 8) == 0);
  client = peekpop_client_new();
  serve();
  stream = accept(listener, NULL, NULL);
  char **word = argv + 2;
  while (!g_str_equal(*word, "--")) send_event(*word++, 0);

  const int warm_up = 100;
  const int presses = atoi(argv[1]);
  for (int press = 1; press <= warm_up; press++) play_press(word + 1, press);
  pops = actions = claims = 0;
  const size_t before = mallinfo2().uordblks + mallinfo2().hblkhd;
  for (int press = 1; press <= presses; press++) play_press(word + 1, warm_up + press);
  const size_t after = mallinfo2().uordblks + mallinfo2().hblkhd;
  g_print("%d %d %d %zd\n", claims, pops, actions, (ssize_t)(after - before));
  g_object_unref(client);
  return 0;
}
