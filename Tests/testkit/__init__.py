"""What the system tests and the benchmarks share: the real programs, hands, sessions, desktops and the guest."""
