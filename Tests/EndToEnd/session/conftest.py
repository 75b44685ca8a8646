"""The agent and the tools, in a private session."""

from testkit.session_fixtures import (  # noqa: F401
    bus,
    display,
    finger,
    home,
    python_with_gtk,
    start,
    start_agent,
    start_finger,
    start_service,
)
