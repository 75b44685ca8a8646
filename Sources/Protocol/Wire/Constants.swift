/// Where the daemon listens unless it is told otherwise.
package let defaultSocketPath = "/run/peekpop/socket"

/// A time on `CLOCK_MONOTONIC` or on a recording's clock, or the span between two such times.
package typealias Microseconds = Int64
