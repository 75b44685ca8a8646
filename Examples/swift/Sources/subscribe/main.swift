// Prints a line for every peek and pop. It waits for the daemon, and outlives its restarts.

import Glibc
import PeekPopKit

for await event in try DaemonClient().events {
  switch event {
  case .peek(let press): print("peek on \(press.device.name)")
  case .pop(let press): print("pop on \(press.device.name)")
  case .disconnected(let cause): print("waiting for the daemon: \(cause)")
  default: continue
  }
  fflush(nil)
}
