"""Apps and services that know nothing of peekpop. Each is run as a program."""
