import Glibc

/// A failed system call, with what it was meant to do.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let code: Int32
  /// Completes "cannot …", as in "open /etc/peekpop/peekpop.conf".
  package let action: String

  package init(_ action: String, code: Int32 = errno) {
    self.code = code
    self.action = action
  }

  package var reason: String { String(cString: strerror(code)) }
  package var description: String { "cannot \(action): \(reason)" }
}

/// Makes a call that reports failure as -1 and `errno`, again if a signal interrupts it.
@discardableResult
package func systemCall<Value: SignedInteger>(
  _ action: @autoclosure () -> String, _ call: () -> Value
) throws(SystemError) -> Value {
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(action(), code: code) }
  }
}
