from pathlib import Path

OWN = Path(".config/peekpop/peekpop.conf")
STARTED = Path(".local/state/peekpop/settings-started")
