// subscriber SOCKET STALLED READING SKIP COUNT: subscribes behind STALLED connections that never read and READING that
// do, passes over SKIP progress events, and prints the delay of the next COUNT, or of all that come, in nanoseconds.
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

static char buffer[1 << 16];

static int subscribe(const char *path) {
  static const char call[] = "{\"method\":\"io.peekpop.Daemon.Subscribe\",\"more\":true}";
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  int connection = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(connection, (struct sockaddr *)&address, sizeof address) || write(connection, call, sizeof call) < 0) exit(1);
  // So that the daemon takes them in this order.
  usleep(1000);
  return connection;
}

static void drain(int epoll) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(STDOUT_FILENO);
  for (struct epoll_event ready[64];;)
    for (int index = epoll_wait(epoll, ready, 64, -1); index-- > 0;)
      if (read(ready[index].data.fd, buffer, sizeof buffer) <= 0) exit(0);
}

int main(int argc, char **argv) {
  if (argc != 6) return 2;
  int stalled = atoi(argv[2]), reading = atoi(argv[3]), taken = -atoi(argv[4]), count = atoi(argv[5]);
  int epoll = epoll_create1(0);
  while (stalled--) subscribe(argv[1]);
  for (int index = 0; index < reading; index++) {
    int other = subscribe(argv[1]);
    epoll_ctl(epoll, EPOLL_CTL_ADD, other, &(struct epoll_event){.events = EPOLLIN, .data.fd = other});
  }
  if (reading && fork() == 0) drain(epoll);

  static const char key[] = "\"progress\",\"time_usec\":";
  int connection = subscribe(argv[1]);
  long *delays = calloc(count, sizeof *delays);
  sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){20});
  while (taken < count) {
    ssize_t length = read(connection, buffer, sizeof buffer - 1);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (length <= 0) break;
    buffer[length] = 0;
    for (char *message = buffer; message < buffer + length && taken < count; message += strlen(message) + 1) {
      char *stamp = strstr(message, key);
      if (stamp && taken++ >= 0) delays[taken - 1] = now.tv_sec * 1000000000 + now.tv_nsec - atol(stamp + strlen(key)) * 1000;
    }
  }
  for (int index = 0; index < taken; index++) printf("%ld\n", delays[index]);
}
