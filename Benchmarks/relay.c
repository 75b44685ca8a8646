// The floor: the least that a C program can do to turn a frame into a message for each subscriber.
//   relay SOCKET        makes a frame each millisecond, from half a second after the first subscriber
//   relay SOCKET NODE   reads the frames from an event node
#define _GNU_SOURCE
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <sched.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

static int subscribers[128], count;

static void publish(long time, int pressure) {
  char message[256];
  int length = snprintf(message, sizeof message,
                        "{\"parameters\":{\"event\":{\"type\":\"progress\",\"time_usec\":%ld,\"device\":\"d1\","
                        "\"press\":1,\"force\":0.%06d,\"phase\":\"commit\",\"progress\":0.500000,\"dx_mm\":0.0,"
                        "\"dy_mm\":0.0,\"x\":0.5,\"y\":0.5}},\"continues\":true}",
                        time, pressure * 3952);
  for (int index = 0; index < count; index++) send(subscribers[index], message, length + 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static void arm(int timer, long due) {
  struct itimerspec setting = {.it_value = {due / 1000000, due % 1000000 * 1000}};
  timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, NULL);
}

static void watch(int epoll, int descriptor) {
  epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor, &(struct epoll_event){.events = EPOLLIN, .data.fd = descriptor});
}

int main(int argc, char **argv) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", argv[1]);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0), epoll = epoll_create1(0);
  int source = argc > 2 ? open(argv[2], O_RDONLY | O_NONBLOCK) : timerfd_create(CLOCK_MONOTONIC, 0);
  struct libevdev *device = NULL;
  if (argc > 2 && (libevdev_new_from_fd(source, &device) || libevdev_set_clock_id(device, CLOCK_MONOTONIC))) return 1;
  if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 128)) return 1;
  sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){10});
  watch(epoll, listener);
  watch(epoll, source);

  long due = 0;
  int pressure = 190;
  for (struct epoll_event ready; epoll_wait(epoll, &ready, 1, -1) == 1;) {
    if (ready.data.fd == listener) {
      subscribers[count++] = accept(listener, NULL, NULL);
      struct timespec now;
      clock_gettime(CLOCK_MONOTONIC, &now);
      if (!device && !due) arm(source, due = now.tv_sec * 1000000 + now.tv_nsec / 1000 + 500000);
    } else if (device) {
      for (struct input_event event; libevdev_next_event(device, LIBEVDEV_READ_FLAG_NORMAL, &event) == 0;) {
        if (event.type == EV_ABS && event.code == ABS_MT_PRESSURE) pressure = event.value;
        if (event.type == EV_SYN) publish(event.input_event_sec * 1000000 + event.input_event_usec, pressure);
      }
    } else {
      publish(due, pressure ^= 1);
      arm(source, due += 1000);
    }
  }
}
