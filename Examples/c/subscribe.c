// Prints a line for every peek and pop. Build it with: cc -o subscribe subscribe.c

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

int main(void) {
  const char *path = getenv("PEEKPOP_SOCKET");
  if (!path || !*path) path = "/run/peekpop/socket";
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path) {
    fprintf(stderr, "%s: too long for a socket's path\n", path);
    return EXIT_FAILURE;
  }
  strcpy(address.sun_path, path);

  // The string's own NUL ends the message.
  const char request[] = "{\"method\":\"io.peekpop.Daemon.Subscribe\",\"more\":true}";
  int connection = socket(AF_UNIX, SOCK_STREAM, 0);
  FILE *replies = NULL;
  if (connection < 0 || connect(connection, (struct sockaddr *)&address, sizeof address) < 0 ||
      send(connection, request, sizeof request, MSG_NOSIGNAL) < 0 || !(replies = fdopen(connection, "r"))) {
    perror(path);
    return EXIT_FAILURE;
  }

  // Searching the text keeps this free of libraries. A real app should use a JSON parser.
  char *reply = NULL;
  size_t capacity = 0;
  while (getdelim(&reply, &capacity, '\0', replies) > 0) {
    if (strstr(reply, "\"error\":")) {
      fprintf(stderr, "the daemon refused: %s\n", reply);
      return EXIT_FAILURE;
    }
    if (strstr(reply, "\"type\":\"peek\"")) puts("peek");
    if (strstr(reply, "\"type\":\"pop\"")) puts("pop");
    fflush(stdout);
  }
  free(reply);
  fclose(replies);
  return EXIT_SUCCESS;
}
